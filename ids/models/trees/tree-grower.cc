// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/trees/tree-grower.h"

#include "ids/models/trees/ranked-features.h"
#include "ids/numeric/float-math.h"
#include "ids/numeric/random-stream.h"
#include "ids/numeric/read-ahead.h"
#include "ids/numeric/vectorised.h"
#include "support/parallel-for.h"
#include "support/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <numeric>

namespace ns3::wsn
{
namespace
{

/// The limit on the nodes and leaf values of all trees. Each tree may have an equal share. A tree's
/// size cannot be told in advance, so the fit stops when a tree outgrows its share.
constexpr std::size_t MOST_SIZE = 400'000'000;
/// The classes share a large node's sample equally, but each has at least this many rows.
constexpr std::size_t LEAST_THINNED_CLASS = 32;
/// A sample's cut stands if it gains this share of what it promised. Else a larger sample is taken.
constexpr double LEAST_KEPT_GAIN = 0.5;
constexpr std::size_t SAMPLE_GROWTH = 8;
constexpr uint32_t NO_RANK = std::numeric_limits<uint32_t>::max();

/// Stores the class shares of a leaf, and returns its `values`.
uint32_t
AddMixedLeaf(GrownTree& tree, const std::vector<double>& weights, double cover)
{
    const std::size_t row = tree.mixedLeaves.size() / weights.size();
    for (const double weight : weights)
    {
        tree.mixedLeaves.push_back(static_cast<float>(weight / cover));
    }
    return weights.size() + row;
}

/// The weight of the rows, less their Gini impurity: the score that SplitSearch sums over both
/// sides.
double
Purity(const std::vector<double>& weights)
{
    return std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0) /
           std::accumulate(weights.begin(), weights.end(), 0.0);
}

/// Grows CART trees (Breiman et al. 1984), one after another. It reuses its buffers, so each thread
/// needs its own.
class TreeGrower
{
  public:
    TreeGrower(const RankedFeatures& data, const GrowthRules& rules)
        : m_data(data),
          m_rules(rules),
          m_search(rules.minLeaf),
          m_featureOrder(data.features.size()),
          m_timesDrawn(data.rows),
          m_draws{std::vector<DrawnRow>(data.rows), std::vector<DrawnRow>(data.rows)},
          m_rankedRows(data.rows),
          m_bestRows(data.rows)
    {
    }

    /// It stops, with the tree unfinished, as soon as its size passes `mostSize`.
    GrownTree Grow(RandomStream& random, std::size_t mostSize)
    {
        std::iota(m_featureOrder.begin(), m_featureOrder.end(), 0);
        GrownTree tree{{TreeNode{}}, {0}, {}};
        std::vector<OpenNode> stack{DrawRows(random)};
        while (!stack.empty() && tree.Size() <= mostSize)
        {
            OpenNode& open = stack.back();
            const double cover = std::accumulate(open.weights.begin(), open.weights.end(), 0.0);
            tree.covers[open.node] = cover;
            OpenNode right;
            const auto pureClass = std::find(open.weights.begin(), open.weights.end(), cover);
            if (pureClass != open.weights.end())
            {
                tree.nodes[open.node] = TreeNode::Leaf(open.node, pureClass - open.weights.begin());
                stack.pop_back();
            }
            else if (const std::optional<Cut> cut = Split(open, right, random))
            {
                const auto leftNode = static_cast<uint32_t>(tree.nodes.size());
                tree.nodes[open.node] = {cut->feature, cut->threshold, leftNode};
                tree.nodes.resize(leftNode + 2);
                tree.covers.resize(leftNode + 2);
                open.node = leftNode;
                right.node = leftNode + 1;
                stack.push_back(std::move(right));
            }
            else
            {
                tree.nodes[open.node] =
                    TreeNode::Leaf(open.node, AddMixedLeaf(tree, open.weights, cover));
                stack.pop_back();
            }
        }
        return tree;
    }

  private:
    struct DrawnRow
    {
        uint32_t row;
        WeightedLabel target;
    };

    /// A node that is not yet a split or a leaf.
    struct OpenNode
    {
        uint32_t node;
        uint32_t depth;
        std::size_t begin; ///< in m_draws
        std::size_t end;
        std::vector<double> weights; ///< [classes]
        FeatureBits mayVary;         ///< the others are known to have one value here
    };

    struct Cut
    {
        uint32_t feature;
        float threshold;
        uint32_t lastLeftRank;
    };

