// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/explain/ranking.h"

#include "ids/explain/shapley.h"
#include "ids/numeric/rows.h"

#include <algorithm>

namespace ns3::wsn
{

std::vector<std::size_t>
LargestFirst(const std::vector<double>& values)
{
    std::vector<std::size_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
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
