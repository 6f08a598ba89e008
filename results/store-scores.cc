// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/store-scores.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ns3::wsn
{

void
StoreScores(const std::string& model,
            const std::string& subset,
            std::optional<double> fitS,
            const Scores& scores,
            ResultStore& store)
{
    store.AddRow("scores",
                 {model,
                  subset,
                  scores.rows,
                  fitS,
                  scores.baselineClass,
                  scores.honestHeads,
                  scores.twoClasses,
                  scores.positiveClass,
                  std::optional<double>(scores.modelBytes)},
                 scores.Figures());
    for (std::size_t i = 0; i < scores.classes.size(); ++i)
    {
        const ClassScores& one = scores.classes[i];
        store.AddRow("class_scores",
                     {model, subset, one.name, one.learned, one.support},
                     one.Figures());
        for (std::size_t j = 0; j < scores.classes.size(); ++j)
        {
            store.AddRow("confusion",
                         {model, subset, one.name, scores.classes[j].name, scores.confusion[i][j]});
        }
    }
}

void
StoreCurves(const std::string& model,
            const std::string& subset,
            const Scores& scores,
            ResultStore& store)
{
    for (const ClassScores& one : scores.classes)
    {
        for (const auto& [threshold, alarms, recall, precision] : one.curve)
        {
            store.AddRow("curves", {model, subset, one.name, threshold, alarms, recall, precision});
        }
    }
}

void
StoreModelResult(const std::string& name, const ModelResult& result, ResultStore& store)
{
    StoreScores(name, ALL_ROWS, result.pooled.fitS, result.pooled.scores, store);
    StoreCurves(name, ALL_ROWS, result.pooled.scores, store);
    for (const Spread& spread : result.spread)
    {
        store.AddRow("spread", {name, spread.name, spread.folds}, spread.Figures());
    }
    for (const SubsetResult& tested : result.subsets)
    {
        const std::string subset = tested.track.empty() ? ALL_ROWS : "track " + tested.track;
        if (!tested.track.empty())
        {
            StoreScores(name, subset, std::nullopt, tested.scores, store);
        }
        for (const auto& [score, value, low, high] : tested.intervals)
        {
            store.AddRow("intervals",
                         {name, subset, score, value, low, high, tested.groups, tested.groupedBy});
        }
    }
    int fold = 0;
    for (const FitRecord& fit : result.fits)
    {
        ++fold;
        int number = 0;
        for (const Epoch& epoch : fit.epochs)
        {
            store.AddRow("training",
                         {name,
                          fold,
                          ++number,
                          epoch.learningRate,
                          epoch.trainingLoss,
                          epoch.validationLoss,
                          epoch.kept});
        }
        for (const Candidate& candidate : fit.candidates)
        {
            const std::string params =
                fmt::to_string(fmt::join(FormatParams(candidate.params), " "));
            store.AddRow("tuning", {name, fold, params, candidate.meanMcc, candidate.chosen});
        }
    }
    for (std::size_t i = 0; i < result.folds.size(); ++i)
    {
        const auto& [fitS, scores] = result.folds[i];
        StoreScores(name, fmt::format("fold {}", i + 1), fitS, scores, store);
    }
}

void
StorePairedTests(const std::vector<PairedTest>& tests, ResultStore& store)
{
    for (const PairedTest& pair : tests)
    {
        store.AddRow("paired_tests",
                     {pair.model,
                      pair.other,
                      pair.score,
                      pair.difference.count,
                      pair.test.pairs,
                      pair.test.HasTooFewPairs()},
                     pair.Figures());
    }
}

void
StoreSelections(const std::map<double, std::vector<Ranking>>& rankings,
                double main,
                ResultStore& store)
{
    for (const auto& [share, folds] : rankings)
    {
        for (std::size_t fold = 0; fold < folds.size(); ++fold)
        {
            std::size_t rank = 0;
            for (const RankedInput& input : folds[fold])
            {
                store.AddRow("selection",
                             {share,
                              fold + 1,
                              ++rank,
                              input.name,
                              input.meanSize,
                              input.share,
                              input.timesKept});
            }
        }
        for (const RankedInput& input : share == main ? MeanRanking(folds) : Ranking())
        {
            store.AddRow("input_importance",
                         {input.name, input.meanSize, input.share, input.timesKept});
        }
    }
}

} // namespace ns3::wsn
