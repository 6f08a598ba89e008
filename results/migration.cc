// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/stored-results.h"

#include "ns3/wsn-records.h"

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>
#include <sqlite3.h>

namespace ns3::wsn
{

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

std::unique_ptr<SQLite::Database>
Migrate(const StoredResults& old, SQLite::Database& file)
{
    auto copy = std::make_unique<SQLite::Database>("", SQLite::OPEN_READWRITE);
    SQLite::Backup(*copy, file).executeStep();
    // An edited file's triggers could undo what has been checked, or never end.
    sqlite3_db_config(copy->getHandle(), SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
    const auto run = [&](const char* sql, const auto&... values) {
        SQLite::Statement statement(*copy, sql);
        SQLite::bind(statement, values...);
        statement.exec();
    };

    const char* setInfo = "REPLACE INTO info (key, value) VALUES (?, ?)";
    run(setInfo, KIND_KEY, NameOf(old.Kind()));
    if (old.Has("scores") && !old.Has("scores", "false_positive_rate"))
    {
        run(setInfo, EMPTY_CLASSES_KEY, "1");
    }
    if (old.Kind() == ResultKind::Run &&
        old.Count("SELECT count(*) FROM runs WHERE defence_energy_share > 0 OR EXISTS (SELECT 1 "
                  "FROM bans)") > 0)
    {
        run(setInfo, DEFENCE_KEY, "1");
    }

    // Their records had only the standard columns.
    if (old.Has("node_rounds"))
    {
        copy->exec("CREATE TABLE record_columns (name TEXT, unit TEXT, description TEXT)");
        copy->exec("CREATE TABLE node_events AS SELECT round, node, is_head, label FROM "
                   "node_rounds WHERE is_head OR label != 'normal'");
        if (old.InfoOrEmpty("round_stride") != "1")
        {
            run(setInfo, EVENTS_UNTIL_KEY, "0");
        }
        const char* describe = "INSERT INTO record_columns VALUES (?, ?, ?)";
        for (const Column& column : EmptyRecords().columns)
        {
            if (old.Has("node_rounds", column.name))
            {
                run(describe, column.name, column.unit, column.description);
            }
        }
    }

    for (const auto& [table, column] : {std::pair{"scores", "positive_class"},
                                        {"scores", "false_positive_rate"},
                                        {"scores", "head_auc"},
                                        {"verdicts", "attack_probability"},
                                        {"paired_tests", "holm_p"},
                                        {"runs", "half_death_round"},
                                        {"runs", "packets_offered"},
                                        {"runs", "packets_to_sink"},
                                        {"runs", "victims_isolated"},
                                        {"runs", "suspended_rounds"},
                                        {"rounds", "packets_offered"},
                                        {"rounds", "packets_to_sink"},
                                        {"means", "censored"}})
    {
        if (old.Has(table) && !old.Has(table, column))
        {
            copy->exec(fmt::format("ALTER TABLE {} ADD {}", table, column));
        }
    }
    return copy;
}

} // namespace ns3::wsn
