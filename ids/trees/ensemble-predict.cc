// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/parallel-for.h"

#include "ns3/wsn-tree-ensemble.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace ns3::wsn
{
namespace
{

/// How many walks, each of one row down one tree, advance together.
constexpr std::size_t WALKS = 512;

/**
 * Takes each of `rows` rows down each of `treeCount` trees; `leaves` is [trees][rows]. All walks go
 * one level at a time and without a branch, so their loads overlap and no turn is mispredicted.
 */
void
FindLeaves(const TreeEnsemble& ensemble,
           const Tree* trees,
           std::size_t treeCount,
           const float* x,
           std::size_t rows,
           uint32_t* leaves)
{
    struct Walk
    {
        uint32_t place; ///< in `leaves`
        uint32_t rowStart;
    };

    const TreeNode* nodes = ensemble.nodes.data();
    std::array<Walk, WALKS> walks;
    std::size_t active = 0;
    uint32_t place = 0;
    for (const Tree* tree = trees; tree != trees + treeCount; ++tree)
    {
        for (std::size_t row = 0; row < rows; ++row, ++place)
        {
            leaves[place] = tree->root;
            walks[active] = {place, static_cast<uint32_t>(row * ensemble.features)};
            active += !nodes[tree->root].IsLeaf();
        }
    }
    while (active > 0)
    {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < active; ++i)
        {
            const Walk walk = walks[i];
            const TreeNode& node = nodes[leaves[walk.place]];
            const uint32_t child = node.next + (x[walk.rowStart + node.feature] > node.threshold);
            leaves[walk.place] = child;
            walks[kept] = walk;
            kept += !nodes[child].IsLeaf();
        }
        active = kept;
    }
}

/// [rows][margins], for at most WALKS rows. Every row sums its trees in their order.
std::vector<double>
SumMargins(const TreeEnsemble& ensemble, const float* x, std::size_t rows)
{
    const std::size_t marginCount = ensemble.baseMargins.size();
    std::vector<double> margins;
    margins.reserve(rows * marginCount);
    for (std::size_t row = 0; row < rows; ++row)
    {
        margins.insert(margins.end(), ensemble.baseMargins.begin(), ensemble.baseMargins.end());
    }

    std::array<uint32_t, WALKS> leaves;
    const std::size_t together = WALKS / rows;
    for (std::size_t first = 0; first < ensemble.trees.size(); first += together)
    {
        const Tree* trees = &ensemble.trees[first];
        const std::size_t treeCount = std::min(together, ensemble.trees.size() - first);
        FindLeaves(ensemble, trees, treeCount, x, rows, leaves.data());
        for (std::size_t tree = 0; tree < treeCount; ++tree)
        {
            for (std::size_t row = 0; row < rows; ++row)
            {
                const TreeNode& leaf = ensemble.nodes[leaves[tree * rows + row]];
                const float* values = ensemble.leafValues.Row(leaf.next);
                double* sums = &margins[row * marginCount + trees[tree].firstMargin];
                for (std::size_t i = 0; i < ensemble.leafValues.columns; ++i)
                {
                    sums[i] += values[i];
                }
            }
        }
    }
    return margins;
}

/// One row's probabilities from its margins, which it overwrites.
void
ApplyLink(const TreeEnsemble& ensemble, double* margins, float* probabilities)
{
    double* end = margins + ensemble.baseMargins.size();
    double divisor = 0;
    switch (ensemble.link)
    {
    case TreeEnsemble::Link::Sigmoid:
        probabilities[0] = static_cast<float>(1 / (1 + std::exp(*margins)));
        probabilities[1] = static_cast<float>(1 / (1 + std::exp(-*margins)));
        return;
    case TreeEnsemble::Link::Mean:
        divisor = ensemble.trees.size();
        break;
    case TreeEnsemble::Link::Softmax:
        const double largest = *std::max_element(margins, end);
        for (double* margin = margins; margin != end; ++margin)
        {
            *margin = std::exp(*margin - largest);
            divisor += *margin;
        }
        break;
    }
    std::transform(margins, end, probabilities, [&](double margin) {
        return static_cast<float>(margin / divisor);
    });
}

} // namespace

std::size_t
TreeEnsemble::Classes() const
{
    return link == Link::Sigmoid ? 2 : baseMargins.size();
}

Matrix
TreeEnsemble::PredictProbabilities(const Matrix& x) const
{
    if (x.columns != features)
    {
        throw Error(
            fmt::format("the model takes {} features, and was given {}.", features, x.columns),
            Error::Kind::Failure);
    }
    Matrix probabilities(x.rows, Classes());
    ParallelForBlocks(x.rows, WALKS, [&](std::size_t begin, std::size_t end) {
        std::vector<double> margins = SumMargins(*this, x.Row(begin), end - begin);
        for (std::size_t row = begin; row < end; ++row)
        {
            ApplyLink(*this, &margins[(row - begin) * baseMargins.size()], probabilities.Row(row));
        }
    });
    return probabilities;
}

} // namespace ns3::wsn
