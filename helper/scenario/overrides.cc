// SPDX-License-Identifier: GPL-2.0-or-later

#include "helper/scenario/overrides.h"

#include "datasets/table/names.h"
#include "helper/scenario/draws.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <sstream>

namespace ns3::wsn
{
namespace
{

constexpr const char* HOW_TO_SET = "write KEY=VALUE, such as field.nodes=50.";

/// As TOML if it is TOML, so that a text needs no quotes on a command line.
toml::table
ParseValue(const std::string& text)
{
    try
    {
        toml::table parsed = ParseToml("value = " + text);
        if (parsed.size() == 1)
        {
            return parsed;
        }
    }
    catch (const toml::parse_error&)
    {
    }
    return toml::table{{"value", text}};
}

/// The [[attack]] blocks that a key picks: by number from 0, by type, or the only one.
std::vector<toml::table*>
PickAttacks(toml::table& root, const std::string& picker)
{
    toml::array* blocks = root.emplace<toml::array>("attack").first->second.as_array();
    if (blocks != nullptr && blocks->empty())
    {
        blocks->push_back(toml::table());
    }
    if (blocks == nullptr || !blocks->is_array_of_tables())
    {
        throw Error("the file's attacks are not [[attack]] blocks. Mend the file first.");
    }
    std::vector<toml::table*> picked;
    for (std::size_t i = 0; i < blocks->size(); ++i)
    {
        toml::table& block = *blocks->at(i).as_table();
        if (picker.empty()
                ? blocks->size() == 1
                : picker == std::to_string(i) || Lower(block["type"].value_or("")) == Lower(picker))
        {
            picked.push_back(&block);
        }
    }
    if (picked.empty())
    {
        throw Error(fmt::format("this picks none of the scenario's {} attack blocks. Write "
                                "attack.N.KEY with N from 0 to {}, or attack.TYPE.KEY.",
                                blocks->size(),
                                blocks->size() - 1));
    }
    return picked;
}

template <typename Table>
auto
Descend(Table& root, const std::vector<std::string>& path)
{
    auto value = root[path.front()];
    for (auto word = path.begin() + 1; word != path.end(); ++word)
    {
        value = value.is_array() ? value[std::stoul(*word)] : value[*word];
    }
    return value;
}

} // namespace

std::string
ShowValue(const toml::node& value, std::optional<int> digits)
{
    std::vector<std::string> items;
    if (const toml::array* list = value.as_array())
    {
        for (const toml::node& item : *list)
        {
            items.push_back(ShowValue(item, digits));
        }
        return fmt::format("[{}]", fmt::join(items, ", "));
    }
    if (const toml::table* table = value.as_table())
    {
        for (const auto& [key, item] : *table)
        {
            items.push_back(fmt::format("{}={}", key.str(), ShowValue(item, digits)));
        }
        return fmt::format("{{{}}}", fmt::join(items, ", "));
    }
    if (value.is_floating_point())
    {
        const double number = value.value_or(0.0);
        return digits ? fmt::format("{:.{}g}", number, *digits) : fmt::to_string(number);
    }
    std::ostringstream text;
    text << toml::toml_formatter(value);
    return value.value_or(text.str());
}

std::vector<std::string>
SplitKey(std::string key)
{
    std::replace_if(
        key.begin(),
        key.end(),
        [](char c) { return c == '.' || c == '[' || c == ']'; },
        ' ');
    std::istringstream words(key);
    return {std::istream_iterator<std::string>(words), {}};
}

const toml::node*
FindKey(const toml::table& root, const std::string& key)
{
    return Descend(root, SplitKey(key)).node();
}

void
EraseKey(toml::table& root, const std::string& key)
{
    const std::vector<std::string> path = SplitKey(key);
    Descend(root, {path.begin(), path.end() - 1}).as_table()->erase(path.back());
}

void
SetKey(toml::table& root, const std::string& key, toml::node&& value)
{
    const std::vector<std::string> path = SplitKey(key);
    if (path.empty())
    {
        throw Error(HOW_TO_SET);
    }
    if (path.front() == "attack" && (path.size() == 2 || path.size() == 3) &&
        !IsDraw(root.get("attack")))
    {
        const std::vector<toml::table*> blocks = PickAttacks(root, path.size() == 3 ? path[1] : "");
        for (toml::table* block : blocks)
        {
            // The two ways to choose attackers exclude each other, so one replaces the other.
            if (path.back() == "share" || path.back() == "nodes")
            {
                block->erase("share");
                block->erase("nodes");
            }
            block->insert_or_assign(path.back(), value);
        }
        blocks.front()->insert_or_assign(path.back(), std::move(value)); // a copy has no line
        return;
    }
    toml::table* table = &root;
    for (std::size_t i = 0; i + 1 < path.size(); ++i)
    {
        table = table->emplace<toml::table>(path[i]).first->second.as_table();
        if (table == nullptr)
        {
            throw Error(
                fmt::format("'{}' is not a section. Name a key of the scenario file.", path[i]));
        }
    }
    table->insert_or_assign(path.back(), std::move(value));
}

void
ApplyOverrides(toml::table& root, const std::vector<std::string>& overrides)
{
    for (const std::string& setting : overrides)
    {
        try
        {
            const std::size_t equals = setting.find('=');
            if (equals == std::string::npos)
            {
                throw Error(HOW_TO_SET);
            }
            toml::table parsed = ParseValue(setting.substr(equals + 1));
            SetKey(root, setting.substr(0, equals), std::move(*parsed.get("value")));
        }
        catch (const Error& error)
        {
            throw Error(fmt::format("--set {}: {}", setting, error.what()));
        }
    }
}

} // namespace ns3::wsn
