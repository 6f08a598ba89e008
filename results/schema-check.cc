// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/names.h"
#include "datasets/table/numbers.h"
#include "results/schema.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>

#include <cmath>

namespace ns3::wsn
{
namespace
{

bool
Admits(const ColumnSchema& column, const SQLite::Column& cell)
{
    const ColumnType& type = column.type;
    if (!cell.isInteger() && !cell.isFloat())
    {
        return cell.isNull() ? column.nullable : type.text && cell.isText();
    }
    const double value = cell.getDouble();
    return type.largest && std::abs(value) <= *type.largest &&
           (!type.whole || (value >= 0 && IsWhole(value)));
}

std::string
FindFaultInCells(const SQLite::Database& database, const TableSchema& table)
{
    SQLite::Statement rows(database, fmt::format("SELECT rowid, * FROM {}", table.name));
    std::vector<std::pair<int, const ColumnSchema*>> checked;
    for (int place = 1; place < rows.getColumnCount(); ++place)
    {
        if (const ColumnSchema* column = table.Find(Lower(rows.getColumnName(place))))
        {
            checked.emplace_back(place, column);
        }
    }
    while (rows.executeStep())
    {
        for (const auto& [place, column] : checked)
        {
            if (!Admits(*column, rows.getColumn(place)))
            {
                return fmt::format("in table '{}', rowid {}, '{}' is not {}",
                                   table.name,
                                   rows.getColumn(0).getInt64(),
                                   rows.getColumnName(place),
                                   column->type.wording);
            }
        }
    }
    return "";
}

} // namespace

std::string
FindFault(const SQLite::Database& database, const TableSchema& table)
{
    const auto finds = [&](const std::string& rows) {
        return SQLite::Statement(database, "SELECT 1 FROM " + rows).executeStep();
    };
    const std::string entry =
        fmt::format("sqlite_master WHERE type IN ('table', 'view') AND lower(name) = '{}'",
                    table.name);
    if (!finds(entry))
    {
        return "";
    }
    // Rows that are computed, as by a view, may have no end.
    if (finds(entry + " AND NOT ifnull(rootpage, 0)") ||
        finds(fmt::format("pragma_table_xinfo('{}') WHERE hidden", table.name)))
    {
        return fmt::format("'{}' is not a plain table", table.name);
    }
    SQLite::Statement check(database, fmt::format("PRAGMA integrity_check({})", table.name));
    if (!check.executeStep() || check.getColumn(0).getString() != "ok")
    {
        return fmt::format("table '{}' fails SQLite's integrity check", table.name);
    }
    std::string fault = FindFaultInCells(database, table);
    if (fault.empty() && !table.key.empty() &&
        finds(fmt::format("{} GROUP BY {} HAVING count(*) > 1", table.name, table.key)))
    {
        return fmt::format("two rows of table '{}' have the same {}", table.name, table.key);
    }
    return fault;
}

} // namespace ns3::wsn
