// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/numbers.h"

#include "ns3/wsn-classifier.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ns3::wsn
{

ParamReader::ParamReader(std::string model, Params params)
    : m_model(std::move(model)),
      m_params(std::move(params))
{
}

template <typename T>
T
ParamReader::Read(const std::string& key,
                  T fallback,
                  T least,
                  T most,
                  const std::map<std::string, T>& words)
{
    Setting& setting = m_settings.emplace_back(
        Setting{key, fmt::to_string(fallback), fmt::format("{} to {}", least, most)});
    for (const auto& [word, meaning] : words)
    {
        setting.value = meaning == fallback ? word : setting.value;
        setting.takes += ", " + word;
    }
    const auto given = m_params.find(key);
    if (given == m_params.end())
    {
        return fallback;
    }
    const std::string& text = given->second;
    if (const auto word = words.find(text); word != words.end())
    {
        return word->second;
    }

    if (const std::optional<T> value = ParseNumber<T>(text);
        value && *value >= least && *value <= most)
    {
        return *value;
    }
    std::string message = fmt::format("{} parameter '{}' cannot be '{}'. Give a {} from {} to {}",
                                      m_model,
                                      key,
                                      text,
                                      std::is_integral_v<T> ? "whole number" : "number",
                                      least,
                                      most);
    for (const auto& word : words)
    {
        message += fmt::format(", or '{}'", word.first);
    }
    throw Error(message + ".");
}

template uint32_t ParamReader::Read(const std::string&,
                                    uint32_t,
                                    uint32_t,
                                    uint32_t,
                                    const std::map<std::string, uint32_t>&);
template double ParamReader::Read(const std::string&,
                                  double,
                                  double,
                                  double,
                                  const std::map<std::string, double>&);

std::string
ParamReader::ReadWord(const std::string& key,
                      const std::string& fallback,
                      const std::vector<std::string>& words)
{
    m_settings.push_back({key, fallback, fmt::to_string(fmt::join(words, ", "))});
    const auto given = m_params.find(key);
    if (given == m_params.end())
    {
        return fallback;
    }
    if (std::find(words.begin(), words.end(), given->second) == words.end())
    {
        throw Error(fmt::format("{} parameter '{}' cannot be '{}'. Give '{}'.",
                                m_model,
                                key,
                                given->second,
                                fmt::join(words, "' or '")));
    }
    return given->second;
}

std::optional<std::string>
ParamReader::ReadText(const std::string& key)
{
    m_settings.push_back({key, ""});
    const auto given = m_params.find(key);
    return given == m_params.end() ? std::nullopt : std::optional(given->second);
}

const std::string&
ParamReader::Model() const
{
    return m_model;
}

const std::vector<Setting>&
ParamReader::Settings() const
{
    return m_settings;
}

} // namespace ns3::wsn
