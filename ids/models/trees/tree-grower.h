// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TREE_GROWER_H
#define WSN_TREE_GROWER_H

#include "ids/models/trees/split-search.h"
#include "ids/numeric/random-stream.h"

#include "ns3/wsn-tree-ensemble.h"

namespace ns3::wsn
{

/// A column as ranks among its distinct values. A split needs only their order.
struct RankedFeature
{
    std::vector<uint32_t> ranks; ///< [rows], into `values`
    std::vector<float> values;   ///< distinct, ascending
};

/// [columns]
std::vector<RankedFeature> RankFeatures(const Matrix& x);

/// Rows are counted once each, however often the bootstrap drew them.
struct GrowthRules
{
    bool bootstrap;
    uint32_t maxDepth;
    uint32_t minSplit;    ///< the least rows in a node that splits
    uint32_t minLeaf;     ///< the least rows in a leaf
    uint32_t maxFeatures; ///< how many are drawn for each split
};

/// One tree, its nodes numbered from 0.
struct GrownTree
{
    std::vector<TreeNode> nodes; ///< a leaf's `values`: its one class, or classes + its row below
    std::vector<double> covers;
    std::vector<float> mixedLeaves; ///< [leaves with several classes][classes]: their shares

    std::size_t Size() const
    {
        return nodes.size() + mixedLeaves.size();
    }
};

/// Grows CART trees (Breiman et al. 1984), one after another, in memory that it keeps.
class TreeGrower
{
  public:
    TreeGrower(const Samples& samples,
               const std::vector<RankedFeature>& features,
               const GrowthRules& rules);

    /// It stops, with the tree unfinished, as soon as its size passes `mostSize`.
    GrownTree Grow(RandomStream& random, std::size_t mostSize);

  private:
    struct Draw
    {
        uint32_t row;
        Vote vote;
    };

    /// A node that is not yet a split or a leaf.
    struct Bud
    {
        uint32_t node;
        uint32_t depth;
        std::size_t begin; ///< in m_draws
        std::size_t end;
        std::vector<double> weights; ///< [classes]
        std::vector<bool> constant;  ///< [features]: known to have one value here
    };

    Bud DrawRows(RandomStream& random);
    /// The feature of the best split, whose votes it leaves in m_bestVotes; none for a leaf.
    std::optional<uint32_t> ChooseFeature(Bud& bud, RandomStream& random);
    RankedVotes RankVotes(const Bud& bud, const RankedFeature& feature);
    /// Parts the rows by the best split. `bud` becomes the left child, and the right is returned.
    Bud Split(Bud& bud, uint32_t feature, GrownTree& tree);

    const Samples& m_samples;
    const std::vector<RankedFeature>& m_features;
    GrowthRules m_rules;
    SplitSearch m_search;
    std::vector<uint32_t> m_featureOrder;
    std::vector<Draw> m_draws; ///< each bud's together, in ascending order of row
    std::vector<Draw> m_rightDraws;
    std::vector<RankedVote> m_votes;
    std::vector<RankedVote> m_bestVotes;
};

} // namespace ns3::wsn

#endif // WSN_TREE_GROWER_H
