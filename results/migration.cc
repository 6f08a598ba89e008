// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/migration.h"

#include "ns3/wsn-records.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>
#include <sqlite3.h>

namespace ns3::wsn
{
namespace
{

/// Their records had only the standard columns.
void
DescribeRecords(const StoredResults& old, SQLite::Database& copy)
{
    copy.exec("CREATE TABLE record_columns (name TEXT, unit TEXT, description TEXT)");
    for (const Column& column : EmptyRecords().columns)
    {
        if (old.Has("node_rounds", column.name))
        {
            SQLite::Statement insert(copy, "INSERT INTO record_columns VALUES (?, ?, ?)");
            SQLite::bind(insert, column.name, column.unit, column.description);
            insert.exec();
        }
    }
}

} // namespace

std::string
InferKind(const StoredResults& old)
{
    for (const auto& [key, kind] : {std::pair{"scenario", ResultKind::Run},
                                    {"campaign", ResultKind::Sweep},
                                    {"prepare_s", ResultKind::Evaluate},
                                    {"explained_rows", ResultKind::Explain}})
    {
        if (!old.InfoOrEmpty(key).empty())
        {
            return NameOf(kind);
        }
    }
    return old.InfoOrEmpty("paper");
}

void
Migrate(const StoredResults& old, SQLite::Database& copy)
{
    // An edited file's triggers could undo what has been checked, or never end.
    sqlite3_db_config(copy.getHandle(), SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
    const auto addInfo = [&](const char* key, const std::string& value) {
        SQLite::Statement insert(copy, "REPLACE INTO info (key, value) VALUES (?, ?)");
        SQLite::bind(insert, key, value);
        insert.exec();
    };
    addInfo(KIND_KEY, NameOf(old.Kind()));
    if (old.Has("scores") && !old.Has("scores", "false_positive_rate"))
    {
        addInfo(EMPTY_CLASSES_KEY, "1");
    }
    if (old.Kind() == ResultKind::Run &&
        old.Count("SELECT count(*) FROM runs WHERE defence_energy_share > 0 OR EXISTS (SELECT 1 "
                  "FROM bans)") > 0)
    {
        addInfo(DEFENCE_KEY, "1");
    }

    if (old.Has("node_rounds"))
    {
        DescribeRecords(old, copy);
    }

    for (const auto& [table, column] : {std::pair{"scores", "positive_class"},
                                        {"scores", "false_positive_rate"},
                                        {"paired_tests", "holm_p"},
                                        {"runs", "half_death_round"},
                                        {"runs", "packets_offered"},
                                        {"runs", "packets_to_sink"},
                                        {"rounds", "packets_offered"},
                                        {"rounds", "packets_to_sink"},
                                        {"means", "censored"}})
    {
        if (old.Has(table) && !old.Has(table, column))
        {
            copy.exec(fmt::format("ALTER TABLE {} ADD {}", table, column));
        }
    }
}

} // namespace ns3::wsn
