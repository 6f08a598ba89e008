// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/formats.h"
#include "datasets/table/features.h"
#include "ids/provenance/provenance.h"
#include "jobs/json.h"
#include "jobs/model-jobs.h"
#include "results/store-scores.h"
#include "support/job-folder.h"

#include <fmt/format.h>

namespace ns3::wsn
{

JobOutput
ScoreJob::Run(Notes& notes) const
{
    PendingFolder folder(destination.out,
                         "score",
                         destination.force,
                         data.FilesWith({verdicts.path}));
    const Table rows = ReadRows(data, false, notes);
    if (LabelsOf(rows).values.empty())
    {
        throw Error(fmt::format("{} has no rows to score. Use a file that has some.", rows.source));
    }
    RequireScorable(rows);
    const auto [answers, task] = verdicts.Read(rows, notes);
    if (answers.probabilities.rows == 0)
    {
        notes.push_back(fmt::format("{} has no columns p_CLASS with probabilities, so there are no "
                                    "curves and no areas.",
                                    verdicts.path.string()));
    }
    ModelResult result{name.empty() ? verdicts.path.stem().string() : name};
    result.subsets = ScoreSubsets(rows, answers, Scorer(task, LabelsOf(rows).categories));
    result.pooled = {NAN, result.subsets.front().scores};

    ResultStore store(folder.Path(RESULTS_FILE), ResultKind::Evaluate, destination.command);
    store.SetInfo("name", NameOfFiles({data.paths.front().filename()}));
    store.SetInfo("data", NameOfFiles(data.paths));
    store.SetInfo("verdicts", verdicts.path.string());
    store.SetInfo("rows", std::to_string(rows.Rows()));
    store.SetInfo("held_out", "file");
    store.SetInfo("task", NameOf(task));
    if (!ViewOf(rows).empty())
    {
        store.SetInfo(VIEW_KEY, ViewOf(rows));
    }
    StoreModelResult(result.model, result, store);
    store.AddList("notes", notes);
    store.Close();

    Json json{{"rows", rows.Rows()}, {"view", OrNull(ViewOf(rows))}, {"task", NameOf(task)}};
    AddModelResult(json["results"].emplace_back(Json{{"model", result.model}}), result);
    return JobOutput(json).WithResults(folder.Commit(), destination, notes);
}

} // namespace ns3::wsn
