// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SQLITE_TABLE_H
#define WSN_SQLITE_TABLE_H

#include "ns3/wsn-table.h"

#include <SQLiteCpp/Database.h>

#include <filesystem>
#include <memory>

namespace ns3::wsn
{

std::unique_ptr<SQLite::Database> OpenSqliteToRead(const std::filesystem::path& path);
[[noreturn]] void RefuseAsUnreadable(const std::filesystem::path& path,
                                     const std::exception& error);
/// Whether it has the tables that every dataset of ours has.
bool HoldsStoredTables(const SQLite::Database& database);
std::size_t CountSqliteRows(const SQLite::Database& database, const std::string& table);

/// Opens or makes a file that is thrown away if anything fails, and is synced when it is committed.
std::unique_ptr<SQLite::Database> OpenPendingSqlite(const std::filesystem::path& path);
/// Throws SQLite's exception if the file does not close. No statement may be left.
void ClosePendingSqlite(std::unique_ptr<SQLite::Database> database);

/// Any text as the name of a table or column.
std::string QuoteName(const std::string& name);

/// "?, ?, ?"
std::string Placeholders(std::size_t count);

/// Makes a new table with these columns and rows. Categories become text, and NaN becomes NULL.
void WriteSqliteTable(SQLite::Database& database, const std::string& name, const Table& table);

/// Runs the statement for each row. It has a placeholder for each column.
void InsertRows(SQLite::Statement& insert, const Table& table);

} // namespace ns3::wsn

#endif // WSN_SQLITE_TABLE_H
