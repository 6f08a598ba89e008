// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SCHEMA_CHECK_H
#define WSN_SCHEMA_CHECK_H

#include "results/schema.h"

namespace SQLite
{
class Database;
}

namespace ns3::wsn
{

/// The first way in which a table of a file that anyone may have edited breaks its schema; empty if
/// there is none. A table or column that is absent is no fault here: the query that needs it fails.
std::string FindFault(const SQLite::Database& database, const TableSchema& table);

} // namespace ns3::wsn

#endif // WSN_SCHEMA_CHECK_H
