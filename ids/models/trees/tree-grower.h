// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TREE_GROWER_H
#define WSN_TREE_GROWER_H

#include "ids/models/trees/split-search.h"

#include "ns3/wsn-tree-ensemble.h"

namespace ns3::wsn
{

/// The settings of a tree. A row counts once towards the least sizes, however often the bootstrap
/// drew it.
struct GrowthRules
{
    bool bootstrap;
    uint32_t maxDepth;
    uint32_t minSplit;    ///< the least rows in a node that splits
    uint32_t minLeaf;     ///< the least rows in a leaf
    uint32_t maxFeatures; ///< how many are drawn for each split
    /// A node of twice as many rows seeks its split among a sample of this size.
    uint32_t splitRows{UINT32_MAX};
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

/// Grows `count` trees, on all threads. Throws if they would be too large.
std::vector<GrownTree> GrowTrees(const Samples& samples,
                                 const GrowthRules& rules,
                                 uint32_t count,
                                 uint64_t seed);

} // namespace ns3::wsn

#endif // WSN_TREE_GROWER_H
