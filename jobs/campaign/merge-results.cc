// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/groups.h"
#include "datasets/table/seeds.h"
#include "jobs/campaign/means.h"
#include "jobs/campaign/merge.h"
#include "jobs/json.h"
#include "support/job-folder.h"

#include "ns3/wsn-dataset-recorder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace ns3::wsn
{
namespace
{

/// A table of the sweep, and the table of each run that it gathers.
constexpr std::array<std::pair<const char*, const char*>, 8> GATHERED_TABLES{
    {{"runs", "runs"},
     {"nodes", "nodes"},
     {"rounds", "rounds"},
     {"stations", "stations"},
     {"run_class_scores", "class_scores"},
     {"run_confusion", "confusion"},
     {"run_notes", "notes"},
     {"run_scores", "scores"}}};

void
AddLabels(const StoredResults& results, ClassRowCounts& labels)
{
    const Table own = results.Query("SELECT label, records FROM labels ORDER BY rowid");
    for (std::size_t i = 0; i < own.Rows(); ++i)
    {
        const ResultRow row(own.Select({i}));
        const std::string label = row.Show("label");
        auto sum = std::find_if(labels.begin(), labels.end(), [&](const auto& one) {
            return one.first == label;
        });
        sum = sum != labels.end() ? sum : labels.emplace(sum, label, 0);
        sum->second += static_cast<std::size_t>(row.Number("records"));
    }
}

void
AddRun(const Campaign& campaign,
       std::size_t run,
       const StoredResults& results,
       ResultStore& store,
       SweepMeans& means)
{
    const auto [setting, recipe, seed] = campaign.runs[run];
    for (const auto& [name, source] : GATHERED_TABLES)
    {
        const TableSchema& schema = store.Schema(name);
        Table rows =
            results.Query(schema.name == "runs"
                              ? fmt::format("SELECT {} AS run, {} AS setting, {} AS seed FROM runs",
                                            run,
                                            setting,
                                            seed)
                              : fmt::format("SELECT {} AS run FROM {}", run, source));
        for (Column& column :
             results.Query(fmt::format("SELECT * FROM {} ORDER BY rowid", source)).columns)
        {
            if (column.name != RUN_COLUMN && schema.Find(column.name) != nullptr)
            {
                rows.columns.push_back(std::move(column));
            }
        }
        store.AddTable(name, rows);
        means.Add(name, rows);
    }
    if (const std::string view = results.InfoOrEmpty(VIEW_KEY); !view.empty())
    {
        store.AddRow("run_views", {run, view});
    }
}

/// Adds the runs' commonest notes, unless they have been said.
void
GatherNotes(const StoredResults& results, Notes& notes)
{
    const Table common =
        results.Query("SELECT note, count(DISTINCT run) AS runs, min(run) AS first FROM run_notes "
                      "GROUP BY note ORDER BY 2 DESC, 3, 1 LIMIT 10");
    for (std::size_t i = 0; i < common.Rows(); ++i)
    {
        const ResultRow row(common.Select({i}));
        const std::string note = row.Show("note");
        if (std::none_of(notes.begin(), notes.end(), [&](const std::string& said) {
                return said.find(note) != std::string::npos;
            }))
        {
            notes.push_back(row.Number("runs") == 1
                                ? fmt::format("in run {}: {}", row.Show("first"), note)
                                : fmt::format("in {} runs: {}", row.Show("runs"), note));
        }
    }
}

} // namespace

Json
MergeResults(const Workspace& workspace,
             const std::string& command,
             const std::filesystem::path& path,
             Notes& notes)
{
    const Campaign& campaign = workspace.GetCampaign();
    ResultStore store(path, ResultKind::Sweep, command);
    store.SetInfo("name", std::filesystem::path(campaign.source).filename().string());
    store.SetInfo(CAMPAIGN_KEY, campaign.texts.front());
    if (!campaign.overrides.empty())
    {
        store.SetInfo("overrides", fmt::to_string(fmt::join(campaign.overrides, "\n")));
    }
    if (!campaign.headline.empty())
    {
        store.SetInfo("headline", campaign.headline);
    }
    store.SetInfo(SEED_KEY, campaign.ListSeeds());
    store.SetInfo("confidence", fmt::to_string(1 - SIGNIFICANCE_LEVEL));
    store.SetInfo("ns3_version", Ns3Version());
    store.AddTable("settings", campaign.axes);
    store.AddTable("scenarios", campaign.Scenarios());
    store.CreateTable("run_views");
    SweepMeans means(store);
    ClassRowCounts labels;
    for (std::size_t run = 0; run < campaign.runs.size(); ++run)
    {
        const StoredResults results(workspace.FolderOf(run) / RESULTS_FILE,
                                    StoredResults::Origin::ThisJob);
        AddRun(campaign, run, results, store, means);
        AddLabels(results, labels);
        if (run + 1 == campaign.runs.size() ||
            campaign.runs[run + 1].setting != campaign.runs[run].setting)
        {
            means.EndSetting(campaign.runs[run].setting);
        }
    }
    for (const auto& [label, records] : labels)
    {
        store.AddRow("labels", {label, records});
    }
    const Json settings = means.Finish(campaign.axes);

    const StoredResults merged = store.Read();
    GatherNotes(merged, notes);
    store.AddList("notes", notes);
    Json json{{"records", merged.Count("SELECT sum(records) FROM runs")},
              {"labels", ClassRowsJson(labels)},
              {"frames_sent", merged.Count("SELECT sum(frames_sent) FROM runs")},
              {"views", merged.Texts("SELECT DISTINCT view FROM run_views ORDER BY 1")},
              {"settings", settings}};
    store.Close();
    return json;
}

} // namespace ns3::wsn
