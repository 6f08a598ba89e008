// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/sqlite-table.h"
#include "datasets/table/seeds.h"
#include "jobs/campaign/means.h"
#include "jobs/campaign/merge.h"
#include "results/result-store.h"
#include "support/job-folder.h"

#include "ns3/wsn-dataset-recorder.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

using Texts = std::vector<std::string>;

/// Of a run's tables, those with a column `run` are merged under their own names, and these as
/// `run_<name>`. The verdicts are as many as the records, and are left out.
const std::set<std::string> PREFIXED_TABLES{"scores", "class_scores", "confusion", "notes"};
constexpr const char* VERDICTS_TABLE = "verdicts";
/// `run` is replaced. Timings would depend on the other jobs, and nothing else in the file does.
const std::set<std::string> DROPPED_COLUMNS{"run", "fit_s", "predict_us_per_row"};

Texts
Ask(SQLite::Database& database, const char* sql, const Texts& parameters = {})
{
    SQLite::Statement query(database, sql);
    for (std::size_t i = 0; i < parameters.size(); ++i)
    {
        query.bind(static_cast<int>(i + 1), parameters[i]);
    }
    Texts answers;
    while (query.executeStep())
    {
        answers.push_back(query.getColumn(0).getString());
    }
    return answers;
}

/// Adds the rows of the attached run's table to `into`, which gets the columns that it lacks.
void
CopyRows(SQLite::Database& database,
         const std::string& table,
         const std::string& into,
         const std::vector<std::pair<std::string, uint64_t>>& keys)
{
    Texts names;
    Texts values;
    for (const auto& [name, value] : keys)
    {
        names.push_back(name);
        values.push_back(fmt::to_string(value));
    }
    database.exec(fmt::format("CREATE TABLE IF NOT EXISTS main.{} ({} INTEGER)",
                              QuoteName(into),
                              fmt::join(names, " INTEGER, ")));
    const Texts known = Ask(database, "SELECT name FROM pragma_table_info(?, 'main')", {into});
    const Texts columns = Ask(database, "SELECT name FROM pragma_table_info(?, 'part')", {table});
    const Texts types = Ask(database, "SELECT type FROM pragma_table_info(?, 'part')", {table});
    for (std::size_t i = 0; i < columns.size(); ++i)
    {
        if (DROPPED_COLUMNS.count(columns[i]) > 0)
        {
            continue;
        }
        values.push_back(names.emplace_back(QuoteName(columns[i])));
        if (std::count(known.begin(), known.end(), columns[i]) == 0)
        {
            // A figure is declared an integer in a run in which it happens to be whole.
            database.exec(fmt::format("ALTER TABLE main.{} ADD {} {}",
                                      QuoteName(into),
                                      names.back(),
                                      table == "runs" ? "NUMERIC" : types[i]));
        }
    }
    database.exec(fmt::format("INSERT INTO main.{} ({}) SELECT {} FROM part.{} ORDER BY rowid",
                              QuoteName(into),
                              fmt::join(names, ", "),
                              fmt::join(values, ", "),
                              QuoteName(table)));
}

/// A kept run must stay as it is.
std::string
ReadOnlyUri(const fs::path& path)
{
    std::string uri = "file://";
    for (const char letter : fs::absolute(path).string())
    {
        const bool special = letter == '%' || letter == '?' || letter == '#';
        uri += special ? fmt::format("%{:X}", static_cast<int>(letter)) : std::string(1, letter);
    }
    return uri + "?mode=ro";
}

