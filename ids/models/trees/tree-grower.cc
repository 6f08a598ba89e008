// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/trees/tree-grower.h"

#include "ids/numeric/float-math.h"
#include "ids/numeric/random-stream.h"
#include "ids/numeric/vectorised.h"
#include "support/parallel-for.h"
#include "support/progress.h"

#include <boost/sort/pdqsort/pdqsort.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>

namespace ns3::wsn
{
namespace
{

/// The limit on the nodes and leaf values of all trees. Each tree may have an equal share. A tree's
/// size cannot be told in advance, so the fit stops when a tree outgrows its share.
constexpr std::size_t MOST_SIZE = 400'000'000;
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

/// A column as ranks among its distinct values. A split needs only their order.
struct RankedFeature
{
    std::vector<uint32_t> ranks; ///< [rows], into `values`
    std::vector<float> values;   ///< distinct, ascending
};

/// [columns]: each column of `x`, ranked.
std::vector<RankedFeature>
RankFeatures(const Matrix& x)
{
    struct RowValue
    {
        float value;
        uint32_t row;
    };

    std::vector<RankedFeature> features(x.columns);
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
            RankedFeature& feature = features[column];
            feature.ranks.resize(x.rows);
            for (const RowValue item : sorted)
            {
                if (feature.values.empty() || feature.values.back() != item.value)
                {
                    feature.values.push_back(item.value);
                }
                feature.ranks[item.row] = feature.values.size() - 1;
            }
        });
    return features;
}

/// Grows CART trees (Breiman et al. 1984), one after another. It reuses its buffers, so each thread
/// needs its own.
class TreeGrower
{
  public:
    TreeGrower(const Samples& samples,
               const std::vector<RankedFeature>& features,
               const GrowthRules& rules)
        : m_samples(samples),
          m_features(features),
          m_rules(rules),
          m_search(rules.minLeaf),
          m_featureOrder(features.size()),
          m_draws(samples.x.rows),
          m_rightDraws(samples.x.rows),
          m_rankedRows(samples.x.rows),
          m_bestRows(samples.x.rows)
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
            const auto pureClass = std::find(open.weights.begin(), open.weights.end(), cover);
            if (pureClass != open.weights.end())
            {
                tree.nodes[open.node] = TreeNode::Leaf(open.node, pureClass - open.weights.begin());
                stack.pop_back();
            }
            else if (const auto feature = ChooseFeature(open, random))
            {
                stack.push_back(Partition(open, *feature, tree));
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
        std::vector<bool> constant;  ///< [features]: known to have one value here
    };

    /// The root, with the bootstrap sample or with all rows.
    OpenNode DrawRows(RandomStream& random)
    {
        const std::size_t rows = m_samples.x.rows;
        std::vector<uint16_t> timesDrawn(rows, m_rules.bootstrap ? 0 : 1);
        Vectorised([&] {
            for (std::size_t i = 0; m_rules.bootstrap && i < rows; ++i)
            {
                ++timesDrawn[random.Below(rows)];
            }
        });
        OpenNode root{0,
                      0,
                      0,
                      0,
                      std::vector<double>(m_samples.classes),
                      std::vector<bool>(m_features.size())};
        for (uint32_t row = 0; row < rows; ++row)
        {
            const WeightedLabel target{static_cast<uint16_t>(m_samples.y[row]), timesDrawn[row]};
            root.weights[target.label] += target.weight;
            m_draws[root.end] = {row, target};
            root.end += target.weight > 0;
        }
        return root;
    }

