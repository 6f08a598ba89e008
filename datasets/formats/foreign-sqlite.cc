// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/foreign.h"
#include "datasets/formats/sqlite-table.h"
#include "datasets/formats/stored.h"
#include "datasets/table/names.h"
#include "datasets/table/table-limits.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/ranges.h>

namespace ns3::wsn
{
namespace
{

std::string
OnlyTable(const SQLite::Database& database, const std::string& source)
{
    std::vector<std::string> names;
    for (SQLite::Statement tables(database,
                                  "SELECT name FROM sqlite_master WHERE type = 'table' AND "
                                  "rootpage > 0 AND name NOT GLOB 'sqlite_*' ORDER BY name");
         tables.executeStep();)
    {
        names.push_back(tables.getColumn(0).getString());
    }
    if (names.empty())
    {
        RefuseAsNoDataset(source);
    }
    if (names.size() > 1)
    {
        throw Error(
            fmt::format("{} holds no records that wsn-ids wrote, but several tables: {}. Name a "
                        "dataset, or save one of them as CSV.",
                        source,
                        fmt::join(names, ", ")));
    }
    return names.front();
}

PlainTable
ReadOnlyTable(const SQLite::Database& database,
              const std::string& source,
              const ReadOptions& options,
              Notes& notes)
{
    const std::string table = OnlyTable(database, source);
    SQLite::Statement rows(database, fmt::format("SELECT * FROM {} NOT INDEXED", QuoteName(table)));
    std::vector<std::string> names(rows.getColumnCount());
    for (std::size_t i = 0; i < names.size(); ++i)
    {
        names[i] = rows.getColumnName(static_cast<int>(i));
    }
    const std::size_t count = CountSqliteRows(database, table);
    RequireWithinLimits(source, count, names.size());
    if (count == 0)
    {
        throw Error(fmt::format("{}: its table has no rows. Name a file with data.", source));
    }

    TableBuilder builder(source, names, options, "row");
    for (std::size_t row = 1; rows.executeStep(); ++row)
    {
        for (std::size_t i = 0; i < names.size(); ++i)
        {
            const SQLite::Column cell = rows.getColumn(static_cast<int>(i));
            if (cell.isBlob())
            {
                throw Error(
                    fmt::format("{}, row {}, column '{}': it is neither a number nor a text. "
                                "Remove the column.",
                                source,
                                row,
                                names[i]));
            }
            cell.isText() || cell.isNull() ? builder.columns[i].Add(Trim(cell.getText()), row)
                                           : builder.columns[i].Add(cell.getDouble(), row);
        }
    }
    return builder.Finish("SQLite", notes);
}

} // namespace

std::optional<PlainTable>
ReadForeignSqlite(const std::filesystem::path& path, const ReadOptions& options, Notes& notes)
{
    try
    {
        const std::unique_ptr<SQLite::Database> database = OpenSqliteToRead(path);
        if (HoldsStoredTables(*database))
        {
            return std::nullopt;
        }
        return ReadOnlyTable(*database, path.string(), options, notes);
    }
    catch (const SQLite::Exception& error)
    {
        RefuseAsUnreadable(path, error);
    }
}

} // namespace ns3::wsn
