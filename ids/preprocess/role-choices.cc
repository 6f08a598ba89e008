// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/preprocess/role-choices.h"

#include "datasets/layouts/layout-wsn-ds.h"
#include "datasets/table/names.h"
#include "ids/evaluate/folds.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>

#include <array>
#include <set>

namespace ns3::wsn
{
namespace
{

std::size_t
FindColumn(const Table& table, const std::string& name, const char* option)
{
    const auto find = [&](const auto& matches) {
        return static_cast<std::size_t>(
            std::find_if(table.columns.begin(), table.columns.end(), matches) -
            table.columns.begin());
    };
    std::size_t index = find([&](const Column& column) { return column.name == name; });
    if (index == table.columns.size())
    {
        index = find([&](const Column& column) {
            return PlainName(column.name) == PlainName(name) || column.name == FromWsnDsName(name);
        });
    }
    if (index == table.columns.size())
    {
        throw Error(fmt::format("{}: {}: {}",
                                table.source,
                                option,
                                DescribeUnknown("column", name, table.ColumnNames())));
    }
    if (IsAmong(table.columns[index].name, std::array{LABEL_COLUMN, SYNTHETIC_COLUMN}))
    {
        throw Error(fmt::format("{}: {} names '{}', which is truth. Leave it out.",
                                table.source,
                                option,
                                name));
    }
    return index;
}

} // namespace

void
RoleChoices::Apply(Table& table, std::size_t inFile) const
{
    std::set<std::size_t> chosen;
    for (const std::string& name : features)
    {
        const std::size_t index = FindColumn(table, name, "--features");
        if (table.columns[index].name == "compromised")
        {
            throw Error("--features names 'compromised', which is truth. Leave it out.");
        }
        chosen.insert(index);
    }
    // The derived columns stay features, unless the list names one of them.
    const std::size_t overruled = chosen.empty()              ? 0
                                  : *chosen.rbegin() < inFile ? inFile
                                                              : table.columns.size();
    for (std::size_t i = 0; i < overruled; ++i)
    {
        Role& role = table.columns[i].role;
        role = chosen.count(i) > 0 ? Role::Feature : role == Role::Feature ? Role::Key : role;
    }
    const auto demote = [&](const std::string& name, const char* option) -> const Column& {
        const std::size_t index = FindColumn(table, name, option);
        if (chosen.count(index) > 0)
        {
            throw Error(
                fmt::format("--features and {} both name '{}'. Take it out of one.", option, name));
        }
        Column& column = table.columns[index];
        column.role = column.role == Role::Feature ? Role::Key : column.role;
        return column;
    };
    for (const std::string& name : dropped)
    {
        demote(name, "--drop");
    }
    table.metadata.erase(GROUP_KEY); // a stored table may have one from an earlier job
    if (!group.empty())
    {
        table.metadata[GROUP_KEY] = demote(group, "--group").name;
    }
}

} // namespace ns3::wsn
