// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SQLITE_EDITS_H
#define WSN_SQLITE_EDITS_H

#include "datasets/formats/sqlite-table.h"
#include "test/fuzz/fuzz.h"

#include <SQLiteCpp/Statement.h>
#include <fmt/format.h>

namespace ns3::wsn::fuzz
{

inline std::string
AnyAnswer(SQLite::Database& database, const std::string& query, Choices& choices)
{
    std::vector<std::string> answers;
    for (SQLite::Statement rows(database, query); rows.executeStep();)
    {
        answers.push_back(rows.getColumn(0).getString());
    }
    return answers.empty() ? "" : choices.Among(answers);
}

/// Edits a file as SQL can: it changes cells, and removes rows, columns or tables.
inline void
EditSqlite(const fs::path& path, Choices& choices)
{
    SQLite::Database database(path.string(), SQLite::OPEN_READWRITE);
    database.exec("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY");
    while (choices.AreLeft())
    {
        const std::string name =
            AnyAnswer(database, "SELECT name FROM sqlite_master WHERE type = 'table'", choices);
        const std::string table = QuoteName(name);
        const std::string column = QuoteName(
            AnyAnswer(database, "SELECT name FROM pragma_table_info('" + name + "')", choices));
        const std::size_t step = 1 + choices.Below(32);
        const std::string some = fmt::format("WHERE _rowid_ % {} = {}", step, choices.Below(step));
        const std::string update = fmt::format("UPDATE {} SET {} = ? {}", table, column, some);
        const std::array edits{
            update,
            update,
            update,
            fmt::format("DELETE FROM {} {}", table, some),
            fmt::format("INSERT INTO {0} SELECT * FROM {0} {1} LIMIT 9", table, some),
            fmt::format("ALTER TABLE {} DROP COLUMN {}", table, column),
            "DROP TABLE " + table};
        try
        {
            SQLite::Statement edit(database, choices.Among(edits));
            if (edit.getBindParameterCount() > 0)
            {
                choices.Below(3) == 0 ? edit.bind(1, choices.Text())
                                      : edit.bind(1, choices.Number());
            }
            edit.exec();
        }
        catch (const SQLite::Exception&)
        {
            // The schema forbids this edit to a user too.
        }
    }
}

} // namespace ns3::wsn::fuzz

#endif // WSN_SQLITE_EDITS_H
