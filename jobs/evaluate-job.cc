// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/evaluate-job.h"

#include "datasets/formats/formats.h"
#include "jobs/command-words.h"
#include "jobs/reproduce/study.h"
#include "results/evaluation-tables.h"
#include "support/job-folder.h"

#include "ns3/wsn-features.h"

#include <fmt/format.h>

namespace ns3::wsn
{
namespace
{

constexpr const char* VERB = "evaluate";

/// Those that decide which rows a classifier sees, and how they look.
void
AddPreparation(const EvaluateJob& job, CommandWords& words)
{
    const PipelineOptions& pipeline = job.options.pipeline;
    words.Option("--task", NameOf(pipeline.task));
    words.Option("--scale", NameOf(pipeline.cleaning.scaling));
    words.Flag("--cap-outliers", pipeline.cleaning.capOutliers);
    words.Option("--select", NameOf(pipeline.selection.method));
    if (pipeline.selection.method == Selection::Shap)
    {
        words.Option("--select-share", fmt::to_string(pipeline.selection.share));
        words.Option("--select-model", NameOf(pipeline.selection.model));
    }
    words.Option("--resample", NameOf(pipeline.resampling));
    if (job.test.empty())
    {
        words.Option("--split", NameOf(job.options.folds.split));
        words.Option("--folds", std::to_string(job.options.folds.count));
    }
    words.Option("--seed", std::to_string(pipeline.seed));
    words.Flag("--context", pipeline.context);
}

/// The arguments that repeat the job, with every default spelt out.
std::vector<std::string>
Arguments(const EvaluateJob& job)
{
    std::vector<std::string> models;
    Params params;
    for (const ModelChoice& model : job.options.models)
    {
        models.push_back(model.name);
        params.insert(model.params.begin(), model.params.end());
    }
    CommandWords words{{VERB}};
    words.Data(job.data, job.test);
    words.List("--model", models);
    words.Repeated("--param", FormatParams(params));
    words.Tuning(job.options.tuning);
    AddPreparation(job, words);
    return words.all;
}

Paths
InputsOf(const EvaluateJob& job)
{
    Paths inputs = job.data.paths;
    inputs.insert(inputs.end(), job.test.begin(), job.test.end());
    return inputs;
}

/// Models and grids are left out of the conditions, so that a wider search reuses a narrower one.
Study
StudyOf(const EvaluateJob& job, const Holdout& holdout)
{
    CommandWords conditions{
        {FingerprintOfColumns(holdout.Data()), std::to_string(job.options.tuning.innerFolds)}};
    AddPreparation(job, conditions);
    return Study({VERB, conditions.all, Arguments(job), job.out, job.force, InputsOf(job)});
}

void
Store(const EvaluateJob& job,
      const EvaluateJob::Outcome& outcome,
      const Notes& notes,
      ResultStore& store)
{
    const Evaluation& evaluation = outcome.evaluation;
    store.SetCommand(Arguments(job));
    Paths names;
    for (const std::filesystem::path& path : job.data.paths)
    {
        names.push_back(path.filename());
    }
    store.SetInfo("name", NameOfFiles(names));
    store.SetInfo("seed", std::to_string(job.options.pipeline.seed));
    store.SetInfo("rows", std::to_string(evaluation.rows));
    store.SetInfo("held_out", evaluation.heldOut);
    if (!outcome.view.empty())
    {
        store.SetInfo(VIEW_KEY, outcome.view);
    }
    if (evaluation.groups)
    {
        store.SetInfo("groups", std::to_string(*evaluation.groups));
    }
    store.SetInfo("prepare_s", fmt::to_string(evaluation.prepareS));
    store.AddList("features", "name", evaluation.features);
    store.AddTable("class_counts", evaluation.classCounts);
    store.AddList("notes", "note", notes);
    for (const ModelResult& result : evaluation.results)
    {
        store.AddModelResult(result.model, result);
    }
    const double share = job.options.pipeline.selection.share;
    StoreSelections({{share, evaluation.rankings}}, share, store);
    StorePairedTests(outcome.tests, store);
}

EvaluateJob::Outcome
OutcomeOf(Evaluation evaluation, const std::string& view)
{
    std::vector<PairedTest> tests = TestAllPairs(evaluation.results);
    return {std::move(evaluation), std::move(tests), view, {}};
}

EvaluateJob::Outcome
RunOnce(const EvaluateJob& job, const Holdout& holdout, const std::string& view, Notes& notes)
{
    EvaluateJob::Outcome outcome = OutcomeOf(Evaluate(holdout, job.options, notes), view);
    PendingFolder folder(job.out, VERB, job.force);
    ResultStore store(folder.Path(RESULTS_FILE));
    Store(job, outcome, notes, store);
    store.Close();
    outcome.folder = folder.Commit();
    return outcome;
}

EvaluateJob::Outcome
RunTuned(const EvaluateJob& job, const Holdout& holdout, const std::string& view, Notes& notes)
{
    Study study = StudyOf(job, holdout);
    EvaluationOptions options = job.options;
    options.checkpoints = &study.GetCheckpoints();
    const TuningCost cost = EstimateTuning(holdout, options);
    if (job.announce)
    {
        job.announce(fmt::format("Tuning takes {}. {}", cost.Describe(), HOW_TO_RESUME));
    }
    EvaluateJob::Outcome outcome = OutcomeOf(Evaluate(holdout, options, notes), view);
    outcome.folder = study.Publish([&](ResultStore& store) { Store(job, outcome, notes, store); });
    return outcome;
}

} // namespace

EvaluateJob::Outcome
EvaluateJob::Run(Notes& notes) const
{
    {
        // Refuses at once an output that could not be written.
        const std::vector<std::string> own(options.tuning.IsOn() ? 1 : 0, CELLS_FILE);
        const PendingFolder trial(out, VERB, force, InputsOf(*this), own);
    }
    const Table rows = ReadTrainingRows(data, options.pipeline.context, notes);
    const Table tested =
        test.empty() ? Table() : ReadTestRows(test, data, rows, options.pipeline, notes);
    const Holdout holdout = test.empty() ? Holdout(rows, options.folds, options.pipeline, notes)
                                         : Holdout(rows, tested, options.pipeline.task, notes);
    const std::string view = ViewOfScores(ViewOf(tested).empty() ? rows : tested);
    return options.tuning.IsOn() ? RunTuned(*this, holdout, view, notes)
                                 : RunOnce(*this, holdout, view, notes);
}

} // namespace ns3::wsn
