// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "jobs/reproduce/leaky-folds.h"
#include "jobs/reproduce/paper-jobs.h"
#include "support/progress.h"

#include <algorithm>

namespace ns3::wsn::mlstl
{
namespace
{

using Cases = std::vector<Case>;

std::size_t
FoldsOf(const Job& job, Protocol protocol)
{
    return job.folds.value_or(protocol == Protocol::Paper ? PAPER_FOLDS : FoldOptions().count);
}

/// The honest cases come first: data that cannot be split is then refused before any long work.
Cases
Plan(const Job& job)
{
    job.RequireModelsAmong(PaperModels(), "MLSTL-WSN model");
    if (std::count(job.resamplings.begin(), job.resamplings.end(), Resampling::Smote) > 0)
    {
        throw Error("the paper has no table for --resample smote. Give smote-tomek or none.");
    }
    Cases cases;
    for (const Protocol protocol : {Protocol::Honest, Protocol::Paper})
    {
        for (const Case& of : PaperCases(protocol))
        {
            if (IsChosen(protocol, job.protocols) && IsChosen(of.task, job.tasks) &&
                IsChosen(of.resampling, job.resamplings) && IsChosen(of.model, job.models))
            {
                cases.push_back(of);
            }
        }
    }
    return cases;
}

/// The cases of a batch differ only in their models, and so share their prepared rows.
void
RunBatch(const Job& job,
         const Cases& batch,
         const Table& data,
         Reproduction& reproduction,
         Progress& progress)
{
    const Case& first = batch.front();
    EvaluationOptions options{ChooseModels(Transformed(batch, &Case::model), {})};
    options.pipeline.task = first.task;
    options.pipeline.resampling = first.resampling;
    options.pipeline.seed = job.seed;
    options.folds.count = FoldsOf(job, first.protocol);
    const auto nameOf = [&](const ModelResult& result) {
        return Case{first.protocol, first.task, first.resampling, result.model}.Name();
    };

    if (first.protocol == Protocol::Paper)
    {
        CrossValidateWithLeaks(PaperColumns(data), options, [&](const CaseResult& outcome) {
            reproduction.Keep({{nameOf(outcome.result), outcome}});
            progress.Advance();
        });
        return;
    }
    Notes notes;
    const Evaluation evaluation = CrossValidate(data, options, notes);
    CaseResults cases;
    for (const ModelResult& result : evaluation.results)
    {
        cases[nameOf(result)] = {result, evaluation.heldOut, evaluation.groups, notes};
    }
    reproduction.Keep(cases);
    progress.Advance(cases.size());
}

void
RunCases(const Job& job, const Cases& cases, const Table& data, Reproduction& reproduction)
{
    Progress progress("Reproducing", cases.size());
    for (auto first = cases.begin(); first != cases.end();)
    {
        const auto end = std::find_if(first, cases.end(), [&](const Case& of) {
            return of.protocol != first->protocol || of.task != first->task ||
                   of.resampling != first->resampling;
        });
        RunBatch(job, Cases(first, end), data, reproduction, progress);
        first = end;
    }
}

} // namespace

JobOutput
Job::Run(Notes& notes) const
{
    const Cases cases = Plan(*this);
    const Table rows = ReadTableFiles(data, {}, notes).table;
    RequireLikeWsnDs(rows, notes);

    const std::string paperFolds = std::to_string(FoldsOf(*this, Protocol::Paper));
    const std::string honestFolds = std::to_string(FoldsOf(*this, Protocol::Honest));
    Reproduction reproduction(
        {ResultKind::Mlstl,
         {FingerprintOfColumns(rows), std::to_string(seed), paperFolds, honestFolds},
         Transformed(cases, &Case::Name),
         destination,
         data},
        seed);
    const CaseResults earlier = reproduction.Finished();
    WhyNotRun whyNotRun;
    Cases work;
    for (const Case& of : cases)
    {
        if (const std::string why = WhyUnavailable(of.model); !why.empty())
        {
            whyNotRun[of.Name()] = why;
        }
        else if (earlier.count(of.Name()) == 0)
        {
            work.push_back(of);
        }
    }
    RunCases(*this, work, rows, reproduction);

    const auto write = [&](const CaseResults& finished, ResultStore& store) {
        store.SetInfo("paper_folds", paperFolds);
        store.SetInfo("honest_folds", honestFolds);
        return StoreTables(finished, whyNotRun, store, notes);
    };
    return reproduction.Publish(data, rows.Rows(), write, notes);
}

} // namespace ns3::wsn::mlstl
