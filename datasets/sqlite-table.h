// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SQLITE_TABLE_H
#define WSN_SQLITE_TABLE_H

#include "ns3/wsn-table.h"

#include <SQLiteCpp/Database.h>

namespace ns3::wsn
{

/// Any text as the name of a table or column.
std::string QuoteName(const std::string& name);

/// "?, ?, ?"
std::string Placeholders(std::size_t count);

/// Makes a new table with these columns and rows. Categories become text, and NaN becomes NULL.
void WriteSqliteTable(SQLite::Database& database, const std::string& name, const Table& table);

} // namespace ns3::wsn

#endif // WSN_SQLITE_TABLE_H
