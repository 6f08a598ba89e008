// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/groups.h"
#include "datasets/table/lists.h"
#include "jobs/publish/verdict-file.h"
#include "results/number-style.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace ns3::wsn
{
namespace
{

/// The data's keys that another program writes back unchanged, which it may not do with fractions.
Table
ExactKeys(const Table& data, const Table& verdicts)
{
    Table keys{{}, {}, data.source};
    if (verdicts.Find(ROW_ID_COLUMN) != nullptr && data.Find(ROW_ID_COLUMN) == nullptr)
    {
        keys.columns.push_back(RowIdColumn(data.Rows()));
    }
    std::copy_if(data.columns.begin(),
                 data.columns.end(),
                 std::back_inserter(keys.columns),
                 [](const Column& one) {
                     return (one.role == Role::Key && one.type != Column::Type::Real) ||
                            one.name == ROW_ID_COLUMN;
                 });
    return keys;
}

/// Such as "run=3, round=7, node=12".
std::string
DescribeKey(const Table& keys, std::size_t row)
{
    const auto show = [&](const Column& key) { return key.name + "=" + Show(key, row); };
    return fmt::to_string(fmt::join(Transformed(keys.columns, show), ", "));
}

/// Throws unless there are no such rows.
void
RequireNoRows(const std::vector<std::size_t>& rows,
              const Table& keys,
              const std::string& source,
              const std::string& fault)
{
    if (!rows.empty())
    {
        throw Error(fmt::format("{}: {}: {} in all, and the first has {}. Give exactly one verdict "
                                "for each row.",
                                source,
                                fault,
                                rows.size(),
                                DescribeKey(keys, rows.front())));
    }
}

} // namespace

std::vector<std::size_t>
MatchRows(const Table& data, const Table& verdicts, Notes& notes)
{
    const std::size_t rows = data.Rows();
    std::vector<std::size_t> matches = NumbersBelow(rows);
    Table keys = ExactKeys(data, verdicts);
    const std::vector<std::string> offered = keys.ColumnNames();
    if (offered.empty() && verdicts.Rows() == rows)
    {
        notes.push_back(fmt::format("{} has no key, so the verdicts are taken in the order of its "
                                    "rows.",
                                    data.source));
        return matches;
    }
    const auto isAbsent = [&](const Column& key) { return verdicts.Find(key.name) == nullptr; };
    keys.columns.erase(std::remove_if(keys.columns.begin(), keys.columns.end(), isAbsent),
                       keys.columns.end());
    const std::string remedy =
        data.Find(ROW_ID_COLUMN) != nullptr
            ? fmt::format("Copy the column {} into it.", ROW_ID_COLUMN)
            : fmt::format(
                  "Add {}a column {} with the number of each row of the data, from 1.",
                  offered.empty() ? "" : fmt::format("the keys {}, or ", fmt::join(offered, ", ")),
                  ROW_ID_COLUMN);
    if (keys.columns.empty())
    {
        throw Error(fmt::format("{} has {} verdicts, and no key by which to match them with the {} "
                                "rows of {}. {}",
                                verdicts.source,
                                verdicts.Rows(),
                                rows,
                                data.source,
                                remedy));
    }

    // The data's rows come first, and then the verdicts'.
    keys.Append(verdicts);
    for (Column& key : keys.columns)
    {
        key.role = Role::Feature;
    }
    const std::vector<uint32_t> groups = IdenticalRows(keys).ofRow;
    const auto firstVerdict = groups.begin() + static_cast<std::ptrdiff_t>(rows);
    if (*std::max_element(groups.begin(), firstVerdict) + std::size_t{1} < rows)
    {
        // WSN-DS has a few rows twice, which only their order tells apart.
        if (keys.ColumnNames() == offered &&
            std::equal(groups.begin(), firstVerdict, firstVerdict, groups.end()))
        {
            return matches;
        }
        throw Error(fmt::format("{} has the keys {}, which do not tell the rows of {} apart. {}",
                                verdicts.source,
                                fmt::join(keys.ColumnNames(), ", "),
                                data.source,
                                remedy));
    }

    // Groups count up in the order of their first rows, so a row of the data is its own group.
    std::vector<std::size_t> unknown;
    std::vector<std::size_t> repeated;
    std::fill(matches.begin(), matches.end(), SIZE_MAX);
    for (std::size_t row = rows; row < groups.size(); ++row)
    {
        if (groups[row] >= rows)
        {
            unknown.push_back(row);
        }
        else if (std::exchange(matches[groups[row]], row - rows) != SIZE_MAX)
        {
            repeated.push_back(row);
        }
    }
    RequireNoRows(unknown, keys, verdicts.source, "some rows are unknown to " + data.source);
    RequireNoRows(repeated, keys, verdicts.source, "some rows are repeated");
    RequireNoRows(RowsWhere(rows, [&](std::size_t row) { return matches[row] == SIZE_MAX; }),
                  keys,
                  verdicts.source,
                  "some rows of " + data.source + " are missing");
    return matches;
}

} // namespace ns3::wsn
