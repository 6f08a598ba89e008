// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/export/small-model.h"

#include "datasets/table/names.h"
#include "ids/evaluate/holdout.h"
#include "ids/evaluate/scorer.h"
#include "ids/training-set.h"
#include "support/progress.h"

#include <fmt/format.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

constexpr const char* DEPTH_KEY = "max_depth";
constexpr const char* ROUNDS_KEY = "trees";

std::vector<std::string>
DepthsToTry(const ModelChoice& model)
{
    if (const auto given = model.params.find(DEPTH_KEY); given != model.params.end())
    {
        return {given->second};
    }
    return {"1", "2", "3", "4", "5", "6", "8", "10", "12", "16", "none"};
}

struct TrimmedModel
{
    ModelChoice model; ///< with the number of rounds that were kept
    TreeEnsemble ensemble;
    std::size_t flashBytes; ///< above the limit if even one round does not fit
};

/// Fits the model, and keeps as many rounds of trees as fit in `maxBytes`. Later rounds never
/// change earlier ones, so a fit with that many rounds gives the same trees.
TrimmedModel
FitAndTrim(const TrainingSet& set, ModelChoice model, std::size_t maxBytes)
{
    Notes ignored;
    const Pipeline pipeline = Pipeline::Fit(set, model, ignored);
    TreeEnsemble ensemble = TreesOf(pipeline);
    const std::size_t treesPerRound = ensemble.baseMargins.size() / ensemble.leafValues.columns;
    const auto bytes = [&](std::size_t count) {
        return MeasureExport(pipeline, count * treesPerRound).flashBytes;
    };
    std::size_t rounds = 1;
    for (std::size_t tooMany = ensemble.trees.size() / treesPerRound + 1; tooMany > rounds + 1;)
    {
        const std::size_t middle = (rounds + tooMany) / 2;
        (bytes(middle) > maxBytes ? tooMany : rounds) = middle;
    }
    ensemble.trees.resize(rounds * treesPerRound);
    if (IsAmong(ROUNDS_KEY, ClassifierParamNames(model.name)))
    {
        model.params[ROUNDS_KEY] = std::to_string(rounds);
    }
    return {std::move(model), std::move(ensemble), bytes(rounds)};
}

/// The fold on which the candidates are compared.
struct Validation
{
    std::string heldOut;
    TrainingSet set; ///< what they learn from
    Table rows;      ///< what they are scored on
};

Validation
HoldOut(const Table& training, const PipelineOptions& options)
{
    try
    {
        Notes ignored;
        const Holdout holdout(training, FoldOptions(), options, ignored);
        const std::vector<std::size_t> folds = holdout.FoldsOfSeveralClasses();
        if (folds.empty())
        {
            throw Error("Each fold has rows of only one class, so none has a macro-F1.");
        }
        Validation validation;
        holdout.Visit(folds.front(), [&](const Table& fitted, const Table& scored) {
            validation = {holdout.HeldOut(), PrepareTraining(fitted, options, ignored), scored};
        });
        return validation;
    }
    catch (const Error& error)
    {
        throw Error(fmt::format("--max-bytes chooses on one of {} folds, and these rows do not "
                                "allow that. Give more data, or size the model with --param. {}",
                                FoldOptions().count,
                                error.what()),
                    error.GetKind());
    }
}

double
MacroF1(const TreeEnsemble& ensemble, const Validation& validation)
{
    const Preparation& preparation = validation.set.preparation;
    Scorer scorer(preparation.options.task, preparation.labelOrder);
    scorer.Add(LabelsOf(validation.rows),
               preparation.provenance.classes,
               ensemble.PredictProbabilities(preparation.encoder.Encode(validation.rows)));
    return std::fmax(0, scorer.Score().value_or(Scores()).macroF1); // 0 if it is undefined
}

} // namespace

std::vector<std::string>
SmallModelSearch::UsualModels()
{
    return {"decision-tree", "random-forest", "xgboost"};
}

void
SmallModelSearch::Validate() const
{
    for (const ModelChoice& model : models)
    {
        RequireExportable(model.name);
    }
}

SmallModelSearch::Outcome
SmallModelSearch::Run(const Table& training, const PipelineOptions& options, Notes& notes) const
{
    Validate();
    const TrainingSet all = PrepareTraining(training, options, notes);
    const Validation validation = HoldOut(training, options);

    std::size_t steps = 1;
    for (const ModelChoice& model : models)
    {
        steps += DepthsToTry(model).size();
    }
    Progress progress("Seeking a small model", steps);
    std::vector<Candidate> candidates;
    std::size_t leastRefused = SIZE_MAX;
    for (ModelChoice model : models)
    {
        const std::vector<std::string> depths = DepthsToTry(model);
        for (std::size_t i = 0; i < depths.size(); ++i)
        {
            model.params[DEPTH_KEY] = depths[i];
            const TrimmedModel trimmed = FitAndTrim(validation.set, model, maxBytes);
            if (trimmed.flashBytes > maxBytes)
            {
                leastRefused = std::min(leastRefused, trimmed.flashBytes);
                progress.Advance(depths.size() - i);
                break;
            }
            // Deeper trees are larger, so the next depth needs no more rounds than these.
            model = trimmed.model;
            candidates.push_back(
                {model, trimmed.flashBytes, MacroF1(trimmed.ensemble, validation)});
            progress.Advance();
        }
    }
    std::stable_sort(candidates.begin(), candidates.end(), [](const auto& a, const auto& b) {
        return std::tie(b.macroF1, a.flashBytes) < std::tie(a.macroF1, b.flashBytes);
    });

    // More rows grow larger trees, so the best may lose some rounds, or not fit at all.
    for (const Candidate& candidate : candidates)
    {
        const TrimmedModel trimmed = FitAndTrim(all, candidate.model, maxBytes);
        if (trimmed.flashBytes <= maxBytes)
        {
            const Pipeline pipeline = Pipeline::Fit(all, trimmed.model, notes);
            return {pipeline, ExportToC(pipeline).footprint, validation.heldOut, candidates};
        }
        leastRefused = std::min(leastRefused, trimmed.flashBytes);
    }
    throw Error(fmt::format("no model fits in {} bytes of flash: the smallest takes {}. Raise "
                            "--max-bytes.",
                            maxBytes,
                            leastRefused));
}

} // namespace ns3::wsn
