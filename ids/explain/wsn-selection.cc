// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-selection.h"

#include "datasets/table/lists.h"
#include "ids/explain/shapley.h"
#include "support/choices.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

namespace ns3::wsn
{
namespace
{

// Constant, since ns-3 reads these names while it registers attributes, before main().
constexpr std::array SELECTION_NAMES{"none", "shap"};
constexpr std::array RANKING_MODEL_NAMES{"xgboost", "lightgbm"};

} // namespace

Selection
ParseSelection(const std::string& name)
{
    return ParseChoice<Selection>("selection", name, SELECTION_NAMES);
}

RankingModel
ParseRankingModel(const std::string& name)
{
    return ParseChoice<RankingModel>("ranking model", name, RANKING_MODEL_NAMES);
}

std::string
NameOf(Selection selection)
{
    return SELECTION_NAMES.at(static_cast<std::size_t>(selection));
}

std::string
NameOf(RankingModel model)
{
    return RANKING_MODEL_NAMES.at(static_cast<std::size_t>(model));
}

Ranking
MeanRanking(const std::vector<Ranking>& rankings)
{
    Ranking means;
    std::map<std::string, std::size_t> places;
    for (const Ranking& ranking : rankings)
    {
        for (const RankedInput& input : ranking)
        {
            const auto [place, isNew] = places.emplace(input.name, means.size());
            RankedInput& mean =
                isNew ? means.emplace_back(RankedInput{input.name}) : means[place->second];
            mean.meanSize += input.meanSize / rankings.size();
            mean.share += input.share / rankings.size();
            mean.timesKept += input.timesKept;
        }
    }
    std::stable_sort(means.begin(), means.end(), [](const auto& a, const auto& b) {
        return a.meanSize > b.meanSize;
    });
    return means;
}

Selected
SelectByShap(const Samples& samples,
             const std::vector<std::string>& names,
             const SelectionOptions& options,
             uint64_t seed,
             Notes& notes)
{
    const std::vector<double> importances = ShapImportances(samples, options.model, seed);
    std::vector<std::size_t> kept = MostImportant(importances, options.share);
    Ranking ranking = Rank<RankedInput>(names, importances);
    if (kept.empty())
    {
        kept = LargestFirst(importances);
        notes.push_back(
            fmt::format("SHAP keeps all {} inputs, as {} found no split to rank them by.",
                        names.size(),
                        NameOf(options.model)));
    }
    else
    {
        const auto keptNames = Transformed(kept, [&](std::size_t input) { return names[input]; });
        notes.push_back(fmt::format("SHAP keeps {} of {} inputs, for {:g}% of their importance to "
                                    "{} on {} of the {} training rows. In order: {}.",
                                    kept.size(),
                                    names.size(),
                                    100 * options.share,
                                    NameOf(options.model),
                                    std::min(samples.x.rows, RANKING_ROWS),
                                    samples.x.rows,
                                    fmt::join(keptNames, ", ")));
    }
    for (std::size_t i = 0; i < kept.size(); ++i)
    {
        ranking[i].timesKept = 1;
    }
    std::sort(kept.begin(), kept.end());
    return {kept, ranking};
}

} // namespace ns3::wsn