    DrawnRow* DrawsOf(const OpenNode& open)
    {
        return &m_draws[open.depth % 2][open.begin];
    }

    /// The root, with the bootstrap sample or with all rows.
    OpenNode DrawRows(RandomStream& random)
    {
        std::fill(m_timesDrawn.begin(), m_timesDrawn.end(), m_rules.bootstrap ? 0 : 1);
        if (m_rules.bootstrap)
        {
            random.CountDraws(m_timesDrawn);
        }
        OpenNode root{0, 0, 0, 0, {}, FeatureBits(m_data.words, UINT64_MAX)};
        const uint8_t* timesDrawn = m_timesDrawn.data();
        DrawnRow* next = m_draws[0].data();
        uint32_t begin = 0;
        for (const std::size_t end : m_data.classEnds)
        {
            const auto label = static_cast<uint16_t>(root.weights.size());
            std::size_t weight = 0;
            VisitReadAhead(
                end - begin,
                [=, sampleRows = m_data.sampleRows.data()](uint32_t i) {
                    return DrawnRow{begin + i, {label, timesDrawn[sampleRows[begin + i]]}};
                },
                [&](DrawnRow draw) {
                    *next = draw;
                    next += draw.target.weight > 0;
                    weight += draw.target.weight;
                });
            root.weights.push_back(weight);
            begin = end;
        }
        root.end = next - m_draws[0].data();
        return root;
    }

    /// Makes `open` the left child and `right` the right one. Nothing if the node must be a leaf.
    std::optional<Cut> Split(OpenNode& open, OpenNode& right, RandomStream& random)
    {
        const std::size_t rows = open.end - open.begin;
        if (open.depth >= m_rules.maxDepth || rows < m_rules.minSplit || rows / 2 < m_rules.minLeaf)
        {
            return std::nullopt;
        }
        m_drawnFeatures = 0;
        m_leastSample = open.depth == 0 ? m_rules.splitRows : m_leastSample;
        for (std::size_t size = m_leastSample;
             size <= rows / 2 && Thin(open, size, random) <= rows / 2;
             size *= SAMPLE_GROWTH)
        {
            if (const std::optional<Cut> cut = SplitBySample(open, right, random))
            {
                return cut;
            }
            m_leastSample *= open.depth == 0 ? SAMPLE_GROWTH : 1;
        }
        m_search.Begin(open.weights, rows);
        const std::optional<Cut> cut = SearchFeatures(DrawsOf(open), rows, open.mayVary, random);
        if (cut)
        {
            right = Partition(open, *cut);
        }
        return cut;
    }

    /// As Split, by the best cut of m_thinned. Nothing if all rows show that it fitted noise.
    std::optional<Cut> SplitBySample(OpenNode& open, OpenNode& right, RandomStream& random)
    {
        FeatureBits mayVary = open.mayVary; // the other rows may yet vary
        m_search.Begin(m_thinnedWeights, m_thinned.size());
        auto cut = SearchFeatures(m_thinned.data(), m_thinned.size(), mayVary, random);
        if (!cut)
        {
            return std::nullopt;
        }
        const std::vector<float>& values = m_data.features[cut->feature].values;
        cut->lastLeftRank =
            std::upper_bound(values.begin() + cut->lastLeftRank, values.end(), cut->threshold) -
            values.begin() - 1;
        OpenNode left = open;
        right = Partition(left, *cut);
        const double gain = Purity(left.weights) + Purity(right.weights) - Purity(open.weights);
        if (gain < LEAST_KEPT_GAIN * (m_search.Best().score - Purity(m_thinnedWeights)))
        {
            return std::nullopt;
        }
        open = std::move(left);
        return cut;
    }

    /// The most rows that one of a sample may stand for. A rare class would hide between coarser
    /// ones.
    std::size_t MostStride(const OpenNode& open) const
    {
        std::size_t most = 2048; // so that a weight fits its 16 bits
        std::size_t begin = 0;
        for (std::size_t label = 0; label < open.weights.size(); ++label)
        {
            const std::size_t end = m_data.classEnds[label];
            if (open.weights[label] > 0)
            {
                most = std::clamp<std::size_t>((end - begin) / LEAST_THINNED_CLASS, 1, most);
            }
            begin = end;
        }
        return most;
    }

