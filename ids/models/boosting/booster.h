// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_BOOSTER_H
#define WSN_BOOSTER_H

#include "ns3/wsn-tree-ensemble.h"

#include <algorithm>

namespace ns3::wsn
{

/// The settings that both libraries have.
struct BoostingRules
{
    uint32_t rounds;
    double learningRate;
    uint32_t maxDepth; ///< 0 for no limit, in both libraries
    double rowShare;
    double columnShare;
    double lambda; ///< the L2 penalty on leaf values
};

/// The threads worth using on those inputs. The libraries' threads meet at every node, which on
/// few values costs more than it gains, and far more on a busy machine.
int BoostingThreads(const Matrix& x);

/// A classifier that a boosting library trains. Its trees are then copied into a TreeEnsemble.
class Booster : public TreeClassifier
{
  public:
    struct Outcome
    {
        TreeEnsemble ensemble;
        /// [probes][margins]: the library's own probabilities; of two classes, the second's alone.
        std::vector<float> libraryProbabilities;

        /// The largest difference between the library's probabilities and the ensemble's.
        double Disagreement(const Matrix& probes) const;
    };

    void Fit(const Samples& samples, uint64_t seed, Notes& notes) final;

    /// Has the library train on the samples, which have two or more classes, and then predict the
    /// `probes` [at least one row][features], by which the copy of its trees is checked.
    virtual Outcome Boost(const Samples& samples, uint32_t seed, const Matrix& probes) const = 0;

  protected:
    /// Reads the settings that both libraries have. Each has its own default rate and depth.
    Booster(ParamReader& params, double defaultRate, uint32_t defaultDepth);

    /// How many leaves a tree may have: no more than its share of `leavesInAll`, and no more than
    /// its histograms have memory for. Throws if there are too many rows or trees.
    std::size_t MostLeavesPerTree(const Samples& samples, std::size_t leavesInAll) const;

    const BoostingRules m_rules;

  private:
    std::string m_name;
};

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

/// An ensemble with the link and the margins for these samples, and no trees yet.
TreeEnsemble EmptyBoostedEnsemble(const Samples& samples);

/// Copies a library's next tree, breadth first. The trees take the margins in turn.
/// `describe(handle)` gives a LibraryNode.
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

#endif // WSN_BOOSTER_H
