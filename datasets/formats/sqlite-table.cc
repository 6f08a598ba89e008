// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/sqlite-table.h"

#include "datasets/formats/stored.h"
#include "datasets/table/lists.h"
#include "support/locks.h"

#include "ns3/wsn-error.h"

#include <SQLiteCpp/Statement.h>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include <cerrno>
#include <cmath>
#include <cstring>

namespace ns3::wsn
{

std::unique_ptr<SQLite::Database>
OpenSqliteToRead(const std::filesystem::path& path)
{
    // An absolute path cannot be taken for a URI.
    return std::make_unique<SQLite::Database>(std::filesystem::absolute(path).string(),
                                              SQLite::OPEN_READONLY | SQLITE_OPEN_NOMUTEX,
                                              0,
                                              SqliteVfsFor(path));
}

void
RefuseAsUnreadable(const std::filesystem::path& path, const std::exception& error)
{
    throw Error(fmt::format("{} is not a whole SQLite dataset: {}. Copy or make it again.",
                            path.string(),
                            error.what()));
}

bool
HoldsStoredTables(const SQLite::Database& database)
{
    return database.tableExists("metadata") && database.tableExists(RECORDS_TABLE);
}

std::size_t
CountSqliteRows(const SQLite::Database& database, const std::string& table)
{
    SQLite::Statement count(database, "SELECT count(*) FROM " + QuoteName(table));
    count.executeStep();
    return count.getColumn(0).getInt64();
}

std::unique_ptr<SQLite::Database>
OpenPendingSqlite(const std::filesystem::path& path)
{
    // An absolute path cannot be taken for a URI, which only ATTACH is to use.
    auto database = std::make_unique<SQLite::Database>(
        std::filesystem::absolute(path).string(),
        SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_URI | SQLITE_OPEN_NOMUTEX,
        0,
        SQLITE_WITHOUT_LOCKS); // no other program knows the file
    database->exec("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF");
    return database;
}

void
ClosePendingSqlite(std::unique_ptr<SQLite::Database> database)
{
    // SQLite only logs a failed close(), so errno is the one sign of it.
    errno = 0;
    database.reset();
    if (errno == EIO || errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == ESTALE)
    {
        throw SQLite::Exception(std::strerror(errno), SQLITE_IOERR);
    }
}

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
    const std::vector<std::string> definitions =
        Transformed(table.columns, [](const Column& column) {
            return QuoteName(column.name) + " " +
                   (column.IsCategory() ? "text" : ToString(column.type));
        });
    database.exec(
        fmt::format("CREATE TABLE {} ({})", QuoteName(name), fmt::join(definitions, ", ")));

    SQLite::Statement insert(database,
                             fmt::format("INSERT INTO {} VALUES ({})",
                                         QuoteName(name),
                                         Placeholders(definitions.size())));
    InsertRows(insert, table);
}

void
InsertRows(SQLite::Statement& insert, const Table& table)
{
    for (std::size_t row = 0; row < table.Rows(); ++row)
    {
        int slot = 0;
        for (const Column& column : table.columns)
        {
            const double value = column.values[row];
            if (column.IsCategory() && !std::isnan(value))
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
