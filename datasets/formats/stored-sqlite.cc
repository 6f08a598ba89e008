// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/sqlite-table.h"
#include "datasets/formats/stored.h"
#include "datasets/table/numbers.h"
#include "datasets/table/table-limits.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include <unordered_map>

namespace ns3::wsn
{
namespace
{

constexpr const char* SCHEMA = R"(
CREATE TABLE metadata (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE columns (
    table_name TEXT NOT NULL, position INTEGER NOT NULL, name TEXT NOT NULL,
    type TEXT NOT NULL, role TEXT NOT NULL, unit TEXT NOT NULL, description TEXT NOT NULL,
    PRIMARY KEY (table_name, position));
CREATE TABLE categories (
    table_name TEXT NOT NULL, column_name TEXT NOT NULL, code INTEGER NOT NULL, name TEXT NOT NULL,
    PRIMARY KEY (table_name, column_name, code));
)";

template <typename... Values>
void
Insert(SQLite::Statement& statement, const Values&... values)
{
    int index = 0;
    (statement.bind(++index, values), ...);
    statement.exec();
    statement.reset();
}

void
DescribeTable(SQLite::Database& database, const std::string& name, const Table& table)
{
    SQLite::Statement describe(database, "INSERT INTO columns VALUES (?, ?, ?, ?, ?, ?, ?)");
    SQLite::Statement list(database, "INSERT INTO categories VALUES (?, ?, ?, ?)");
    int position = 0;
    for (const Column& column : table.columns)
    {
        Insert(describe,
               name,
               position++,
               column.name,
               ToString(column.type),
               ToString(column.role),
               column.unit,
               column.description);
        int code = 0;
        for (const std::string& category : column.categories)
        {
            Insert(list, name, column.name, code++, category);
        }
    }
}

Table
ReadDescription(const SQLite::Database& database,
                const std::string& name,
                const std::string& source)
{
    Table table{{}, {}, source};
    SQLite::Statement columns(database,
                              "SELECT name, type, role, unit, description FROM columns "
                              "WHERE table_name = ? ORDER BY position");
    SQLite::Statement categories(
        database,
        "SELECT name FROM categories WHERE table_name = ? AND column_name = ? ORDER BY code");
    columns.bind(1, name);
    categories.bind(1, name);
    while (columns.executeStep())
    {
        const auto text = [&](int index) { return columns.getColumn(index).getString(); };
        Column column = StoredColumn(source, text(0), text(1), text(2));
        column.unit = text(3);
        column.description = text(4);
        categories.bind(2, column.name);
        while (categories.executeStep())
        {
            column.categories.push_back(categories.getColumn(0).getString());
        }
        categories.reset();
        table.columns.push_back(std::move(column));
    }
    return table;
}

void
ReadRows(const SQLite::Database& database, const std::string& name, Table& table)
{
    std::vector<std::string> quoted;
    std::vector<std::unordered_map<std::string, std::size_t>> codes;
    for (const Column& column : table.columns)
    {
        quoted.push_back(QuoteName(column.name));
        codes.emplace_back();
        for (std::size_t code = 0; code < column.categories.size(); ++code)
        {
            codes.back().emplace(column.categories[code], code);
        }
    }
    const auto require = name == RECORDS_TABLE ? RequireWithinLimits : RequireWithinMemory;
    require(table.source, CountSqliteRows(database, name), table.columns.size());
    // A scan of the table itself goes by rowid. ORDER BY cannot ask for that, since columns may
    // have taken all three of its names.
    SQLite::Statement rows(
        database,
        fmt::format("SELECT {} FROM {} NOT INDEXED", fmt::join(quoted, ", "), QuoteName(name)));
    for (std::size_t row = 1; rows.executeStep(); ++row)
    {
        for (std::size_t i = 0; i < table.columns.size(); ++i)
        {
            Column& column = table.columns[i];
            const SQLite::Column cell = rows.getColumn(static_cast<int>(i));
            const int type = cell.getType();
            if (type == SQLITE_NULL)
            {
                column.values.push_back(NAN);
            }
            else if (column.IsCategory())
            {
                // A user's UPDATE may have brought a category that is not listed.
                const auto [found, isNew] =
                    codes[i].try_emplace(cell.getString(), column.categories.size());
                if (isNew)
                {
                    column.categories.push_back(found->first);
                }
                column.values.push_back(found->second);
            }
            else if (type == SQLITE_INTEGER || type == SQLITE_FLOAT)
            {
                column.values.push_back(cell.getDouble());
            }
            else
            {
                throw Error(fmt::format("{}, table '{}', row {}, column '{}': there is text in a "
                                        "column of numbers. Set it to a number or NULL.",
                                        table.source,
                                        name,
                                        row,
                                        column.name));
            }
        }
    }
}

Tables
ReadTables(const SQLite::Database& database, const std::string& source, Wanted wanted)
{
    if (!HoldsStoredTables(database))
    {
        RefuseAsNoDataset(source);
    }
    std::map<std::string, std::string> metadata;
    for (SQLite::Statement rows(database, "SELECT key, value FROM metadata"); rows.executeStep();)
    {
        metadata[rows.getColumn(0).getString()] = rows.getColumn(1).getString();
    }
    const std::optional<int64_t> version = ParseNumber<int64_t>(metadata[FORMAT_VERSION_KEY]);
    if (!version)
    {
        RefuseAsNoDataset(source);
    }
    RequireKnownVersion(source, *version);
    metadata.erase(FORMAT_VERSION_KEY);

    Tables tables;
    for (SQLite::Statement names(database, "SELECT DISTINCT table_name FROM columns");
         names.executeStep();)
    {
        const std::string name = names.getColumn(0).getString();
        if (wanted == Wanted::AllTables || name == RECORDS_TABLE)
        {
            tables[name] = ReadDescription(database, name, source);
            ReadRows(database, name, tables[name]);
        }
    }
    if (tables.count(RECORDS_TABLE) == 0)
    {
        RefuseAsNoDataset(source);
    }
    tables[RECORDS_TABLE].metadata = std::move(metadata);
    return tables;
}

void
WriteTables(SQLite::Database& database, const TableViews& tables)
{
    SQLite::Transaction transaction(database);
    database.exec(SCHEMA);
    SQLite::Statement insert(database, "INSERT OR REPLACE INTO metadata VALUES (?, ?)");
    for (const auto& [key, value] : tables.at(RECORDS_TABLE)->metadata)
    {
        Insert(insert, key, value);
    }
    Insert(insert, FORMAT_VERSION_KEY, DATASET_FORMAT_VERSION);
    for (const auto& [name, table] : tables)
    {
        DescribeTable(database, name, *table);
        WriteSqliteTable(database, name, *table);
    }
    transaction.commit();
}

} // namespace

Tables
ReadSqlite(const std::filesystem::path& path, Wanted wanted)
{
    try
    {
        return ReadTables(*OpenSqliteToRead(path), path.string(), wanted);
    }
    catch (const SQLite::Exception& error)
    {
        RefuseAsUnreadable(path, error);
    }
}

void
WriteSqlite(const TableViews& tables, const std::filesystem::path& path)
{
    std::filesystem::remove(path);
    try
    {
        std::unique_ptr<SQLite::Database> database = OpenPendingSqlite(path);
        WriteTables(*database, tables);
        ClosePendingSqlite(std::move(database));
    }
    catch (const SQLite::Exception& error)
    {
        // SQLite's plain error is about the names: it cannot tell "rate" from "Rate".
        const bool badName = error.getErrorCode() == SQLITE_ERROR;
        throw Error(fmt::format("{}: cannot write: {}. {}",
                                path.filename().string(),
                                error.what(),
                                badName ? "Rename it, or choose another format."
                                        : "Check that the disk has room."),
                    badName ? Error::Kind::BadInput : Error::Kind::Failure);
    }
}

} // namespace ns3::wsn
