// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/trees/tree-grower.h"

#include "ids/numeric/float-math.h"
#include "ids/numeric/parallel-for.h"
#include "ids/numeric/vectorised.h"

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
    struct Cell
    {
        float value;
        uint32_t row;
    };

    std::vector<RankedFeature> features(x.columns);
    ParallelFor(
        x.columns,
        [&] { return std::vector<Cell>(x.rows); },
        [&](std::vector<Cell>& cells, std::size_t column) {
            for (uint32_t row = 0; row < x.rows; ++row)
            {
                cells[row] = {x.Row(row)[column], row};
            }
            boost::sort::pdqsort_branchless(cells.begin(), cells.end(), [](Cell a, Cell b) {
                return a.value < b.value;
            });
            RankedFeature& feature = features[column];
            feature.ranks.resize(x.rows);
            for (const Cell cell : cells)
            {
                if (feature.values.empty() || feature.values.back() != cell.value)
                {
                    feature.values.push_back(cell.value);
                }
                feature.ranks[cell.row] = feature.values.size() - 1;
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
      m_votes(samples.x.rows),
      m_bestVotes(samples.x.rows)
{
}

GrownTree
TreeGrower::Grow(RandomStream& random, std::size_t mostSize)
{
    std::iota(m_featureOrder.begin(), m_featureOrder.end(), 0);
    GrownTree tree{{TreeNode{}}, {0}, {}};
    std::vector<Bud> buds{DrawRows(random)};
    while (!buds.empty() && tree.Size() <= mostSize)
    {
        Bud& bud = buds.back();
        const double cover = std::accumulate(bud.weights.begin(), bud.weights.end(), 0.0);
        tree.covers[bud.node] = cover;
        const auto sole = std::find(bud.weights.begin(), bud.weights.end(), cover);
        if (sole != bud.weights.end())
        {
            tree.nodes[bud.node] = TreeNode::Leaf(bud.node, sole - bud.weights.begin());
            buds.pop_back();
        }
        else if (const auto feature = ChooseFeature(bud, random))
        {
            buds.push_back(Split(bud, *feature, tree));
        }
        else
        {
            tree.nodes[bud.node] = TreeNode::Leaf(bud.node, AddMixedLeaf(tree, bud.weights, cover));
            buds.pop_back();
        }
    }
    return tree;
}

TreeGrower::Bud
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
    Bud root{0,
             0,
             0,
             0,
             std::vector<double>(m_samples.classes),
             std::vector<bool>(m_features.size())};
    for (uint32_t row = 0; row < rows; ++row)
    {
        const Vote vote{static_cast<uint16_t>(m_samples.y[row]), timesDrawn[row]};
        root.weights[vote.label] += vote.weight;
        m_draws[root.end] = {row, vote};
        root.end += vote.weight > 0;
    }
    return root;
}

std::optional<uint32_t>
TreeGrower::ChooseFeature(Bud& bud, RandomStream& random)
{
    std::optional<uint32_t> best;
    const std::size_t rows = bud.end - bud.begin;
    if (bud.depth >= m_rules.maxDepth || rows < m_rules.minSplit || rows / 2 < m_rules.minLeaf)
    {
        return best;
    }
    m_search.Begin(bud.weights, rows);
    // As in scikit-learn, a constant feature counts as drawn, but drawing goes on until one varies.
    const std::size_t features = m_features.size();
    bool anyVaries = false;
    for (std::size_t i = 0; i < features && (i < m_rules.maxFeatures || !anyVaries); ++i)
    {
        std::swap(m_featureOrder[i], m_featureOrder[i + random.Below(features - i)]);
        const uint32_t feature = m_featureOrder[i];
        if (bud.constant[feature])
        {
            continue;
        }
        const RankedVotes votes = RankVotes(bud, m_features[feature]);
        bud.constant[feature] = votes.lowest == votes.highest;
        anyVaries = anyVaries || !bud.constant[feature];
        if (m_search.Improve(votes))
        {
            best = feature;
            m_votes.swap(m_bestVotes);
        }
    }
    return best;
}

RankedVotes
TreeGrower::RankVotes(const Bud& bud, const RankedFeature& feature)
{
    const std::size_t count = bud.end - bud.begin;
    const Draw* draws = &m_draws[bud.begin];
    const uint32_t* ranks = feature.ranks.data();
    RankedVote* votes = m_votes.data();
    return Vectorised([=]() -> RankedVotes {
        uint32_t lowest = NO_RANK;
        uint32_t highest = 0;
        for (std::size_t i = 0; i < count; ++i)
        {
            const uint32_t rank = ranks[draws[i].row];
            votes[i] = {rank, draws[i].vote};
            lowest = std::min(lowest, rank);
            highest = std::max(highest, rank);
        }
        return {votes, count, lowest, highest};
    });
}

TreeGrower::Bud
TreeGrower::Split(Bud& bud, uint32_t feature, GrownTree& tree)
{
    const SplitSearch::Split& split = m_search.Best();
    const uint32_t lastLeftRank = split.lastLeftRank;
    const std::size_t count = bud.end - bud.begin;
    const RankedVote* votes = m_bestVotes.data();
    Draw* draws = &m_draws[bud.begin];
    Draw* rightDraws = m_rightDraws.data();

    // Each draw is written to both sides and kept by one, since a branch here is unpredictable.
    std::size_t leftCount = 0;
    for (std::size_t i = 0; i < count; ++i)
    {
        const Draw draw = draws[i];
        draws[leftCount] = draw;
        rightDraws[i - leftCount] = draw;
        leftCount += votes[i].rank <= lastLeftRank;
    }
    std::copy_n(rightDraws, count - leftCount, draws + leftCount);

    // The nearest ranks on either side. Those on the wrong side wrap round to large gaps.
    const auto [gapBelow, gapAbove] = Vectorised([=] {
        uint32_t below = NO_RANK;
        uint32_t above = NO_RANK;
        for (std::size_t i = 0; i < count; ++i)
        {
            below = std::min(below, lastLeftRank - votes[i].rank);
            above = std::min(above, votes[i].rank - (lastLeftRank + 1));
        }
        return std::pair{below, above};
    });
    const std::vector<float>& values = m_features[feature].values;
    const float threshold =
        Midpoint(values[lastLeftRank - gapBelow], values[lastLeftRank + 1 + gapAbove]);

    const auto leftNode = static_cast<uint32_t>(tree.nodes.size());
    tree.nodes[bud.node] = {feature, threshold, leftNode};
    tree.nodes.resize(leftNode + 2);
    tree.covers.resize(leftNode + 2);

    ++bud.depth;
    Bud right = bud;
    bud.node = leftNode;
    right.node = leftNode + 1;
    bud.end = right.begin = bud.begin + leftCount;
    bud.weights = split.leftWeights;
    for (std::size_t label = 0; label < bud.weights.size(); ++label)
    {
        right.weights[label] -= bud.weights[label];
    }
    return right;
}

} // namespace ns3::wsn