    /// The feature of the node's best split, or none if it must be a leaf. Leaves the node's rows,
    /// as that feature ranks them, in m_bestRows.
    std::optional<uint32_t> ChooseFeature(OpenNode& open, RandomStream& random)
    {
        std::optional<uint32_t> best;
        const std::size_t rows = open.end - open.begin;
        if (open.depth >= m_rules.maxDepth || rows < m_rules.minSplit || rows / 2 < m_rules.minLeaf)
        {
            return best;
        }
        m_search.Begin(open.weights, rows);
        // As in scikit-learn, a constant feature counts as drawn, but drawing goes on until one
        // varies.
        const std::size_t features = m_features.size();
        bool anyVaries = false;
        for (std::size_t i = 0; i < features && (i < m_rules.maxFeatures || !anyVaries); ++i)
        {
            std::swap(m_featureOrder[i], m_featureOrder[i + random.Below(features - i)]);
            const uint32_t feature = m_featureOrder[i];
            if (open.constant[feature])
            {
                continue;
            }
            const RankedRows ranked = RankRows(open, m_features[feature]);
            open.constant[feature] = ranked.lowest == ranked.highest;
            anyVaries = anyVaries || !open.constant[feature];
            if (m_search.Improve(ranked))
            {
                best = feature;
                m_rankedRows.swap(m_bestRows);
            }
        }
        return best;
    }

    RankedRows RankRows(const OpenNode& open, const RankedFeature& feature)
    {
        const std::size_t count = open.end - open.begin;
        const DrawnRow* draws = &m_draws[open.begin];
        const uint32_t* ranks = feature.ranks.data();
        RankedRow* ranked = m_rankedRows.data();
        return Vectorised([=]() -> RankedRows {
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
        });
    }

    /// Divides the node's rows by the best split. `open` becomes the left child, and the right
    /// child is returned.
    OpenNode Partition(OpenNode& open, uint32_t feature, GrownTree& tree)
    {
        const SplitSearch::Split& split = m_search.Best();
        const uint32_t lastLeftRank = split.lastLeftRank;
        const std::size_t count = open.end - open.begin;
        const RankedRow* ranked = m_bestRows.data();
        DrawnRow* draws = &m_draws[open.begin];
        DrawnRow* rightDraws = m_rightDraws.data();

        // Each draw is written to both sides and kept by one, since a branch here is unpredictable.
        std::size_t leftCount = 0;
        for (std::size_t i = 0; i < count; ++i)
        {
            const DrawnRow draw = draws[i];
            draws[leftCount] = draw;
            rightDraws[i - leftCount] = draw;
            leftCount += ranked[i].rank <= lastLeftRank;
        }
        std::copy_n(rightDraws, count - leftCount, draws + leftCount);

        // The nearest ranks on either side. Those on the wrong side wrap round to large gaps.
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
        const std::vector<float>& values = m_features[feature].values;
        const float threshold =
            Midpoint(values[lastLeftRank - gapBelow], values[lastLeftRank + 1 + gapAbove]);

        const auto leftNode = static_cast<uint32_t>(tree.nodes.size());
        tree.nodes[open.node] = {feature, threshold, leftNode};
        tree.nodes.resize(leftNode + 2);
        tree.covers.resize(leftNode + 2);

        ++open.depth;
        OpenNode right = open;
        open.node = leftNode;
        right.node = leftNode + 1;
        open.end = right.begin = open.begin + leftCount;
        open.weights = split.leftWeights;
        for (std::size_t label = 0; label < open.weights.size(); ++label)
        {
            right.weights[label] -= open.weights[label];
        }
        return right;
    }

    const Samples& m_samples;
    const std::vector<RankedFeature>& m_features;
    GrowthRules m_rules;
    SplitSearch m_search;
    std::vector<uint32_t> m_featureOrder; ///< [features]: those drawn for a split come first
    /// [rows]: each open node's lie together, in ascending order of row.
    std::vector<DrawnRow> m_draws;
    std::vector<DrawnRow> m_rightDraws;  ///< [rows]: scratch for Partition
    std::vector<RankedRow> m_rankedRows; ///< [rows]: as the feature being tried ranks them
    std::vector<RankedRow> m_bestRows;   ///< [rows]: as the best feature so far ranks them
};

} // namespace

std::vector<GrownTree>
GrowTrees(const Samples& samples, const GrowthRules& rules, uint32_t count, uint64_t seed)
{
    const std::vector<RankedFeature> features = RankFeatures(samples.x);
    std::vector<GrownTree> trees(count);
    const std::size_t mostSize = MOST_SIZE / count;
    Progress progress("Growing trees", count);
    ParallelFor(
        count,
        [&] { return TreeGrower(samples, features, rules); },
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