    /// Puts every n-th row of each large class, with n times its weight, and all rows of the other
    /// classes in m_thinned, and returns their number. That is about `size`, or more.
    std::size_t Thin(const OpenNode& open, std::size_t size, RandomStream& random)
    {
        const std::size_t present =
            open.weights.size() - std::count(open.weights.begin(), open.weights.end(), 0);
        const std::size_t perClass = std::max(size / present, LEAST_THINNED_CLASS);
        const std::size_t mostStride = MostStride(open);
        m_thinnedWeights.assign(open.weights.size(), 0);
        m_thinned.clear();
        const DrawnRow* end = DrawsOf(open) + (open.end - open.begin);
        for (const DrawnRow* first = DrawsOf(open); first != end;)
        {
            const uint16_t label = first->target.label;
            const std::size_t rows = std::partition_point(first,
                                                          end,
                                                          [&](const DrawnRow& draw) {
                                                              return draw.target.label == label;
                                                          }) -
                                     first;
            const std::size_t stride = std::clamp<std::size_t>(rows / perClass, 1, mostStride);
            for (std::size_t i = random.Below(stride); i < rows; i += stride)
            {
                const auto weight = static_cast<uint16_t>(first[i].target.weight * stride);
                m_thinned.push_back({first[i].row, {label, weight}});
                m_thinnedWeights[label] += weight;
            }
            first += rows;
        }
        return m_thinned.size();
    }

    /// The best cut of those rows, on which m_search has begun, among the node's drawn features.
    std::optional<Cut> SearchFeatures(const DrawnRow* draws,
                                      std::size_t count,
                                      FeatureBits& mayVary,
                                      RandomStream& random)
    {
        // As in scikit-learn, a constant feature counts as drawn, but drawing goes on until one
        // varies.
        std::optional<uint32_t> best;
        const std::size_t features = m_featureOrder.size();
        bool anyVaries = false;
        for (std::size_t i = 0; i < features && (i < m_rules.maxFeatures || !anyVaries); ++i)
        {
            if (i == m_drawnFeatures)
            {
                ++m_drawnFeatures;
                std::swap(m_featureOrder[i], m_featureOrder[i + random.Below(features - i)]);
            }
            const uint32_t feature = m_featureOrder[i];
            const uint64_t bit = uint64_t{1} << feature % 64;
            if ((mayVary[feature / 64] & bit) == 0)
            {
                continue;
            }
            const RankedRows ranked = RankRows(draws, count, m_data.features[feature]);
            mayVary[feature / 64] ^= ranked.lowest == ranked.highest ? bit : 0;
            anyVaries = anyVaries || ranked.lowest != ranked.highest;
            if (m_search.Improve(ranked))
            {
                best = feature;
                m_rankedRows.swap(m_bestRows);
            }
        }
        return best ? std::optional(PlaceCut(*best, count)) : std::nullopt;
    }

    RankedRows RankRows(const DrawnRow* draws, std::size_t count, const RankedFeature& feature)
    {
        RankedRow* ranked = m_rankedRows.data();
        return std::visit(
            [=](const auto& column) -> RankedRows {
                const auto* ranks = column.data();
                uint32_t lowest = NO_RANK;
                uint32_t highest = 0;
                for (std::size_t i = 0; i < count; ++i)
                {
                    const uint32_t rank = ranks[draws[i].row];
                    ranked[i] = {rank, draws[i].target};
                    lowest = std::min(lowest, rank);
                    highest = std::max(highest, rank);
                }
                return {ranked, count, lowest, highest};
            },
            feature.ranks);
    }

    /// Midway between the nearest values on either side of the best split, among m_bestRows.
    Cut PlaceCut(uint32_t feature, std::size_t count) const
    {
        // Ranks on the wrong side wrap round to large gaps.
        const uint32_t lastLeftRank = m_search.Best().lastLeftRank;
        const RankedRow* ranked = m_bestRows.data();
        const auto [gapBelow, gapAbove] = Vectorised([=] {
            uint32_t below = NO_RANK;
            uint32_t above = NO_RANK;
            for (std::size_t i = 0; i < count; ++i)
            {
                below = std::min(below, lastLeftRank - ranked[i].rank);
                above = std::min(above, ranked[i].rank - (lastLeftRank + 1));
            }
            return std::pair{below, above};
        });
        const std::vector<float>& values = m_data.features[feature].values;
        return {feature,
                Midpoint(values[lastLeftRank - gapBelow], values[lastLeftRank + 1 + gapAbove]),
                lastLeftRank - gapBelow};
    }

