// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ENSEMBLE_BUILDER_H
#define WSN_ENSEMBLE_BUILDER_H

#include "ns3/wsn-tree-ensemble.h"

#include <algorithm>

namespace ns3::wsn
{

/// A node of a library's tree. `Handle` is whatever names a node there.
template <typename Handle>
struct LibraryNode
{
    bool isLeaf;
    double cover;
    float value; ///< a leaf's addition to the margin, or a split's threshold as TreeNode has it
    uint32_t feature{0};
    Handle left{};
    Handle right{};
};

/// One with no trees yet. Two classes share one margin, as in both libraries.
inline TreeEnsemble
EmptyBoostedEnsemble(const Samples& samples)
{
    const bool binary = samples.classes == 2;
    TreeEnsemble ensemble;
    ensemble.features = samples.x.columns;
    ensemble.link = binary ? TreeEnsemble::Link::Sigmoid : TreeEnsemble::Link::Softmax;
    ensemble.baseMargins.resize(binary ? 1 : samples.classes);
    ensemble.leafValues = Matrix(0, 1);
    return ensemble;
}

/// Adds the next tree; they take the margins in turn. `describe(handle)` gives a LibraryNode.
template <typename Handle, typename Describe>
void
AppendTree(TreeEnsemble& ensemble, Handle root, const Describe& describe)
{
    // A tree that is one leaf may report that no row reached it, and a cover must be positive.
    constexpr double LEAST_COVER = std::numeric_limits<float>::min();

    const auto first = static_cast<uint32_t>(ensemble.nodes.size());
    ensemble.trees.push_back(
        {first, static_cast<uint32_t>(ensemble.trees.size() % ensemble.baseMargins.size())});
    std::vector<Handle> queue{root};
    for (uint32_t i = 0; i < queue.size(); ++i)
    {
        const LibraryNode<Handle> node = describe(queue[i]);
        ensemble.covers.push_back(std::max(node.cover, LEAST_COVER));
        if (node.isLeaf)
        {
            ensemble.nodes.push_back(TreeNode::Leaf(first + i, ensemble.leafValues.rows++));
            ensemble.leafValues.values.push_back(node.value);
        }
        else
        {
            const auto left = static_cast<uint32_t>(first + queue.size());
            ensemble.nodes.push_back({node.feature, node.value, left});
            queue.insert(queue.end(), {node.left, node.right});
        }
    }
}

} // namespace ns3::wsn

#endif // WSN_ENSEMBLE_BUILDER_H
