// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "jobs/json.h"
#include "jobs/model-jobs.h"
#include "jobs/reproduce/error-analysis.h"
#include "jobs/reproduce/paper-jobs.h"
#include "support/fingerprint.h"

#include <fmt/format.h>

#include <algorithm>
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
    for (const Entry& entry : PaperEntries())
    {
        names.insert(entry.of.model);
    }
    return {names.begin(), names.end()};
}

/// The cases that the job asks for, each once.
std::vector<Case>
Plan(const Job& job)
{
    job.RequireModelsAmong(PaperModels(), "model of the paper");
    std::vector<Case> cases;
    std::set<std::string> names;
    for (const Entry& entry : PaperEntries())
    {
        if (IsChosen(entry.part, job.parts) && IsChosen(entry.of.model, job.models) &&
            names.insert(entry.of.Name()).second)
        {
            cases.push_back(entry.of);
        }
    }
    if (cases.empty())
    {
        throw Error("none of these --model is in this --part. Leave out one of the two.");
    }
    return cases;
}

EvaluationOptions
OptionsOf(const Job& job, const Case& of, Checkpoints* checkpoints = nullptr)
{
    const std::vector<std::string> keys = ClassifierParamNames(of.model);
    const bool isNetwork = IsAmong("epochs", keys);
    ModelChoice model{of.model, of.paperForm ? Params{{"form", "paper"}} : Params()};
    TuningOptions tuning{job.tuning.paperGrids, {}, job.tuning.innerFolds, job.tuning.stepwise};
    for (const std::string& key : keys)
    {
        // XGBoost's rate is of quite another size, and the paper's form has no bins.
        const bool applies =
            (isNetwork || key != RATE_KEY) && !(of.paperForm && (key == "form" || key == "bins"));
        if (applies && job.params.count(key) > 0)
        {
            model.params[key] = job.params.at(key);
        }
        if (applies && job.tuning.own.count(key) > 0)
        {
            tuning.own[key] = job.tuning.own.at(key);
        }
    }
    if (!isNetwork && GridOf(model, tuning).empty())
    {
        // A network stops and sets its threshold by validation rows, so its rivals get them too.
        tuning.paperGrids = true;
        tuning.stepwise = true;
    }
    const Grid grid = GridOf(model, tuning);

    PipelineOptions recipe = Recipe(of);
    recipe.selection.model = job.rankingModel;
    recipe.seed = job.seed;
    return {{model},
            recipe,
            job.folds,
            {false, grid, tuning.innerFolds, tuning.stepwise},
            checkpoints};
}

ResumableResults::Options
ResumingOptions(const Job& job,
                const std::vector<Case>& cases,
                const Table& rows,
                const Table& tested)
{
    const TuningOptions& tuning = job.tuning;
    const std::vector<std::string> conditions{
        FingerprintOfColumns(rows),
        FingerprintOfColumns(tested),
        NameOf(job.folds.split),
        std::to_string(job.test.empty() ? job.folds.count : 0),
        Fingerprint(FormatParams(job.params)),
        fmt::format("{} {}", tuning.paperGrids, tuning.stepwise),
        Fingerprint(FormatGrid(tuning.own)),
        std::to_string(tuning.IsOn() ? tuning.innerFolds : 0),
        NameOf(job.rankingModel),
        std::to_string(job.seed)};
    const std::vector<std::string> names = Transformed(cases, &Case::Name);
    return {ResultKind::DcnnSa, conditions, names, job.destination, job.data.FilesWith(job.test)};
}

/// Those that are not finished, and can be run here.
std::vector<Case>
WorkLeft(const Job& job, const std::vector<Case>& cases, const CaseResults& finished, Notes& notes)
{
    const std::string whyNoRanking = WhyUnavailable(NameOf(job.rankingModel));
    std::vector<Case> left;
    std::size_t blocked = 0;
    for (const Case& of : cases)
    {
        if (finished.count(of.Name()) > 0)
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
AnnounceTuning(const Job& job,
               const std::vector<Case>& cases,
               const Holdout& holdout,
               Checkpoints& checkpoints)
{
    TuningCost total;
    for (const Case& of : cases)
    {
        const EvaluationOptions options = OptionsOf(job, of, &checkpoints);
        if (options.tuning.IsOn())
        {
            const TuningCost cost = EstimateTuning(holdout, options);
            job.announce(fmt::format("Tuning {} takes {}.", of.Name(), cost.Describe()));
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

CaseResult
RunCase(const Job& job, const Case& of, const Holdout& holdout, Checkpoints& checkpoints)
{
    EvaluationOptions options = OptionsOf(job, of, &checkpoints);
    ErrorAnalysis analysis(holdout, job.seed);
    if (of.IsMain())
    {
        options.inspect = [&](const auto&... fold) { analysis.Add(fold...); };
    }
    Notes notes;
    Evaluation evaluation = Evaluate(holdout, options, notes);
    CaseResult outcome{std::move(evaluation.results.front()),
                       evaluation.heldOut,
                       evaluation.groups,
                       std::move(notes),
                       std::move(evaluation.rankings),
                       {{"class_counts", std::move(evaluation.classCounts)}}};
    outcome.result.model = of.Name();
    if (of.IsMain())
    {
        outcome.tables.merge(analysis.Tables());
    }
    return outcome;
}

} // namespace

JobOutput
Job::Run(Notes& notes) const
{
    const std::vector<Case> cases = Plan(*this);
    RequireSearchable(ChooseModels(PaperModels(), params), tuning, notes);

    DataSource source = data;
    source.numbered = true;
    if (source.classes.empty())
    {
        source.classes = {"Normal", "DoS"};
    }
    const PipelineOptions recipe = OptionsOf(*this, cases.front()).pipeline;
    const Table rows = ReadTrainingRows(source, {}, notes);
    const Table tested = test.empty() ? Table() : ReadTestRows(test, source, rows, recipe, notes);
    if (!test.empty())
    {
        RequireClasses(tested, source.classes);
    }
    const Holdout holdout = test.empty() ? Holdout(rows, folds, recipe, notes)
                                         : Holdout(rows, tested, recipe.task, notes);
    const auto testRows = test.empty() ? std::nullopt : std::optional(tested.Rows());
    if (const std::string caveat = WhyNotThePapersSplit(rows.Rows(), testRows); !caveat.empty())
    {
        notes.push_back(caveat);
    }
    const Notes departures = Departures(params);
    notes.insert(notes.end(), departures.begin(), departures.end());

    Reproduction reproduction(ResumingOptions(*this, cases, rows, tested), seed);
    Checkpoints& checkpoints = reproduction.GetCheckpoints();
    const std::vector<Case> work = WorkLeft(*this, cases, reproduction.Finished(), notes);
    if (announce && tuning.IsOn())
    {
        AnnounceTuning(*this, work, holdout, checkpoints);
    }
    for (const Case& of : work)
    {
        reproduction.Keep({{of.Name(), RunCase(*this, of, holdout, checkpoints)}});
    }

    const auto write = [&](const CaseResults& finished, ResultStore& store) {
        StoreHoldout(holdout, test, store);
        store.SetInfo("select_model", NameOf(rankingModel));
        Json json{{"held_out", holdout.HeldOut()}, {"groups", holdout.Groups()}};
        json.update(StoreTables(finished, store, notes));
        return json;
    };
    return reproduction.Publish(data.paths, rows.Rows(), write, notes);
}

} // namespace ns3::wsn::dcnnsa
