// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/trees/tree-grower.h"

#include "ids/numeric/float-math.h"
#include "ids/numeric/vectorised.h"
#include "support/parallel-for.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <limits>
#include <numeric>

namespace ns3::wsn
{
namespace
{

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

} // namespace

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

TreeGrower::TreeGrower(const Samples& samples,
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

GrownTree
TreeGrower::Grow(RandomStream& random, std::size_t mostSize)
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

TreeGrower::OpenNode
TreeGrower::DrawRows(RandomStream& random)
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

std::optional<uint32_t>
TreeGrower::ChooseFeature(OpenNode& open, RandomStream& random)
{
    std::optional<uint32_t> best;
    const std::size_t rows = open.end - open.begin;
    if (open.depth >= m_rules.maxDepth || rows < m_rules.minSplit || rows / 2 < m_rules.minLeaf)
    {
        return best;
    }
    m_search.Begin(open.weights, rows);
    // As in scikit-learn, a constant feature counts as drawn, but drawing goes on until one varies.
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

RankedRows
TreeGrower::RankRows(const OpenNode& open, const RankedFeature& feature)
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

TreeGrower::OpenNode
TreeGrower::Partition(OpenNode& open, uint32_t feature, GrownTree& tree)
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

} // namespace ns3::wsn
