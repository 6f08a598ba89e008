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

/// [columns]: each column of `x`, ranked.
std::vector<RankedFeature> RankFeatures(const Matrix& x);

/// The settings of a tree. A row counts once towards the least sizes, however often the bootstrap
/// drew it.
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
    /// A pure leaf's `values` is its class. A mixed leaf's is the number of classes plus its row of
    /// `mixedLeaves`.
    std::vector<TreeNode> nodes;
    std::vector<double> covers;     ///< [nodes]
    std::vector<float> mixedLeaves; ///< [leaves with several classes][classes]: their shares

    std::size_t Size() const
    {
        return nodes.size() + mixedLeaves.size();
    }
};

/// Grows CART trees (Breiman et al. 1984), one after another. It reuses its buffers, so each thread
/// needs its own.
class TreeGrower
{
  public:
    TreeGrower(const Samples& samples,
               const std::vector<RankedFeature>& features,
               const GrowthRules& rules);

    /// It stops, with the tree unfinished, as soon as its size passes `mostSize`.
    GrownTree Grow(RandomStream& random, std::size_t mostSize);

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
    OpenNode DrawRows(RandomStream& random);
    /// The feature of the node's best split, or none if it must be a leaf. Leaves the node's rows,
    /// as that feature ranks them, in m_bestRows.
    std::optional<uint32_t> ChooseFeature(OpenNode& open, RandomStream& random);
    RankedRows RankRows(const OpenNode& open, const RankedFeature& feature);
    /// Divides the node's rows by the best split. `open` becomes the left child, and the right
    /// child is returned.
    OpenNode Partition(OpenNode& open, uint32_t feature, GrownTree& tree);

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

} // namespace ns3::wsn

#endif // WSN_TREE_GROWER_H
