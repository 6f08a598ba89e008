// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/export/compact-model.h"

#include <algorithm>
#include <cstring>

namespace ns3::wsn
{
namespace
{

constexpr uint64_t SIGN_BIT = uint64_t{1} << 63;

/// Numbers the doubles in ascending order.
uint64_t
ToOrdinal(double value)
{
    uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return (bits & SIGN_BIT) != 0 ? ~bits : bits | SIGN_BIT;
}

double
FromOrdinal(uint64_t ordinal)
{
    const uint64_t bits = (ordinal & SIGN_BIT) != 0 ? ordinal ^ SIGN_BIT : ~ordinal;
    double value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
}

/// The largest raw value that `threshold` sends left, found by bisection. None if every value goes
/// right.
std::optional<double>
FindCut(const RawInput& input, float threshold)
{
    if (input.Encode(input.least) > threshold)
    {
        return std::nullopt;
    }
    uint64_t left = ToOrdinal(input.least);
    uint64_t right = ToOrdinal(input.most) + 1;
    while (right > left + 1)
    {
        const uint64_t middle = left + (right - left) / 2;
        (input.Encode(FromOrdinal(middle)) > threshold ? right : left) = middle;
    }
    return FromOrdinal(left);
}

/// Collects the trees' splits and distinct leaves, and leaves out each split that cannot change the
/// result.
class TreePruner
{
  public:
    struct Node
    {
        bool isLeaf;
        uint32_t index;
    };

    /// A split on a raw value: the row goes left if its input is at most `cut`.
    struct RawSplit
    {
        uint32_t source;
        double cut;
        Node left;
        Node right;
    };

    TreePruner(const std::vector<RawInput>& sources, const TreeEnsemble& ensemble, bool onlyTree)
        : leaves(0, ensemble.leafValues.columns),
          m_sources(sources),
          m_ensemble(ensemble),
          m_bestClassOnly(onlyTree && ensemble.link == TreeEnsemble::Link::Mean)
    {
    }

    /// Returns the tree's root.
    Node AddTree(std::size_t tree)
    {
        const std::size_t root = m_ensemble.trees[tree].root;
        std::vector<Node> added(m_ensemble.EndOfTree(tree) - root);
        // Backwards, so that children come before their parent.
        for (std::size_t i = added.size(); i-- > 0;)
        {
            const TreeNode& node = m_ensemble.nodes[root + i];
            added[i] = node.IsLeaf()
                           ? AddLeaf(node)
                           : AddSplit(node, added[node.left - root], added[node.left + 1 - root]);
        }
        return added.front();
    }

    std::vector<RawSplit> splits;
    Matrix leaves; ///< [distinct leaves][values per leaf]

  private:
    Node AddLeaf(const TreeNode& node)
    {
        const Matrix& all = m_ensemble.leafValues;
        std::vector<float> values(all.Row(node.values), all.Row(node.values + 1));
        if (m_bestClassOnly)
        {
            const auto best = std::max_element(values.begin(), values.end());
            std::fill(values.begin(), values.end(), 0.0F);
            *best = 1;
        }
        const auto [known, isNew] = m_rows.emplace(values, leaves.rows);
        if (isNew)
        {
            leaves.values.insert(leaves.values.end(), values.begin(), values.end());
            ++leaves.rows;
        }
        return {true, known->second};
    }

    Node AddSplit(const TreeNode& node, Node left, Node right)
    {
        if (left.isLeaf && right.isLeaf && left.index == right.index)
        {
            return left;
        }
        const auto [known, isNew] = m_cuts.try_emplace({node.feature, node.threshold});
        std::optional<double>& cut = known->second;
        if (isNew)
        {
            cut = FindCut(m_sources[node.feature], node.threshold);
        }
        if (!cut)
        {
            return right;
        }
        splits.push_back({node.feature, *cut, left, right});
        return {false, static_cast<uint32_t>(splits.size() - 1)};
    }

    const std::vector<RawInput>& m_sources;
    const TreeEnsemble& m_ensemble;
    /// A single tree's leaf needs to hold only its best class, which makes most leaves equal.
    bool m_bestClassOnly;
    std::map<std::pair<uint32_t, float>, std::optional<double>> m_cuts; ///< by input and threshold
    std::map<std::vector<float>, uint32_t> m_rows; ///< of `leaves`, by their values
};

} // namespace

CompactModel::CompactModel(const Encoder& encoder,
                           const TreeEnsemble& ensemble,
                           std::size_t treeCount)
    : baseMargins(ensemble.baseMargins)
{
    const std::vector<RawInput> sources = RawInput::ListOf(encoder);
    TreePruner pruner(sources, ensemble, treeCount == 1);
    std::vector<TreePruner::Node> roots;
    for (std::size_t tree = 0; tree < treeCount; ++tree)
    {
        roots.push_back(pruner.AddTree(tree));
    }
    leaves = std::move(pruner.leaves);
    std::vector<TreePruner::RawSplit>& kept = pruner.splits;
    if (kept.empty())
    {
        // C allows no empty table, so there is one split that no tree leads to.
        kept.push_back({0, 0, roots.front(), roots.front()});
    }

    std::map<uint32_t, std::map<double, uint32_t>> placesOfCuts; // by source
    for (const TreePruner::RawSplit& split : kept)
    {
        placesOfCuts[split.source].emplace(split.cut, 0);
    }
    std::vector<uint32_t> inputOfSource(sources.size());
    for (auto& [source, places] : placesOfCuts)
    {
        for (auto& [cut, place] : places)
        {
            place = static_cast<uint32_t>(cuts.size());
            cuts.push_back(cut);
        }
        inputOfSource[source] = static_cast<uint32_t>(inputs.size());
        inputs.push_back(sources[source]);
        firstCuts.push_back(static_cast<uint32_t>(cuts.size()));
    }

    const auto number = [&](TreePruner::Node node) {
        return static_cast<uint32_t>(node.index + (node.isLeaf ? kept.size() : 0));
    };
    for (const TreePruner::RawSplit& split : kept)
    {
        splits.push_back({inputOfSource[split.source],
                          placesOfCuts[split.source][split.cut],
                          number(split.left),
                          number(split.right)});
    }
    // The one margin of the sigmoid link competes with a margin of 0 for the first class.
    const uint32_t zeroMargins = ensemble.link == TreeEnsemble::Link::Sigmoid ? 1 : 0;
    baseMargins.insert(baseMargins.begin(), zeroMargins, 0.0);
    for (std::size_t tree = 0; tree < treeCount; ++tree)
    {
        trees.push_back({number(roots[tree]), ensemble.trees[tree].firstMargin + zeroMargins});
    }
}

} // namespace ns3::wsn
