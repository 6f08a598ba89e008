// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-evaluate-job.h"

#include "ns3/wsn-output.h"
#include "ns3/wsn-result-store.h"

#include <fmt/format.h>

namespace ns3::wsn
{
namespace
{

/// The arguments that repeat the job, with every default spelt out.
std::vector<std::string>
Arguments(const EvaluateJob& job)
{
    std::vector<std::string> arguments{"evaluate", job.data.path.string()};
    const auto add = [&](const char* option, const std::string& value) {
        if (!value.empty())
        {
            arguments.insert(arguments.end(), {option, value});
        }
    };
    std::vector<std::string> models;
    Params params;
    for (const ModelChoice& model : job.options.models)
    {
        models.push_back(model.name);
        params.insert(model.params.begin(), model.params.end());
    }
    add("--test", job.test.string());
    add("--label", job.data.label);
    add("--classes", fmt::format("{}", fmt::join(job.data.classes, ",")));
    add("--model", fmt::format("{}", fmt::join(models, ",")));
    for (const std::string& setting : FormatParams(params))
    {
        add("--param", setting);
    }
    add("--task", NameOf(job.options.pipeline.task));
    add("--scale", NameOf(job.options.pipeline.cleaning.scaling));
    if (job.options.pipeline.cleaning.capOutliers)
    {
        arguments.emplace_back("--cap-outliers");
    }
    const SelectionOptions& selection = job.options.pipeline.selection;
    add("--select", NameOf(selection.method));
    if (selection.method == Selection::Shap)
    {
        add("--select-share", fmt::to_string(selection.share));
        add("--select-model", NameOf(selection.model));
    }
    add("--resample", NameOf(job.options.pipeline.resampling));
    if (job.test.empty())
    {
        add("--split", NameOf(job.options.folds.split));
        add("--folds", std::to_string(job.options.folds.count));
    }
    add("--seed", std::to_string(job.options.pipeline.seed));
    if (job.options.pipeline.context)
    {
        arguments.emplace_back("--context");
    }
    return arguments;
}

void
Store(const EvaluateJob& job, const Evaluation& evaluation, const Notes& notes, ResultStore& store)
{
    store.SetCommand(Arguments(job));
    store.SetInfo("seed", std::to_string(job.options.pipeline.seed));
    store.SetInfo("rows", std::to_string(evaluation.rows));
    store.SetInfo("held_out", evaluation.heldOut);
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
}

Table
ReadTestRows(const EvaluateJob& job, Notes& notes)
{
    return RowsOfClasses(
        ReadAllRows({job.test, job.data.label}, job.options.pipeline.context, notes),
        job.data.classes);
}

} // namespace

EvaluateJob::Outcome
EvaluateJob::Run(Notes& notes) const
{
    PendingFolder folder(out, "evaluate", force);
    const Table rows = ReadTrainingRows(data, options.pipeline.context, notes);
    Evaluation evaluation = test.empty()
                                ? CrossValidate(rows, options, notes)
                                : TrainAndTest(rows, ReadTestRows(*this, notes), options, notes);

    ResultStore store(folder.Path(RESULTS_FILE));
    Store(*this, evaluation, notes, store);
    store.Close();
    return {std::move(evaluation), folder.Commit()};
}

} // namespace ns3::wsn
