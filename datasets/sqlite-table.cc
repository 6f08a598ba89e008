// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/sqlite-table.h"

#include "datasets/stored.h"

#include <SQLiteCpp/Statement.h>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace ns3::wsn
{

std::string
QuoteName(const std::string& name)
{
    // Backticks, because SQLite takes an unknown name in double quotes for a string.
    return "`" + boost::replace_all_copy(name, "`", "``") + "`";
}

std::string
Placeholders(std::size_t count)
{
    return fmt::format("{}", fmt::join(std::vector<char>(count, '?'), ", "));
}

void
WriteSqliteTable(SQLite::Database& database, const std::string& name, const Table& table)
{
    std::vector<std::string> definitions;
    definitions.reserve(table.columns.size());
    for (const Column& column : table.columns)
    {
        definitions.push_back(
            fmt::format("{} {}",
                        QuoteName(column.name),
                        column.type == Column::Type::Category ? "text" : ToString(column.type)));
    }
    database.exec(
        fmt::format("CREATE TABLE {} ({})", QuoteName(name), fmt::join(definitions, ", ")));

    SQLite::Statement insert(database,
                             fmt::format("INSERT INTO {} VALUES ({})",
                                         QuoteName(name),
                                         Placeholders(definitions.size())));
    for (std::size_t row = 0; row < table.Rows(); ++row)
    {
        int slot = 0;
        for (const Column& column : table.columns)
        {
            const double value = column.values[row];
            if (column.type == Column::Type::Category && !std::isnan(value))
            {
                insert.bindNoCopy(++slot, column.categories.at(static_cast<std::size_t>(value)));
            }
            else
            {
                insert.bind(++slot, value); // SQLite stores NaN as NULL
            }
        }
        insert.exec();
        insert.reset();
    }
}

} // namespace ns3::wsn
