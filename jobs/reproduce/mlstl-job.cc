// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/reproduce/mlstl-job.h"

#include "jobs/reproduce/leaky-folds.h"
#include "jobs/reproduce/mlstl-paper.h"
#include "support/progress.h"

#include <algorithm>
#include <map>

namespace ns3::wsn::mlstl
{
namespace
{

/// The models that share their prepared rows.
struct Batch
{
    Protocol protocol;
    Task task;
    Resampling resampling;
    std::vector<std::string> models{};

    std::string Name(const std::string& model) const
    {
        return Case{task, resampling, model}.Name(protocol);
    }
};

void
RequireInPaper(const Job& job)
{
    job.RequireModelsAmong(PaperModels(), "MLSTL-WSN model");
    if (std::count(job.resamplings.begin(), job.resamplings.end(), Resampling::Smote) > 0)
    {
        throw Error("the paper has no table for --resample smote. Give smote-tomek or none.");
    }
}

/// The honest batches come first: data that cannot be split is then refused before any long work.
std::vector<Batch>
Plan(const Job& job)
{
    std::vector<Batch> batches;
    for (const Protocol protocol : {Protocol::Honest, Protocol::Paper})
    {
        for (const Case& one : PaperCases())
        {
            if (!IsChosen(protocol, job.protocols) || !IsChosen(one.task, job.tasks) ||
                !IsChosen(one.resampling, job.resamplings) || !IsChosen(one.model, job.models))
            {
                continue;
            }
            if (batches.empty() || batches.back().Name(one.model) != one.Name(protocol))
            {
                batches.push_back({protocol, one.task, one.resampling});
            }
            batches.back().models.push_back(one.model);
        }
    }
    return batches;
}

std::vector<std::string>
CaseNames(const std::vector<Batch>& batches)
{
    std::vector<std::string> names;
    for (const Batch& batch : batches)
    {
        for (const std::string& model : batch.models)
        {
            names.push_back(batch.Name(model));
        }
    }
    return names;
}

/// Takes the models that need not or cannot run out of the batches. Returns why, for each case
/// that cannot.
std::map<std::string, std::string>
LeaveOnlyWork(std::vector<Batch>& batches, const CaseResults& finished)
{
    std::map<std::string, std::string> whyNotRun;
    for (Batch& batch : batches)
    {
        std::vector<std::string> left;
        for (const std::string& model : batch.models)
        {
            if (const std::string why = WhyUnavailable(model); !why.empty())
            {
                whyNotRun[batch.Name(model)] = why;
            }
            else if (finished.count(batch.Name(model)) == 0)
            {
                left.push_back(model);
            }
        }
        batch.models = std::move(left);
    }
    return whyNotRun;
}

void
RunBatch(const Job& job,
         const Batch& batch,
         const Table& data,
         Reproduction& reproduction,
         Progress& progress)
{
    EvaluationOptions options{ChooseModels(batch.models, {})};
    options.pipeline.task = batch.task;
    options.pipeline.resampling = batch.resampling;
    options.pipeline.seed = job.seed;
    options.folds.count = job.FoldsOf(batch.protocol);

    if (batch.protocol == Protocol::Paper)
    {
        const LeakyFolds folds(PaperColumns(data), options.pipeline, options.folds.count);
        for (const std::string& model : batch.models)
        {
            reproduction.Keep({{batch.Name(model), folds.Evaluate(model)}});
            progress.Advance();
        }
        return;
    }
    Notes notes;
    const Evaluation evaluation = CrossValidate(data, options, notes);
    CaseResults cases;
    for (const ModelResult& result : evaluation.results)
    {
        cases[batch.Name(result.model)] = {result, evaluation.heldOut, evaluation.groups, notes};
    }
    reproduction.Keep(cases);
    progress.Advance(cases.size());
}

void
RunBatches(const Job& job,
           const std::vector<Batch>& batches,
           const Table& data,
           Reproduction& reproduction)
{
    Progress progress("Reproducing", CaseNames(batches).size());
    for (const Batch& batch : batches)
    {
        if (!batch.models.empty())
        {
            RunBatch(job, batch, data, reproduction, progress);
        }
    }
}

} // namespace

std::size_t
Job::FoldsOf(Protocol protocol) const
{
    return folds.value_or(protocol == Protocol::Paper ? PAPER_FOLDS : FoldOptions().count);
}

JobOutput
Job::Run(Notes& notes) const
{
    RequireInPaper(*this);
    const Table rows = ReadTableFiles(data, {}, notes).table;
    RequireLikeWsnDs(rows, notes);

    const std::string paperFolds = std::to_string(FoldsOf(Protocol::Paper));
    const std::string honestFolds = std::to_string(FoldsOf(Protocol::Honest));
    std::vector<Batch> batches = Plan(*this);
    Reproduction reproduction(
        {ResultKind::Mlstl,
         {FingerprintOfColumns(rows), std::to_string(seed), paperFolds, honestFolds},
         CaseNames(batches),
         destination,
         data},
        seed);
    const std::map<std::string, std::string> whyNotRun =
        LeaveOnlyWork(batches, reproduction.Finished());
    RunBatches(*this, batches, rows, reproduction);

    const CaseResults finished = reproduction.Finished();
    const PaperTable table(finished, whyNotRun);
    const Notes said = table.GetNotes();
    notes.insert(notes.end(), said.begin(), said.end());
    const auto write = [&](ResultStore& store) {
        store.SetInfo("paper_folds", paperFolds);
        store.SetInfo("honest_folds", honestFolds);
        table.Store(store);
    };
    return reproduction.Publish(finished, data, rows.Rows(), table.ToJson(), write, notes);
}

} // namespace ns3::wsn::mlstl
