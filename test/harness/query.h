// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TEST_QUERY_H
#define WSN_TEST_QUERY_H

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <filesystem>
#include <string>
#include <vector>

namespace ns3::wsn::test
{

/// Each row as its cells joined by '|'.
inline std::vector<std::string>
Query(const std::filesystem::path& path, const std::string& sql)
{
    const SQLite::Database database(path.string());
    SQLite::Statement query(database, sql);
    std::vector<std::string> rows;
    while (query.executeStep())
    {
        std::string& row = rows.emplace_back();
        for (int i = 0; i < query.getColumnCount(); ++i)
        {
            row += std::string(i == 0 ? "" : "|") + query.getColumn(i).getText("NULL");
        }
    }
    return rows;
}

} // namespace ns3::wsn::test

#endif // WSN_TEST_QUERY_H