    /// Divides the node's rows by the cut. `open` becomes the left child, and the right child is
    /// returned.
    OpenNode Partition(OpenNode& open, Cut cut)
    {
        const DrawnRow* from = DrawsOf(open);
        ++open.depth;
        OpenNode right = open;

        // The left side fills from the front and the right side from the back. Each draw is written
        // to both and kept by one, since a branch here is unpredictable.
        const std::size_t count = open.end - open.begin;
        const std::size_t leftCount = std::visit(
            [=, to = DrawsOf(open)](const auto& column) {
                const auto* ranks = column.data();
                std::size_t left = 0;
                std::size_t done = 0;
                VisitReadAhead(
                    count,
                    [=](std::size_t i) {
                        uint64_t draw = 0; // or the compiler moves it field by field
                        std::memcpy(&draw, &from[i], sizeof(DrawnRow));
                        return std::pair{draw, ranks[from[i].row] <= cut.lastLeftRank};
                    },
                    [&](std::pair<uint64_t, bool> one) {
                        std::memcpy(&to[left], &one.first, sizeof(DrawnRow));
                        std::memcpy(&to[left + count - ++done], &one.first, sizeof(DrawnRow));
                        left += one.second;
                    });
                return left;
            },
            m_data.features[cut.feature].ranks);
        open.end = right.begin = open.begin + leftCount;
        2 * leftCount < count ? Survey(open, right) : Survey(right, open);
        return right;
    }

    /// Finds the weights of two siblings, which have their parent's, from the rows of the smaller.
    void Survey(OpenNode& smaller, OpenNode& larger)
    {
        const DrawnRow* first = DrawsOf(smaller);
        const DrawnRow* end = first + (smaller.end - smaller.begin);
        std::fill(smaller.weights.begin(), smaller.weights.end(), 0);
        for (const DrawnRow* draw = first; draw != end;)
        {
            const uint16_t label = draw->target.label;
            std::size_t weight = 0;
            for (; draw != end && draw->target.label == label; ++draw)
            {
                weight += draw->target.weight;
            }
            smaller.weights[label] = weight;
            larger.weights[label] -= weight;
        }
        for (std::size_t word = 0; word < m_data.words && m_data.words > 1; ++word)
        {
            uint64_t unusual = 0;
            for (const DrawnRow* draw = first; draw != end; ++draw)
            {
                unusual |= m_data.unusual[draw->row * m_data.words + word];
            }
            smaller.mayVary[word] &= unusual;
        }
    }

    const RankedFeatures& m_data;
    GrowthRules m_rules;
    SplitSearch m_search;
    std::vector<uint32_t> m_featureOrder; ///< [features]: those drawn for a split come first
    std::size_t m_drawnFeatures{0};       ///< for the node being split
    std::vector<uint8_t> m_timesDrawn;    ///< [rows]
    /// [even depths, odd depths][rows]: each open node's lie together, and so do each class's in
    /// it.
    std::array<std::vector<DrawnRow>, 2> m_draws;
    std::size_t m_leastSample{0}; ///< the size that the root of this tree needed
    std::vector<DrawnRow> m_thinned;
    std::vector<double> m_thinnedWeights; ///< [classes]
    std::vector<RankedRow> m_rankedRows;  ///< [rows]: as the feature being tried ranks them
    std::vector<RankedRow> m_bestRows;    ///< [rows]: as the best feature so far ranks them
};

} // namespace

std::vector<GrownTree>
GrowTrees(const Samples& samples, const GrowthRules& rules, uint32_t count, uint64_t seed)
{
    const RankedFeatures data(samples);
    std::vector<GrownTree> trees(count);
    const std::size_t mostSize = MOST_SIZE / count;
    Progress progress("Growing trees", count);
    ParallelFor(
        count,
        [&] { return TreeGrower(data, rules); },
        [&](TreeGrower& grower, std::size_t tree) {
            RandomStream random(seed, RandomStream::Use::Tree, tree);
            trees[tree] = grower.Grow(random, mostSize);
            if (trees[tree].Size() > mostSize)
            {
                throw Error(fmt::format("the trees would have more than {} nodes and leaf "
                                        "values in all, which is the limit. Lower {}.",
                                        MOST_SIZE,
                                        count > 1 ? "'trees' or 'max_depth'" : "'max_depth'"));
            }
            progress.Advance();
        });
    return trees;
}

} // namespace ns3::wsn
