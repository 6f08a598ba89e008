// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/explain/shapley.h"

#include "datasets/table/lists.h"
#include "ids/numeric/rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3::wsn
{

Players
Players::OfInputs(std::size_t inputs)
{
    Players players{inputs, std::vector<uint32_t>(inputs)};
    std::iota(players.ofInput.begin(), players.ofInput.end(), 0);
    return players;
}

std::vector<double>
ShapleyValues::MeanAbsolute() const
{
    std::vector<double> sizes(values.columns / base.size());
    for (std::size_t first = 0; first < values.values.size(); first += sizes.size())
    {
        for (std::size_t player = 0; player < sizes.size(); ++player)
        {
            sizes[player] += std::abs(values.values[first + player]);
        }
    }
    for (double& size : sizes)
    {
        size /= std::max<std::size_t>(values.rows, 1) * base.size();
    }
    return sizes;
}

void
RequireRoomForValues(std::size_t rows,
                     std::size_t classes,
                     std::size_t players,
                     const std::string& remedy)
{
    constexpr std::size_t MOST_VALUES = 500'000'000;
    if (rows * classes * players > MOST_VALUES)
    {
        throw Error(fmt::format("{} rows, {} classes and {} features make more than {} SHAP "
                                "values, which is the limit. {}",
                                rows,
                                classes,
                                players,
                                MOST_VALUES,
                                remedy));
    }
}

std::vector<std::size_t>
LargestFirst(const std::vector<double>& values)
{
    std::vector<std::size_t> order = NumbersBelow(values.size());
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return values[a] > values[b];
    });
    return order;
}

std::vector<double>
ShapImportances(const Samples& samples, RankingModel model, uint64_t seed)
{
    const std::vector<std::size_t> rows =
        SampleRows(samples.x.rows, RANKING_ROWS, {seed, RandomStream::Use::ExplainedRows, 0});
    RequireRoomForValues(rows.size(), samples.classes, samples.x.columns, "Give --select none.");
    const std::unique_ptr<Classifier> classifier = CreateClassifier(NameOf(model), {});
    // The ranking model's notes would read as if they were about the detector.
    Notes ignored;
    classifier->Fit(samples, seed, ignored);
    return TreeShap(dynamic_cast<const TreeClassifier&>(*classifier).Ensemble(),
                    SelectRows(samples.x, rows),
                    Players::OfInputs(samples.x.columns))
        .MeanAbsolute();
}

std::vector<std::size_t>
MostImportant(const std::vector<double>& importances, double share)
{
    std::vector<std::size_t> order = LargestFirst(importances);
    // The total is the last of these sums, so that rounding cannot put a share of 1 out of reach.
    std::vector<double> sums{0};
    for (const std::size_t input : order)
    {
        sums.push_back(sums.back() + importances[input]);
    }
    order.resize(std::lower_bound(sums.begin(), sums.end(), share * sums.back()) - sums.begin());
    return order;
}

} // namespace ns3::wsn
