// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-tree-ensemble.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3::wsn
{
namespace
{

/// The limit on a leaf value. It is far beyond what boosting gives, yet the sum over any number of
/// trees fits a float.
constexpr double LARGEST_VALUE = 1e25;
/// A child's cover is at most its parent's, except for a library's rounding.
constexpr double LARGEST_COVER_SHARE = 1.0001;

template <typename T>
bool
AllWithinLimit(const std::vector<T>& values)
{
    return std::all_of(values.begin(), values.end(), [](double value) {
        return std::abs(value) <= LARGEST_VALUE;
    });
}

/// Whether the mean of any leaves is a set of probabilities.
bool
HoldsShares(const TreeEnsemble& ensemble)
{
    const Matrix& values = ensemble.leafValues;
    if (ensemble.baseMargins != std::vector<double>(values.columns, 0.0))
    {
        return false;
    }
    for (std::size_t row = 0; row < values.rows; ++row)
    {
        if (*std::min_element(values.Row(row), values.Row(row + 1)) < 0 ||
            std::abs(std::accumulate(values.Row(row), values.Row(row + 1), 0.0) - 1) > 1e-6)
        {
            return false;
        }
    }
    return true;
}

std::string
FindValueFault(const TreeEnsemble& ensemble)
{
    const Matrix& values = ensemble.leafValues;
    if (values.values.empty() || values.values.size() != values.rows * values.columns)
    {
        return "the leaf values do not fill whole rows";
    }
    if (!AllWithinLimit(values.values) || !AllWithinLimit(ensemble.baseMargins))
    {
        return "a leaf value or base margin is too large, or not finite";
    }
    if (ensemble.link == TreeEnsemble::Link::Sigmoid && ensemble.baseMargins.size() != 1)
    {
        return "the sigmoid link takes one margin";
    }
    if (ensemble.link == TreeEnsemble::Link::Mean && !HoldsShares(ensemble))
    {
        return "the leaves do not hold shares of the classes";
    }
    return {};
}

/// Checks that the nodes from `root` to before `end` form one tree.
std::string
FindNodeFault(const TreeEnsemble& ensemble, std::size_t root, std::size_t end)
{
    std::vector<std::size_t> parents(end - root);
    for (std::size_t i = root; i < end; ++i)
    {
        const TreeNode& node = ensemble.nodes[i];
        if (i != root && parents[i - root] != 1)
        {
            return fmt::format("node {} has {} parents", i, parents[i - root]);
        }
        if (!std::isfinite(ensemble.covers[i]) || ensemble.covers[i] <= 0)
        {
            return fmt::format("node {} has a cover that is not a positive number", i);
        }
        if (node.feature >= ensemble.features)
        {
            return fmt::format("node {} tests a feature that the model lacks", i);
        }
        if (node.IsLeaf())
        {
            if (node.left != i || node.values >= ensemble.leafValues.rows)
            {
                return fmt::format("node {} is a leaf with children or without values", i);
            }
            continue;
        }
        if (!std::isfinite(node.threshold))
        {
            return fmt::format("node {} has a threshold that is not finite", i);
        }
        if (node.left <= i || node.left >= end - 1)
        {
            return fmt::format("node {} has children that do not follow it in its tree", i);
        }
        if (std::max(ensemble.covers[node.left], ensemble.covers[node.left + 1]) >
            LARGEST_COVER_SHARE * ensemble.covers[i])
        {
            return fmt::format("node {} has a smaller cover than its child", i);
        }
        ++parents[node.left - root];
        ++parents[node.left + 1 - root];
    }
    return {};
}

} // namespace

std::string
TreeEnsemble::FindFault() const
{
    if (trees.empty() || trees[0].root != 0)
    {
        return "no tree starts at the first node";
    }
    if (covers.size() != nodes.size())
    {
        return "the nodes and their covers differ in number";
    }
    std::string fault = FindValueFault(*this);
    for (std::size_t i = 0; i < trees.size() && fault.empty(); ++i)
    {
        const std::size_t end = EndOfTree(i);
        if (trees[i].root >= end || end > nodes.size())
        {
            return fmt::format("tree {} has no nodes of its own", i);
        }
        if (trees[i].firstMargin + leafValues.columns > baseMargins.size())
        {
            return fmt::format("tree {} adds to a margin that the model lacks", i);
        }
        fault = FindNodeFault(*this, trees[i].root, end);
    }
    return fault;
}

} // namespace ns3::wsn
