// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_TABLE_SHAPES_H
#define WSN_REPORT_TABLE_SHAPES_H

#include <string>

namespace SQLite
{
class Database;
}

// What the pages take for granted of a file that anyone may have edited. Each function returns the
// first fault that it finds, or nothing. A table or column that is absent is no fault here: the
// query that needs it fails.

namespace ns3::wsn::report
{

/// Apart from the others, since it names the format that they are in.
std::string FindFaultInInfo(const SQLite::Database& database);
std::string FindFaultInResults(const SQLite::Database& database);

} // namespace ns3::wsn::report

#endif // WSN_REPORT_TABLE_SHAPES_H
