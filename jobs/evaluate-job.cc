// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/formats.h"
#include "datasets/table/features.h"
#include "datasets/table/lists.h"
#include "jobs/json.h"
#include "jobs/model-jobs.h"
#include "jobs/resumable-results.h"
#include "results/store-scores.h"
#include "support/job-folder.h"

#include "ns3/wsn-outlier-detector.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace ns3::wsn
{
namespace
{

/// The options that decide which rows a classifier sees, and how they look, by their keys in
/// `info`.
std::map<std::string, std::string>
PreparationParams(const EvaluateJob& job)
{
    const PipelineOptions& pipeline = job.options.pipeline;
    std::map<std::string, std::string> settings{{"seed", std::to_string(pipeline.seed)}};
    for (const PipelineOption& option : ListPipelineOptions())
    {
        if (option.HasEffect(pipeline))
        {
            settings[option.key] = option.Format(pipeline);
        }
    }
    if (job.test.empty())
    {
        settings["split"] = NameOf(job.options.folds.split);
        settings["folds"] = std::to_string(job.options.folds.count);
    }
    if (!job.unseen.empty())
    {
        settings["unseen"] = job.unseen;
    }
    if (job.options.tuning.IsOn())
    {
        settings["inner_folds"] = std::to_string(job.options.tuning.innerFolds);
    }
    if (job.options.tuning.stepwise)
    {
        settings["stepwise"] = "true";
    }
    return settings;
}

/// Models and grids are left out of the conditions, so that a wider search reuses a narrower one.
ResumableResults::Options
ResumingOptions(const EvaluateJob& job, const Holdout& holdout)
{
    const Paths inputs = job.data.FilesWith(job.test);
    std::vector<std::string> conditions = FormatParams(PreparationParams(job));
    conditions.push_back(FingerprintOfColumns(holdout.Data()));
    std::vector<std::string> wanted(inputs.begin(), inputs.end());
    for (const ModelChoice& model : job.options.models)
    {
        wanted.push_back(
            fmt::format("{} {} {}",
                        model.name,
                        fmt::join(FormatParams(model.params), " "),
                        fmt::join(FormatGrid(GridOf(model, job.options.tuning)), " ")));
    }
    return {ResultKind::Evaluate, conditions, wanted, job.destination, inputs};
}

void
StoreEvaluation(const EvaluateJob& job, const Evaluation& evaluation, ResultStore& store)
{
    const Paths names =
        Transformed(job.data.paths, [](const auto& path) { return path.filename(); });
    store.SetInfo("name", NameOfFiles(names));
    store.SetInfo("data", NameOfFiles(job.data.paths));
    store.SetInfo("rows", std::to_string(evaluation.rows));
    for (const auto& [key, value] : PreparationParams(job))
    {
        store.SetInfo(key, value);
    }
    store.SetInfo("prepare_s", fmt::to_string(evaluation.prepareS));
    store.AddList("features", evaluation.features);
    store.AddTable("class_counts", evaluation.classCounts);
    for (const ModelResult& result : evaluation.results)
    {
        StoreModelResult(result.model, result, store);
        for (const UnseenResult& unseen : result.unseen)
        {
            store.AddRow("unseen", {result.model, unseen.attack, unseen.rows}, unseen.Figures());
        }
    }
    const double share = job.options.pipeline.selection.share;
    StoreSelections({{share, evaluation.rankings}}, share, store);
}

void
AddUnseen(const Holdout& holdout,
          EvaluationOptions options,
          const std::vector<std::string>& attacks,
          Evaluation& evaluation)
{
    for (const std::string& attack : attacks)
    {
        options.unseen = attack;
        Notes repeated;
        const Evaluation without = Evaluate(holdout, options, repeated);
        for (std::size_t i = 0; i < without.results.size(); ++i)
        {
            evaluation.results[i].unseen.push_back(without.results[i].unseen.front());
        }
    }
}

std::filesystem::path
PublishOnce(const Destination& destination, const std::function<void(ResultStore&)>& write)
{
    PendingFolder folder(destination.out, NameOf(ResultKind::Evaluate), destination.force);
    ResultStore store(folder.Path(RESULTS_FILE), ResultKind::Evaluate, destination.command);
    write(store);
    store.Close();
    return folder.Commit();
}

} // namespace

JobOutput
EvaluateJob::Run(Notes& notes) const
{
    for (const ModelChoice& model : options.models)
    {
        if (options.pipeline.task != Task::Binary && IsOutlierDetector(model.name))
        {
            notes.push_back(fmt::format("{} tells only normal from attack, so the task is binary. "
                                        "It learns from the normal rows, without resampling.",
                                        model.name));
            EvaluateJob binary = *this;
            binary.options.pipeline.task = Task::Binary;
            return binary.Run(notes);
        }
    }
    if (options.pipeline.resampling != Resampling::None &&
        std::all_of(options.models.begin(), options.models.end(), [](const ModelChoice& model) {
            return IsOutlierDetector(model.name);
        }))
    {
        EvaluateJob plain = *this;
        plain.options.pipeline.resampling = Resampling::None;
        return plain.Run(notes);
    }
    {
        // Refuses at once an output that could not be written.
        const std::vector<std::string> own(options.tuning.IsOn() ? 1 : 0, CELLS_FILE);
        const PendingFolder trial(destination.out,
                                  NameOf(ResultKind::Evaluate),
                                  destination.force,
                                  data.FilesWith(test),
                                  own);
    }
    const Table rows = ReadTrainingRows(data, options.pipeline, notes, options.models);
    const Table tested =
        test.empty() ? Table() : ReadTestRows(test, data, rows, options.pipeline, notes);
    const Holdout holdout = test.empty() ? Holdout(rows, options.folds, options.pipeline, notes)
                                         : Holdout(rows, tested, options.pipeline.task, notes);
    const std::string view = ViewOfScores(ViewOf(tested).empty() ? rows : tested);

    EvaluationOptions chosen = options;
    const std::vector<std::string> attacks =
        unseen.empty() ? std::vector<std::string>() : ListUnseen(rows, unseen);
    chosen.unseen = unseen.empty() || unseen == "each" ? "" : attacks.front();
    std::optional<ResumableResults> resumable;
    if (options.tuning.IsOn())
    {
        chosen.checkpoints = &resumable.emplace(ResumingOptions(*this, holdout)).GetCheckpoints();
        const TuningCost cost = EstimateTuning(holdout, chosen);
        if (announce)
        {
            announce(fmt::format("Tuning takes {}. {}", cost.Describe(), HOW_TO_RESUME));
        }
    }
    Evaluation evaluation = Evaluate(holdout, chosen, notes);
    if (unseen == "each")
    {
        AddUnseen(holdout, options, attacks, evaluation);
    }
    const std::vector<PairedTest> tests = TestAllPairs(evaluation.results);

    const auto write = [&](ResultStore& store) {
        StoreEvaluation(*this, evaluation, store);
        StoreHoldout(holdout, test, store);
        if (!view.empty())
        {
            store.SetInfo(VIEW_KEY, view);
        }
        StorePairedTests(tests, store);
        store.AddList("notes", notes);
    };
    Json json{{"rows", evaluation.rows},
              {"groups", evaluation.groups},
              {"held_out", evaluation.heldOut},
              {"view", OrNull(view)},
              {"features", evaluation.features},
              {"prepare_s", evaluation.prepareS}};
    for (const ModelResult& result : evaluation.results)
    {
        AddModelResult(json["results"].emplace_back(Json{{"model", result.model}}), result);
    }
    json["paired_tests"] = PairedTestsJson(tests);
    json["options"] = PipelineOptionsJson(options.pipeline);
    const auto folder = resumable ? resumable->Publish(write) : PublishOnce(destination, write);
    return JobOutput(json).WithResults(folder, destination, notes);
}

void
StoreHoldout(const Holdout& holdout, const Paths& test, ResultStore& store)
{
    store.SetInfo("held_out", holdout.HeldOut());
    if (const std::optional<std::size_t> groups = holdout.Groups())
    {
        store.SetInfo("groups", std::to_string(*groups));
        store.SetInfo("folds", std::to_string(holdout.Count()));
    }
    else
    {
        store.SetInfo("test", NameOfFiles(test));
    }
}

} // namespace ns3::wsn
