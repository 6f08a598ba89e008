// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/trees/ranked-features.h"

#include "support/parallel-for.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <limits>

namespace ns3::wsn
{
namespace
{

struct RowValue
{
    float value;
    uint32_t row;
};

template <typename Rank>
std::vector<Rank>
ListRanks(const std::vector<RowValue>& sorted)
{
    std::vector<Rank> ranks(sorted.size());
    Rank rank = 0;
    for (std::size_t i = 1; i < sorted.size(); ++i)
    {
        rank += sorted[i].value != sorted[i - 1].value;
        ranks[sorted[i].row] = rank;
    }
    return ranks;
}

RankedFeature
RankSorted(const std::vector<RowValue>& sorted)
{
    RankedFeature feature;
    for (const RowValue item : sorted)
    {
        if (feature.values.empty() || feature.values.back() != item.value)
        {
            feature.values.push_back(item.value);
        }
    }
    if (feature.values.size() <= std::numeric_limits<uint8_t>::max())
    {
        feature.ranks = ListRanks<uint8_t>(sorted);
    }
    else if (feature.values.size() <= std::numeric_limits<uint16_t>::max())
    {
        feature.ranks = ListRanks<uint16_t>(sorted);
    }
    else
    {
        feature.ranks = ListRanks<uint32_t>(sorted);
    }
    return feature;
}

} // namespace

RankedFeatures::RankedFeatures(const Samples& samples)
    : rows(samples.x.rows),
      rowsByClass(samples.RowsByClass()),
      features(samples.x.columns),
      words((features.size() + 63) / 64),
      unusual(rows * words)
{
    const Matrix& x = samples.x;
    std::vector<float> medians(x.columns);
    ParallelFor(
        x.columns,
        [&] { return std::vector<RowValue>(x.rows); },
        [&](std::vector<RowValue>& sorted, std::size_t column) {
            for (uint32_t row = 0; row < x.rows; ++row)
            {
                sorted[row] = {x.Row(row)[column], row};
            }
            boost::sort::pdqsort_branchless(
                sorted.begin(),
                sorted.end(),
                [](RowValue a, RowValue b) { return a.value < b.value; });
            features[column] = RankSorted(sorted);
            medians[column] = sorted[x.rows / 2].value;
        });
    constexpr std::size_t BLOCK_ROWS = 4096;
    ParallelForBlocks(x.rows, BLOCK_ROWS, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
        {
            for (std::size_t column = 0; column < x.columns; ++column)
            {
                unusual[row * words + column / 64] |=
                    uint64_t{x.Row(row)[column] != medians[column]} << column % 64;
            }
        }
    });
}

} // namespace ns3::wsn
