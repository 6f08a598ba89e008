// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/campaign/varied-keys.h"

#include "datasets/table/numbers.h"
#include "helper/scenario/overrides.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{
namespace
{

/// Each key's text in each scenario; empty where that lacks it.
using Texts = std::map<std::string, std::vector<std::string>>;

void
Gather(const toml::node& value, const std::string& key, std::size_t row, Texts& texts)
{
    if (const toml::table* table = value.as_table())
    {
        for (const auto& [name, item] : *table)
        {
            Gather(item, (key.empty() ? "" : key + ".") + std::string(name.str()), row, texts);
        }
    }
    else if (const toml::array* list = value.as_array())
    {
        for (std::size_t i = 0; i < list->size(); ++i)
        {
            Gather((*list)[i], key + "." + std::to_string(i), row, texts);
        }
    }
    else
    {
        texts[key].resize(row);
        texts[key].push_back(ShowValue(value));
    }
}

Column
ToColumn(const std::string& key, const std::vector<std::string>& texts)
{
    const bool numbers = std::all_of(texts.begin(), texts.end(), [](const std::string& text) {
        return text.empty() || ParseNumber<double>(text);
    });
    Column column{key,
                  numbers ? Column::Type::Real : Column::Type::Category,
                  key.rfind("attack.", 0) == 0 ? Role::Truth : Role::Key,
                  "",
                  "The run's value of that key"};
    for (const std::string& text : texts)
    {
        column.values.push_back(numbers || text.empty() ? ParseNumber<double>(text).value_or(NAN)
                                                        : column.Intern(text));
    }
    return column;
}

} // namespace

Table
FindVariedKeys(const std::vector<std::string>& scenarios)
{
    Texts byKey;
    for (std::size_t row = 0; row < scenarios.size(); ++row)
    {
        Gather(ParseToml(scenarios[row]), "", row, byKey);
    }
    Table varied;
    for (auto& [key, texts] : byKey)
    {
        texts.resize(scenarios.size());
        if (std::adjacent_find(texts.begin(), texts.end(), std::not_equal_to()) != texts.end())
        {
            varied.columns.push_back(ToColumn(key, texts));
        }
    }
    return varied;
}

} // namespace ns3::wsn
