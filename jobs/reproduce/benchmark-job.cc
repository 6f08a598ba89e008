// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/audit/audit.h"
#include "datasets/table/features.h"
#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "ids/evaluate/split.h"
#include "jobs/json.h"
#include "jobs/reproduce/paper-jobs.h"
#include "results/store-scores.h"

#include "ns3/wsn-explanation.h"
#include "ns3/wsn-outlier-detector.h"

#include <fmt/format.h>

#include <array>
#include <utility>

namespace ns3::wsn::benchmark
{
namespace
{

/// These are quick enough to learn from every training row.
constexpr std::array QUICK_MODELS{"anomaly",
                                  "decision-tree",
                                  "hybrid",
                                  "isolation-forest",
                                  "lightgbm",
                                  "random-forest",
                                  "reputation",
                                  "xgboost"};
constexpr std::size_t SAMPLED_ROWS = 50'000;

/// The same for all models, which keep their default settings.
PipelineOptions
CommonOptions(uint64_t seed)
{
    PipelineOptions options;
    options.context = true;
    options.resampling = Resampling::None;
    options.cleaning.scaling = Scaling::Quantile;
    options.seed = seed;
    return options;
}

std::vector<ModelChoice>
ListModels(const Job& job, Notes& notes)
{
    std::vector<std::string> names;
    for (const std::string& name : job.models.empty() ? ClassifierNames() : job.models)
    {
        if (const std::string why = job.models.empty() ? WhyUnavailable(name) : ""; !why.empty())
        {
            notes.push_back(fmt::format("{} is left out: {}", name, why));
        }
        else if (!job.models.empty() || IsBuiltIn(name))
        {
            names.push_back(name);
        }
    }
    return ChooseModels(names, {});
}

CaseResult
RunModel(const ModelChoice& model, const Table& training, const Table& test, uint64_t seed)
{
    EvaluationOptions options{{model}, CommonOptions(seed)};
    options.pipeline.task = IsOutlierDetector(model.name) ? Task::Binary : Task::Multiclass;
    std::optional<Table> sample;
    if (!IsAmong(model.name, QUICK_MODELS))
    {
        sample = training.Select(DrawRows(NumbersBelow(training.Rows()), SAMPLED_ROWS, seed));
    }
    const Table& rows = sample ? *sample : training;
    Notes expected; // such as of the classes that have no training rows
    const Holdout holdout(rows, test, options.pipeline.task, expected);
    CaseResult outcome{Evaluate(holdout, options, expected).results.front(), holdout.HeldOut()};
    outcome.notes = outcome.result.fits.front().notes;
    outcome.trainingRows = rows.Rows();
    return outcome;
}

} // namespace

JobOutput
Job::Run(Notes& notes) const
{
    const std::vector<ModelChoice> chosen = ListModels(*this, notes);
    PipelineOptions derived = CommonOptions(seed);
    derived.signs = SignUse::Add; // each model then takes those that it prefers
    Table rows = ReadTrainingRows(data, derived, notes);
    const Split split = MakeSplit(rows, {}, notes);
    if (split.groups || split.parts.back().name != TEST_PART)
    {
        throw Error(fmt::format("{} has no tracks to train and to test on. Give records.h5 or "
                                "reported.h5 of 'wsn-ids sweep benchmark'.",
                                rows.source));
    }
    const std::size_t total = rows.Rows();
    Reproduction reproduction({ResultKind::Benchmark,
                               {ChecksumOfValues(rows), std::to_string(seed)},
                               Transformed(chosen, &ModelChoice::name),
                               destination,
                               data.paths},
                              seed);
    const Table training = rows.Select(split.parts.front().rows);
    const Table test = std::exchange(rows, {}).Select(split.parts.back().rows);
    for (const ModelChoice& model : chosen)
    {
        if (reproduction.Finished().count(model.name) == 0)
        {
            reproduction.Keep({{model.name, RunModel(model, training, test, seed)}});
        }
    }

    const auto write = [&](const CaseResults& finished, ResultStore& store) {
        Json json{{"view", OrNull(ViewOf(test))}};
        store.SetInfo(VIEW_KEY, ViewOf(test));
        for (const auto& [name, outcome] : finished)
        {
            StoreModelResult(name, outcome.result, store);
            store.AddRow("training_rows", {name, outcome.trainingRows});
            AddModelResult(json["results"].emplace_back(
                               Json{{"model", name}, {"training_rows", outcome.trainingRows}}),
                           outcome.result);
            for (const std::string& note : outcome.notes)
            {
                notes.push_back(fmt::format("{}: {}", name, note));
            }
        }
        return json;
    };
    return reproduction.Publish(data.paths, total, write, notes);
}

} // namespace ns3::wsn::benchmark
