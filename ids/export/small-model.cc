// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/export/small-model.h"

#include "datasets/table/names.h"
#include "ids/evaluate/holdout.h"
#include "ids/evaluate/scorer.h"
#include "ids/models/neural/network-classifier.h"
#include "ids/models/neural/teacher.h"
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
constexpr std::size_t NETWORK_SIZES = 2;
constexpr int LEAST_NETWORK_SIZE = 8;

std::vector<std::string>
DepthsToTry(const ModelChoice& model)
{
    if (const auto given = model.params.find(DEPTH_KEY); given != model.params.end())
    {
        return {given->second};
    }
    return {"1", "2", "3", "4", "5", "6", "8", "10", "12", "16", "none"};
}

/// The params of a network in 8 bits, from its default size down. The given ones hold.
std::vector<Params>
SizesToTry(const ModelChoice& model)
{
    // Sixteenths of the default: of the width or the units, and of the bins.
    const std::vector<std::pair<int, int>> shares{{16, 16},
                                                  {12, 16},
                                                  {12, 8},
                                                  {8, 16},
                                                  {8, 8},
                                                  {6, 8},
                                                  {4, 8},
                                                  {4, 4},
                                                  {2, 4},
                                                  {1, 4}};
    std::vector<Params> sizes;
    for (const auto& [ofWidth, ofBins] : shares)
    {
        Params params = model.params;
        params[NetworkClassifier::BITS_KEY] = NetworkClassifier::FEW_BITS;
        for (const Setting& setting : ClassifierSettings(model.name, model.params))
        {
            const bool isBins = setting.key == "bins" && setting.value != "none";
            if (isBins || setting.key == "width" || setting.key == "units")
            {
                const int size = std::stoi(setting.value) * (isBins ? ofBins : ofWidth) / 16;
                params.emplace(setting.key, std::to_string(std::max(size, LEAST_NETWORK_SIZE)));
            }
        }
        if (std::find(sizes.begin(), sizes.end(), params) == sizes.end())
        {
            sizes.push_back(params);
        }
    }
    return sizes;
}

/// A network's size does not depend on how well it is trained.
std::size_t
NetworkBytes(const TrainingSet& set, ModelChoice model)
{
    model.params["epochs"] = "1";
    model.params.erase(TEACHER_KEY);
    Notes ignored;
    return ExportToC(Pipeline::Fit(set, model, ignored)).footprint.flashBytes;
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
MacroF1(const Matrix& probabilities, const Validation& validation)
{
    const Preparation& preparation = validation.set.preparation;
    Scorer scorer(preparation.options.task, preparation.labelOrder);
    scorer.Add(LabelsOf(validation.rows), preparation.provenance.classes, probabilities);
    return std::fmax(0, scorer.Score().value_or(Scores()).macroF1); // 0 if it is undefined
}

/// The candidates that fit, with their scores on the validation rows.
struct Contest
{
    /// Each depth, with as many trees as fit.
    void EnterTrees(ModelChoice model)
    {
        const Matrix x = validation.set.preparation.encoder.Encode(validation.rows);
        for (const std::string& depth : DepthsToTry(model))
        {
            model.params[DEPTH_KEY] = depth;
            const TrimmedModel trimmed = FitAndTrim(validation.set, model, maxBytes);
            if (!Admits(trimmed.flashBytes))
            {
                return;
            }
            // Deeper trees are larger, so the next depth needs no more rounds than these.
            model = trimmed.model;
            candidates.push_back({model,
                                  trimmed.flashBytes,
                                  MacroF1(trimmed.ensemble.PredictProbabilities(x), validation)});
        }
    }

    /// The two largest sizes that fit, each with a teacher and without.
    void EnterNetwork(const ModelChoice& model)
    {
        std::vector<Params> fitting;
        for (const Params& size : SizesToTry(model))
        {
            if (fitting.size() < NETWORK_SIZES &&
                Admits(NetworkBytes(validation.set, {model.name, size})))
            {
                fitting.push_back(size);
            }
        }
        const bool teacherIsGiven = model.params.count(TEACHER_KEY) > 0;
        for (Params& params : fitting)
        {
            EnterFitted({model.name, params});
            if (!teacherIsGiven)
            {
                params[TEACHER_KEY] = TEACHER;
                EnterFitted({model.name, params});
            }
        }
    }

    void EnterFitted(const ModelChoice& model)
    {
        Notes ignored;
        const Pipeline pipeline = Pipeline::Fit(validation.set, model, ignored);
        candidates.push_back({model,
                              ExportToC(pipeline).footprint.flashBytes,
                              MacroF1(pipeline.PredictProbabilities(validation.rows), validation)});
    }

    bool Admits(std::size_t flashBytes)
    {
        leastRefused = flashBytes > maxBytes ? std::min(leastRefused, flashBytes) : leastRefused;
        return flashBytes <= maxBytes;
    }

    Validation validation;
    std::size_t maxBytes;
    std::vector<SmallModelSearch::Candidate> candidates{};
    std::size_t leastRefused{SIZE_MAX};
};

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
        const auto bits = model.params.find(NetworkClassifier::BITS_KEY);
        if (bits != model.params.end() && bits->second != NetworkClassifier::FEW_BITS)
        {
            throw Error("--max-bytes seeks a network in 8 bits. Leave out the parameter 'bits'.");
        }
    }
}

SmallModelSearch::Outcome
SmallModelSearch::Run(const Table& training, const PipelineOptions& options, Notes& notes) const
{
    Validate();
    const TrainingSet all = PrepareTraining(training, options, notes);
    Contest contest{HoldOut(training, options), maxBytes};
    Progress progress("Seeking a small model", models.size() + 1);
    for (const ModelChoice& model : models)
    {
        const std::size_t before = contest.candidates.size();
        IsMadeOfTrees(model.name) ? contest.EnterTrees(model) : contest.EnterNetwork(model);
        if (contest.candidates.size() == before)
        {
            notes.push_back(fmt::format("No {} fits in {} bytes.", model.name, maxBytes));
        }
        progress.Advance();
    }
    std::vector<Candidate>& candidates = contest.candidates;
    std::stable_sort(candidates.begin(), candidates.end(), [](const auto& a, const auto& b) {
        return std::tie(b.macroF1, a.flashBytes) < std::tie(a.macroF1, b.flashBytes);
    });

    // More rows grow larger trees and other ranks, so the best may lose rounds, or not fit at all.
    for (const Candidate& candidate : candidates)
    {
        const ModelChoice& model = candidate.model;
        Notes own;
        const Pipeline pipeline = Pipeline::Fit(
            all,
            IsMadeOfTrees(model.name) ? FitAndTrim(all, model, maxBytes).model : model,
            own);
        const Footprint footprint = ExportToC(pipeline).footprint;
        if (contest.Admits(footprint.flashBytes))
        {
            notes.insert(notes.end(), own.begin(), own.end());
            return {pipeline, footprint, contest.validation.heldOut, candidates};
        }
    }
    throw Error(fmt::format("no model fits in {} bytes of flash: the smallest takes {}. Raise "
                            "--max-bytes.",
                            maxBytes,
                            contest.leastRefused));
}

} // namespace ns3::wsn
