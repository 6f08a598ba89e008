// SPDX-License-Identifier: GPL-2.0-or-later

#include "helper/scenario/scenario-file.h"

#include "helper/scenario/draws.h"
#include "helper/scenario/overrides.h"
#include "helper/scenario/shipped-scenarios.h"
#include "support/text-file.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

constexpr std::uintmax_t MAX_FILE_BYTES = 1 << 20;
constexpr const char* EXTENDS = "extends";

/// Each is a section and two of its keys. A file that gives the first key drops the second from its
/// base, since that one would overrule it, or no longer fit.
constexpr std::array<std::array<const char*, 3>, 5> RIVALS{{{"field", "layout", "positions"},
                                                            {"field", "positions", "layout"},
                                                            {"ids", "model", "load"},
                                                            {"ids", "model", "params"},
                                                            {"ids", "train_on", "load"}}};

/// A file's text, with line feeds for its line ends. Throws if it cannot be read, or is too long.
std::string
ReadScenarioText(const fs::path& path)
{
    std::error_code failure;
    const std::uintmax_t bytes = fs::file_size(path, failure);
    if (!failure && !std::ifstream(path))
    {
        failure.assign(errno, std::generic_category());
    }
    if (failure)
    {
        throw Error(fmt::format("{}: cannot read the scenario: {}. Name a TOML file, or a shipped "
                                "scenario such as demo.",
                                path.string(),
                                failure.message()));
    }
    RequireScenarioSize(bytes, path);
    return WithLineFeeds(ReadText(path));
}

toml::table
Parse(const std::string& text, const fs::path& path)
{
    try
    {
        return ParseToml(text, path.string());
    }
    catch (const toml::parse_error& error)
    {
        throw Error(fmt::format("{}:{}:{}: {}. A scenario is TOML in UTF-8: texts take straight "
                                "quotes, and decimals a point.",
                                path.string(),
                                error.source().begin.line,
                                error.source().begin.column,
                                error.description()));
    }
}

/// Moves what the table lacks out of its base. Moved values keep their file and line.
void
Inherit(toml::table& table, toml::table& base)
{
    for (auto&& [key, inherited] : base)
    {
        toml::node* own = table.get(key);
        if (own == nullptr)
        {
            table.insert(key, std::move(inherited));
        }
        else if (own->is_table() && inherited.is_table() && !IsDraw(own))
        {
            Inherit(*own->as_table(), *inherited.as_table());
        }
        else if (own->value_exact<bool>() == false && !inherited.is_boolean())
        {
            table.erase(key);
        }
    }
}

/// Adds the file that `extends` names to the paths and texts.
void
AddBase(ScenarioFile& file, const toml::node& extends, const std::vector<std::string>& copies)
{
    if (!extends.is_string())
    {
        throw Error("give one text in quotes: a shipped scenario, such as \"textbook\", or a file, "
                    "such as \"base.toml\".");
    }
    const fs::path base = FindScenario(extends.value_or(""), file.paths.back().parent_path());
    for (const fs::path& earlier : file.paths)
    {
        if (std::error_code missing; fs::equivalent(base, earlier, missing))
        {
            throw Error(fmt::format("this leads back to {}, so the files extend each other in a "
                                    "circle. Name another base.",
                                    earlier.string()));
        }
    }
    const std::size_t depth = file.paths.size();
    file.texts.push_back(depth < copies.size() ? copies[depth] : ReadScenarioText(base));
    file.paths.push_back(base);
}

/// The keys of the last of the files so far, over those of its bases.
toml::table
ReadChain(ScenarioFile& file, const std::vector<std::string>& copies)
{
    toml::table root = Parse(file.texts.back(), file.paths.back());
    const toml::node* extends = root.get(EXTENDS);
    if (extends == nullptr)
    {
        return root;
    }
    try
    {
        AddBase(file, *extends, copies);
    }
    catch (const Error& error)
    {
        file.Fail(extends, EXTENDS, error.what());
    }
    root.erase(EXTENDS);
    toml::table base = ReadChain(file, copies);
    for (const auto& [section, key, rival] : RIVALS)
    {
        if (root[section][key] && base[section].is_table())
        {
            base[section].as_table()->erase(rival);
        }
    }
    Inherit(root, base);
    return root;
}

} // namespace

void
RequireScenarioSize(std::uintmax_t bytes, const fs::path& path)
{
    if (bytes > MAX_FILE_BYTES)
    {
        throw Error(
            fmt::format("{} is over 1 MB, so it is no scenario. Name a TOML file.", path.string()));
    }
}

bool
IsInFile(const toml::node& value)
{
    return value.source().path != nullptr;
}

std::size_t
ScenarioFile::LayerOf(const toml::node& value) const
{
    return IsInFile(value)
               ? std::find(paths.rbegin(), paths.rend(), *value.source().path) - paths.rbegin()
               : paths.size();
}

bool
ScenarioFile::Precedes(const toml::node& first, const toml::node& second) const
{
    return std::pair(LayerOf(first), first.source().begin) <
           std::pair(LayerOf(second), second.source().begin);
}

std::string
ScenarioFile::Locate(const toml::node* value, const std::string& key) const
{
    if (value != nullptr && IsInFile(*value))
    {
        return fmt::format("{}:{}: {}", *value->source().path, value->source().begin.line, key);
    }
    return fmt::format("{}: {}{}", paths.front().string(), value != nullptr ? "--set " : "", key);
}

void
ScenarioFile::Fail(const toml::node* value,
                   const std::string& key,
                   const std::string& problem) const
{
    throw Error(Locate(value, key) + ": " + problem);
}

ScenarioFile
ReadScenarioFile(const fs::path& path,
                 const std::vector<std::string>& overrides,
                 const std::vector<std::string>& copies)
{
    ScenarioFile file{{path}, {copies.empty() ? ReadScenarioText(path) : copies.front()}};
    file.root = ReadChain(file, copies);
    ApplyOverrides(file.root, overrides);
    for (auto entry = file.root.begin(); entry != file.root.end();)
    {
        if (entry->second.value_exact<bool>() != false)
        {
            ++entry;
            continue;
        }
        file.removed.insert(entry->first, std::move(entry->second));
        entry = file.root.erase(entry);
    }
    if (const toml::node* extends = file.root.get(EXTENDS))
    {
        file.Fail(extends,
                  EXTENDS,
                  "only a file can extend another. Write this in its first line.");
    }
    return file;
}

} // namespace ns3::wsn
