// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/trees/ranked-features.h"

#include "support/parallel-for.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <array>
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

/// The features with the most values, or none if the table is small enough to stay in the cache.
std::vector<const RankedFeature*>
ChooseAxes(const std::vector<RankedFeature>& features, std::size_t rows)
{
    constexpr std::size_t LEAST_ROWS = 100'000;
    constexpr std::size_t MOST_AXES = 16;
    std::vector<const RankedFeature*> axes;
    axes.reserve(features.size());
    for (const RankedFeature& feature : features)
    {
        axes.push_back(&feature);
    }
    std::stable_sort(axes.begin(), axes.end(), [](const auto* a, const auto* b) {
        return a->values.size() > b->values.size();
    });
    axes.resize(rows < LEAST_ROWS ? 0 : std::min(axes.size(), MOST_AXES));
    return axes;
}

/// Sorts rows along a Z-order curve through the ranks on those axes.
void
SortByPlace(std::vector<uint32_t>& rows, const std::vector<const RankedFeature*>& axes)
{
    constexpr std::size_t MOST_BITS = 8;
    const std::size_t bits = std::min(MOST_BITS, 32 / axes.size());
    std::vector<uint64_t> keys(rows.begin(), rows.end()); // the place goes in the upper half
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
    {
        std::array<uint64_t, 1 << MOST_BITS> placeOfCell{};
        for (uint64_t cell = 0; cell < placeOfCell.size(); ++cell)
        {
            for (std::size_t bit = 0; bit < bits; ++bit)
            {
                placeOfCell[cell] |= (cell >> bit & 1) << (31 + (bit + 1) * axes.size() - axis);
            }
        }
        const uint64_t cellsPerRank = (uint64_t{1} << (32 + bits)) / axes[axis]->values.size();
        std::visit(
            [&](const auto& ranks) {
                for (uint64_t& key : keys)
                {
                    key |= placeOfCell[ranks[static_cast<uint32_t>(key)] * cellsPerRank >> 32];
                }
            },
            axes[axis]->ranks);
    }
    boost::sort::pdqsort_branchless(keys.begin(), keys.end());
    std::copy(keys.begin(), keys.end(), rows.begin());
}

template <typename Value>
void
Reorder(std::vector<Value>& values, const std::vector<uint32_t>& order)
{
    std::vector<Value> ordered(order.size());
    std::transform(order.begin(), order.end(), ordered.begin(), [&](uint32_t i) {
        return values[i];
    });
    values = std::move(ordered);
}

} // namespace

RankedFeatures::RankedFeatures(const Samples& samples)
    : rows(samples.x.rows),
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
    auto byClass = samples.RowsByClass();
    if (const auto axes = ChooseAxes(features, rows); !axes.empty())
    {
        ParallelFor(byClass.size(), [&](std::size_t label) { SortByPlace(byClass[label], axes); });
    }
    for (const std::vector<uint32_t>& own : byClass)
    {
        sampleRows.insert(sampleRows.end(), own.begin(), own.end());
        classEnds.push_back(sampleRows.size());
    }
    ParallelFor(x.columns, [&](std::size_t column) {
        std::visit([&](auto& ranks) { Reorder(ranks, sampleRows); }, features[column].ranks);
    });
    constexpr std::size_t BLOCK_ROWS = 4096;
    ParallelForBlocks(x.rows, BLOCK_ROWS, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
        {
            for (std::size_t column = 0; column < x.columns; ++column)
            {
                unusual[row * words + column / 64] |=
                    uint64_t{x.Row(sampleRows[row])[column] != medians[column]} << column % 64;
            }
        }
    });
}

} // namespace ns3::wsn