void
CopyRun(SQLite::Database& database, const MergeInput& input, std::size_t run)
{
    Ask(database, "ATTACH ? AS part", {ReadOnlyUri(input.workspace.FolderOf(run) / RESULTS_FILE)});
    SQLite::Transaction transaction(database);
    const Campaign::Run& own = input.campaign.runs[run];
    CopyRows(database,
             "runs",
             "runs",
             {{"run", run}, {SETTING_COLUMN, own.setting}, {SEED_COLUMN, own.seed}});
    for (const std::string& table :
         Ask(database,
             "SELECT t.name FROM part.sqlite_master t, pragma_table_info(t.name, 'part') c"
             " WHERE t.type = 'table' AND c.name = 'run' AND t.name NOT IN ('runs', ?) ORDER BY 1",
             {VERDICTS_TABLE}))
    {
        CopyRows(database, table, table, {{"run", run}});
    }
    for (const std::string& table : PREFIXED_TABLES)
    {
        CopyRows(database, table, "run_" + table, {{"run", run}});
    }
    Ask(database,
        "INSERT INTO run_views SELECT ?, value FROM part.info WHERE key = ?",
        {std::to_string(run), VIEW_KEY});
    transaction.commit();
    database.exec("DETACH part");
}

void
GatherNotes(SQLite::Database& database, Notes& notes)
{
    SQLite::Statement query(database,
                            "SELECT note, count(DISTINCT run), min(run) FROM run_notes"
                            " GROUP BY note ORDER BY 2 DESC, 3, 1 LIMIT 10");
    while (query.executeStep())
    {
        const std::string note = query.getColumn(0).getString();
        const int64_t runs = query.getColumn(1).getInt64();
        if (std::none_of(notes.begin(), notes.end(), [&](const std::string& said) {
                return said.find(note) != std::string::npos;
            }))
        {
            notes.push_back(runs == 1
                                ? fmt::format("in run {}: {}", query.getColumn(2).getInt64(), note)
                                : fmt::format("in {} runs: {}", runs, note));
        }
    }
}

void
StartFile(const Campaign& campaign, const Texts& command, const fs::path& path)
{
    ResultStore store(path);
    store.SetCommand(command);
    store.SetInfo("name", fs::path(campaign.source).filename().string());
    store.SetInfo(CAMPAIGN_KEY, campaign.texts.front());
    store.SetInfo(SEED_KEY, campaign.Seeds());
    store.SetInfo("confidence", fmt::to_string(1 - SIGNIFICANCE_LEVEL));
    store.SetInfo("ns3_version", Ns3Version());
    store.AddTable("settings", campaign.axes);
    store.AddTable("scenarios", campaign.Scenarios());
    store.Close();
}

void
AddRuns(SQLite::Database& database, const MergeInput& input, SweepJob::Merged& merged, Notes& notes)
{
    database.exec("CREATE TABLE run_views (run INTEGER, view TEXT)");
    for (std::size_t run = 0; run < input.campaign.runs.size(); ++run)
    {
        CopyRun(database, input, run);
    }
    SQLite::Transaction transaction(database);
    merged.framesSent = database.execAndGet("SELECT sum(frames_sent) FROM runs").getInt64();
    merged.views = Ask(database, "SELECT DISTINCT view FROM run_views ORDER BY 1");
    merged.means = StoreMeans(database);
    GatherNotes(database, notes);
    Column list{"note", Column::Type::Category};
    for (const std::string& note : notes)
    {
        list.values.push_back(list.Intern(note));
    }
    WriteSqliteTable(database, "notes", {{list}});
    transaction.commit();
}

} // namespace

void
MergeResults(const MergeInput& input,
             const Texts& command,
             const fs::path& path,
             SweepJob::Merged& merged,
             Notes& notes)
{
    StartFile(input.campaign, command, path);
    try
    {
        std::unique_ptr<SQLite::Database> database = OpenPendingSqlite(path);
        AddRuns(*database, input, merged, notes);
        ClosePendingSqlite(std::move(database));
    }
    catch (const SQLite::Exception& exception)
    {
        throw Error(
            fmt::format("{}: cannot merge the results: {}.", path.string(), exception.what()),
            Error::Kind::Failure);
    }
}

} // namespace ns3::wsn
