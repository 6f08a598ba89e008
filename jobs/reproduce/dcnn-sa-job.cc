// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/reproduce/dcnn-sa-job.h"

#include "jobs/command-words.h"
#include "jobs/reproduce/dcnn-sa-paper.h"
#include "jobs/reproduce/error-analysis.h"
#include "jobs/reproduce/study.h"

#include <set>

namespace ns3::wsn::dcnnsa
{
namespace
{

constexpr const char* RATE_KEY = "learning_rate";

std::vector<std::string>
PaperModels()
{
    std::set<std::string> names;
    for (const Line& line : PaperLines())
    {
        names.insert(line.of.model);
    }
    return {names.begin(), names.end()};
}

/// The cases that the job asks for, each once.
std::vector<Case>
Plan(const Job& job)
{
    for (const std::string& model : job.models)
    {
        if (!IsChosen(model, PaperModels()))
        {
            throw Error(DescribeUnknown("model of the paper", model, PaperModels()));
        }
    }
    std::vector<Case> cases;
    std::set<std::string> names;
    for (const Line& line : PaperLines())
    {
        if (IsChosen(line.part, job.parts) && IsChosen(line.of.model, job.models) &&
            names.insert(line.of.CellName()).second)
        {
            cases.push_back(line.of);
        }
    }
    if (cases.empty())
    {
        throw Error("none of these --model is in this --part. Leave out one of the two.");
    }
    return cases;
}

EvaluationOptions
OptionsOf(const Job& job, const Case& of)
{
    const std::vector<std::string> keys = ClassifierParamNames(of.model);
    const bool isNetwork = std::count(keys.begin(), keys.end(), "epochs") > 0;
    ModelChoice model{of.model, {}};
    TuningOptions tuning{job.tuning.paperGrids, {}, job.tuning.innerFolds};
    for (const std::string& key : keys)
    {
        // XGBoost's rate is of quite another size.
        const bool applies = isNetwork || key != RATE_KEY;
        if (applies && job.params.count(key) > 0)
        {
            model.params[key] = job.params.at(key);
        }
        if (applies && job.tuning.own.count(key) > 0)
        {
            tuning.own[key] = job.tuning.own.at(key);
        }
    }
    const Grid grid = GridOf(model, tuning);
    if (isNetwork && grid.count(RATE_KEY) == 0)
    {
        model.params.emplace(RATE_KEY, PAPER_LEARNING_RATE);
    }

    EvaluationOptions options{{model}, Recipe(of), job.folds, {false, grid, tuning.innerFolds}};
    options.pipeline.selection.model = job.rankingModel;
    options.pipeline.seed = job.seed;
    return options;
}

/// The arguments that all cells of a table share.
void
AddSettings(const Job& job, CommandWords& words)
{
    words.Repeated("--param", FormatParams(job.params));
    words.Tuning(job.tuning);
    words.Option("--select-model", NameOf(job.rankingModel));
    words.Option("--folds", job.test.empty() ? std::to_string(job.folds.count) : "");
    words.Option("--seed", std::to_string(job.seed));
}

/// The narrowest arguments that make every cell of the table, whichever jobs finished them.
std::vector<std::string>
Arguments(const Job& job, const ComparisonTable& table)
{
    std::set<std::string> models;
    std::set<std::string> parts;
    std::set<std::string> cells;
    for (const Line& line : table.lines)
    {
        if (line.cell && cells.insert(line.of.CellName()).second)
        {
            models.insert(line.of.model);
            parts.insert(NameOf(line.part));
        }
    }
    CommandWords words{{"reproduce", PAPER}};
    words.Data(job.data, job.test);
    words.List("--model", models);
    words.List("--part", parts);
    AddSettings(job, words);
    return words.all;
}

Study
StudyOf(const Job& job, const std::vector<Case>& cases, const Table& rows, const Table& tested)
{
    CommandWords conditions{
        {FingerprintOfColumns(rows), FingerprintOfColumns(tested), NameOf(job.folds.split)}};
    AddSettings(job, conditions);
    std::vector<std::string> names(cases.size());
    std::transform(cases.begin(), cases.end(), names.begin(), std::mem_fn(&Case::CellName));
    Paths inputs = job.data.paths;
    inputs.insert(inputs.end(), job.test.begin(), job.test.end());
    return Study({PAPER, conditions.all, names, job.out, job.force, inputs});
}

/// Those that are not finished, and can be run here.
std::vector<Case>
WorkLeft(const Job& job, const std::vector<Case>& cases, const Cells& finished, Notes& notes)
{
    const std::string whyNoRanking = WhyUnavailable(NameOf(job.rankingModel));
    std::vector<Case> left;
    std::size_t blocked = 0;
    for (const Case& of : cases)
    {
        if (finished.count(of.CellName()) > 0)
        {
            continue;
        }
        if (of.share && !whyNoRanking.empty())
        {
            ++blocked;
            continue;
        }
        left.push_back(of);
    }
    if (blocked > 0)
    {
        notes.push_back(fmt::format("Not run: {} cells that select by SHAP. {} Or rank with "
                                    "--select-model xgboost, which the paper does not.",
                                    blocked,
                                    whyNoRanking));
    }
    return left;
}

void
AnnounceTuning(const Job& job, const std::vector<Case>& cases, const Holdout& holdout, Study& study)
{
    TuningCost total;
    for (const Case& of : cases)
    {
        EvaluationOptions options = OptionsOf(job, of);
        options.checkpoints = &study.GetCheckpoints();
        if (options.tuning.IsOn())
        {
            const TuningCost cost = EstimateTuning(holdout, options);
            job.announce(fmt::format("Tuning {} takes {}.", of.CellName(), cost.Describe()));
            total.fits += cost.fits;
            total.finished += cost.finished;
            total.secondsLeft += cost.secondsLeft;
        }
    }
    if (total.fits > 0)
    {
        job.announce(fmt::format("In all: {}. {}", total.Describe(), HOW_TO_RESUME));
    }
}

Cell
RunCase(const Job& job, const Case& of, const Holdout& holdout, Study& study)
{
    EvaluationOptions options = OptionsOf(job, of);
    options.checkpoints = &study.GetCheckpoints();
    ErrorAnalysis analysis(holdout, job.seed);
    if (of.IsMain())
    {
        options.inspect = [&](const auto&... fold) { analysis.Add(fold...); };
    }
    Notes notes;
    Evaluation evaluation = Evaluate(holdout, options, notes);
    Cell cell{std::move(evaluation.results.front()),
              evaluation.heldOut,
              evaluation.groups,
              std::move(notes),
              std::move(evaluation.rankings),
              {{"class_counts", std::move(evaluation.classCounts)}}};
    cell.result.model = of.CellName();
    if (of.IsMain())
    {
        cell.tables.merge(analysis.Tables());
    }
    return cell;
}

void
Store(const Job& job, const Job::Outcome& outcome, const Notes& notes, ResultStore& store)
{
    store.SetCommand(Arguments(job, outcome.table));
    store.SetInfo("seed", std::to_string(job.seed));
    store.SetInfo("paper", PAPER);
    store.SetInfo("rows", std::to_string(outcome.rows));
    store.SetInfo("held_out", outcome.heldOut);
    if (outcome.groups)
    {
        store.SetInfo("groups", std::to_string(*outcome.groups));
    }
    outcome.table.Store(store);
    store.AddList("notes", "note", notes);
}

} // namespace

Job::Outcome
Job::Run(Notes& notes) const
{
    const std::vector<Case> cases = Plan(*this);
    RequireSearchable(ChooseModels(PaperModels(), params), tuning, notes);

    DataSource source = data;
    source.numbered = true;
    const PipelineOptions recipe = OptionsOf(*this, cases.front()).pipeline;
    const Table rows = ReadTrainingRows(source, false, notes);
    const Table tested = test.empty() ? Table() : ReadTestRows(test, source, rows, recipe, notes);
    if (!test.empty())
    {
        RequireClasses(tested, data.classes);
    }
    const Holdout holdout = test.empty() ? Holdout(rows, folds, recipe, notes)
                                         : Holdout(rows, tested, recipe.task, notes);
    const std::string caveat =
        WhyNotThePapersSplit(rows.Rows(),
                             test.empty() ? std::nullopt : std::optional(tested.Rows()));
    if (!caveat.empty())
    {
        notes.push_back(caveat);
    }
    const Notes departures = Departures(params);
    notes.insert(notes.end(), departures.begin(), departures.end());

    Study study = StudyOf(*this, cases, rows, tested);
    const std::size_t reused = study.Finished().size();
    const std::vector<Case> work = WorkLeft(*this, cases, study.Finished(), notes);
    if (announce)
    {
        AnnounceTuning(*this, work, holdout, study);
    }
    for (const Case& of : work)
    {
        study.Keep({{of.CellName(), RunCase(*this, of, holdout, study)}});
    }

    Outcome outcome{rows.Rows(),
                    holdout.HeldOut(),
                    holdout.Groups(),
                    ComparisonTable(study.Finished()),
                    reused,
                    {}};
    notes.insert(notes.end(), outcome.table.notes.begin(), outcome.table.notes.end());
    outcome.folder =
        study.Publish([&](ResultStore& store) { Store(*this, outcome, notes, store); });
    return outcome;
}

} // namespace ns3::wsn::dcnnsa
