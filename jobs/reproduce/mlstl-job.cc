// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/reproduce/mlstl-job.h"

#include "jobs/command-words.h"
#include "jobs/reproduce/leaky-folds.h"
#include "jobs/reproduce/mlstl-paper.h"
#include "jobs/reproduce/study.h"
#include "support/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace ns3::wsn::mlstl
{
namespace
{

constexpr const char* PAPER = "mlstl";

/// The models that share their prepared rows.
struct Batch
{
    Protocol protocol;
    Task task;
    Resampling resampling;
    std::vector<std::string> models{};

    std::string CellName(const std::string& model) const
    {
        return Case{task, resampling, model}.CellName(protocol);
    }
};

void
RequireInPaper(const Job& job)
{
    for (const std::string& model : job.models)
    {
        if (!IsChosen(model, PaperModels()))
        {
            throw Error(DescribeUnknown("MLSTL-WSN model", model, PaperModels()));
        }
    }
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
            if (batches.empty() || batches.back().CellName(one.model) != one.CellName(protocol))
            {
                batches.push_back({protocol, one.task, one.resampling});
            }
            batches.back().models.push_back(one.model);
        }
    }
    return batches;
}

std::vector<std::string>
CellNames(const std::vector<Batch>& batches)
{
    std::vector<std::string> names;
    for (const Batch& batch : batches)
    {
        for (const std::string& model : batch.models)
        {
            names.push_back(batch.CellName(model));
        }
    }
    return names;
}

/// Takes the models that need not or cannot run out of the batches. Returns why, for each cell
/// that cannot.
std::map<std::string, std::string>
LeaveOnlyWork(std::vector<Batch>& batches, const Cells& finished)
{
    std::map<std::string, std::string> whyNotRun;
    for (Batch& batch : batches)
    {
        std::vector<std::string> left;
        for (const std::string& model : batch.models)
        {
            if (const std::string why = WhyUnavailable(model); !why.empty())
            {
                whyNotRun[batch.CellName(model)] = why;
            }
            else if (finished.count(batch.CellName(model)) == 0)
            {
                left.push_back(model);
            }
        }
        batch.models = std::move(left);
    }
    return whyNotRun;
}

void
RunBatch(const Job& job, const Batch& batch, const Table& data, Study& study, Progress& progress)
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
            study.Keep({{batch.CellName(model), folds.Evaluate(model)}});
            progress.Advance();
        }
        return;
    }
    Notes notes;
    const Evaluation evaluation = CrossValidate(data, options, notes);
    Cells cells;
    for (const ModelResult& result : evaluation.results)
    {
        cells[batch.CellName(result.model)] = {result,
                                               evaluation.heldOut,
                                               evaluation.groups,
                                               notes};
    }
    study.Keep(cells);
    progress.Advance(cells.size());
}

/// The narrowest arguments that make every cell of the table, whichever jobs finished them.
std::vector<std::string>
Arguments(const Job& job, const ComparisonTable& table)
{
    std::map<std::string, std::set<std::string>> lists;
    for (const auto& [of, lines] : table.comparisons)
    {
        lists["--model"].insert(of.model);
        lists["--task"].insert(NameOf(of.task));
        lists["--resample"].insert(NameOf(of.resampling));
        for (const Line& line : lines)
        {
            if (line.protocol)
            {
                lists["--protocol"].insert(NameOf(*line.protocol));
            }
        }
    }
    CommandWords words{{"reproduce", PAPER}};
    words.Data({job.data});
    words.Option("--folds", job.folds ? std::to_string(*job.folds) : "");
    for (const auto& [option, values] : lists)
    {
        words.List(option.c_str(), values);
    }
    words.Option("--seed", std::to_string(job.seed));
    return words.all;
}

} // namespace

std::size_t
Job::FoldsOf(Protocol protocol) const
{
    return folds.value_or(protocol == Protocol::Paper ? PAPER_FOLDS : FoldOptions().count);
}

Job::Outcome
Job::Run(Notes& notes) const
{
    RequireInPaper(*this);
    const Table rows = ReadTableFiles(data, {}, notes).table;
    RequireLikeWsnDs(rows, notes);

    const std::string paperFolds = std::to_string(FoldsOf(Protocol::Paper));
    const std::string honestFolds = std::to_string(FoldsOf(Protocol::Honest));
    std::vector<Batch> batches = Plan(*this);
    Study study({PAPER,
                 {FingerprintOfColumns(rows), std::to_string(seed), paperFolds, honestFolds},
                 CellNames(batches),
                 out,
                 force,
                 data});
    const Cells earlier = study.Finished();
    const std::map<std::string, std::string> whyNotRun = LeaveOnlyWork(batches, earlier);

    Progress progress("Reproducing", CellNames(batches).size());
    for (const Batch& batch : batches)
    {
        if (!batch.models.empty())
        {
            RunBatch(*this, batch, rows, study, progress);
        }
    }

    ComparisonTable table(study.Finished(), whyNotRun);
    notes.insert(notes.end(), table.notes.begin(), table.notes.end());
    std::filesystem::path folder = study.Publish([&](ResultStore& store) {
        store.SetCommand(Arguments(*this, table));
        store.SetInfo("seed", std::to_string(seed));
        store.SetInfo("paper", PAPER);
        store.SetInfo("rows", std::to_string(rows.Rows()));
        store.SetInfo("paper_folds", paperFolds);
        store.SetInfo("honest_folds", honestFolds);
        table.Store(store);
        store.AddList("notes", "note", notes);
    });
    return {rows.Rows(), std::move(table), earlier.size(), std::move(folder)};
}

} // namespace ns3::wsn::mlstl
