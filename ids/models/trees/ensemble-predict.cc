// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/classifier-checks.h"
#include "ids/numeric/float-math.h"
#include "support/parallel-for.h"

#include "ns3/wsn-tree-ensemble.h"

#include <array>
#include <cmath>

namespace ns3::wsn
{
namespace
{

/// How many walks, each of one row down one tree, are under way at once.
constexpr std::size_t WALKS = 4096;

/// Walks advance in groups of this many, LEVELS levels at a time. Those that have reached a leaf
/// then drop out.
constexpr std::size_t WALK_GROUP = 12;
constexpr std::size_t LEVELS = 5;

struct Walk
{
    uint32_t node;
    uint32_t rowStart; ///< where the row's features begin in `x`
    uint32_t place;    ///< in `leaves`
};

/**
 * Prefetches the nodes of the trees from `first` to before `end`. A forest is larger than a core's
 * cache, and a walk that misses the cache holds up its whole group, which costs far more than
 * reading the nodes in order.
 *
 * It must be inlined, or GCC finds that it has no effect and drops the call.
 */
[[gnu::always_inline]] inline void
PrefetchTrees(const TreeEnsemble& ensemble, std::size_t first, std::size_t end, std::size_t walks)
{
    constexpr std::size_t NODES_PER_LINE = 64 / sizeof(TreeNode);
    // If the walks are few, most of the prefetched cache lines would go unread.
    constexpr std::size_t MOST_LINES_PER_WALK = 4;

    const std::size_t from = ensemble.trees[first].root;
    const std::size_t to = ensemble.EndOfTree(end - 1);
    if (to - from > walks * MOST_LINES_PER_WALK * NODES_PER_LINE)
    {
        return;
    }
    for (std::size_t node = from; node < to; node += NODES_PER_LINE)
    {
        __builtin_prefetch(&ensemble.nodes[node]);
    }
}

/**
 * Takes each of `rows` rows down each of `treeCount` trees; `leaves` gets the rows of leaf values,
 * [trees][rows]. The walks go side by side and without a branch, so their loads overlap and no turn
 * is mispredicted.
 */
void
FindLeaves(const TreeEnsemble& ensemble,
           const Tree* trees,
           std::size_t treeCount,
           const float* x,
           std::size_t rows,
           uint32_t* leaves)
{
    std::array<Walk, WALKS + WALK_GROUP> walks;
    uint32_t active = 0;
    for (const Tree* tree = trees; tree != trees + treeCount; ++tree)
    {
        for (std::size_t row = 0; row < rows; ++row, ++active)
        {
            walks[active] = {tree->root, static_cast<uint32_t>(row * ensemble.features), active};
        }
    }
    const TreeNode* nodes = ensemble.nodes.data();
    while (active > 0)
    {
        // Copies of the first walk fill up the last group.
        std::fill_n(&walks[active], WALK_GROUP, walks[0]);
        uint32_t kept = 0;
        for (std::size_t first = 0; first < active; first += WALK_GROUP)
        {
            std::array<uint32_t, WALK_GROUP> at;
            for (std::size_t i = 0; i < WALK_GROUP; ++i)
            {
                at[i] = walks[first + i].node;
            }
            for (std::size_t level = 0; level < LEVELS; ++level)
            {
                for (std::size_t i = 0; i < WALK_GROUP; ++i)
                {
                    const TreeNode& node = nodes[at[i]];
                    at[i] =
                        node.left + (x[walks[first + i].rowStart + node.feature] > node.threshold);
                }
            }
            for (std::size_t i = 0; i < WALK_GROUP; ++i)
            {
                const Walk walk = walks[first + i];
                leaves[walk.place] = nodes[at[i]].values;
                walks[kept] = {at[i], walk.rowStart, walk.place};
                kept += (nodes[at[i]].left != at[i]) & (first + i < active);
            }
        }
        active = kept;
    }
}

/// Adds each row's leaf to its sums. A `Width` known to the compiler spares a loop for every leaf;
/// 0 takes it from the matrix.
template <std::size_t Width>
void
AddLeaves(const Matrix& leafValues,
          const uint32_t* leaves,
          std::size_t rows,
          double* sums,
          std::size_t stride)
{
    const std::size_t width = Width > 0 ? Width : leafValues.columns;
    const float* allValues = leafValues.values.data();
    for (std::size_t row = 0; row < rows; ++row, sums += stride)
    {
        const float* values = allValues + leaves[row] * width;
        for (std::size_t i = 0; i < width; ++i)
        {
            sums[i] += values[i];
        }
    }
}

constexpr std::array ADD_LEAVES{AddLeaves<0>,
                                AddLeaves<1>,
                                AddLeaves<2>,
                                AddLeaves<3>,
                                AddLeaves<4>,
                                AddLeaves<5>,
                                AddLeaves<6>};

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

    const std::size_t width = ensemble.leafValues.columns;
    const auto addLeaves = ADD_LEAVES[width < ADD_LEAVES.size() ? width : 0];
    std::array<uint32_t, WALKS> leaves;
    const std::size_t treesAtOnce = WALKS / rows;
    for (std::size_t first = 0; first < ensemble.trees.size(); first += treesAtOnce)
    {
        const Tree* trees = &ensemble.trees[first];
        const std::size_t treeCount = std::min(treesAtOnce, ensemble.trees.size() - first);
        PrefetchTrees(ensemble, first, first + treeCount, treeCount * rows);
        FindLeaves(ensemble, trees, treeCount, x, rows, leaves.data());
        for (std::size_t tree = 0; tree < treeCount; ++tree)
        {
            addLeaves(ensemble.leafValues,
                      &leaves[tree * rows],
                      rows,
                      &margins[trees[tree].firstMargin],
                      marginCount);
        }
    }
    return margins;
}

std::size_t
FindBestClass(const TreeEnsemble& ensemble, const double* margins)
{
    if (ensemble.link == TreeEnsemble::Link::Sigmoid)
    {
        return *margins > 0 ? 1 : 0;
    }
    return std::max_element(margins, margins + ensemble.baseMargins.size()) - margins;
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

Matrix
TreeEnsemble::PredictProbabilities(const Matrix& x) const
{
    RequireFeatureCount(x, features);
    Matrix probabilities(x.rows, Classes());
    // The blocks are of equal size, and their number is one that two or four threads share evenly.
    constexpr std::size_t BLOCK_MULTIPLE = 4;
    const std::size_t blocks = x.rows <= WALKS ? 1
                                               : (x.rows + BLOCK_MULTIPLE * WALKS - 1) /
                                                     (BLOCK_MULTIPLE * WALKS) * BLOCK_MULTIPLE;
    const std::size_t blockRows = std::max<std::size_t>(1, (x.rows + blocks - 1) / blocks);
    ParallelForBlocks(x.rows, blockRows, [&](std::size_t begin, std::size_t end) {
        std::vector<double> margins = SumMargins(*this, x.Row(begin), end - begin);
        for (std::size_t row = begin; row < end; ++row)
        {
            double* rowMargins = &margins[(row - begin) * baseMargins.size()];
            const std::size_t best = FindBestClass(*this, rowMargins);
            ApplyLink(*this, rowMargins, probabilities.Row(row));
            BreakRoundingTies(best, probabilities.Row(row));
        }
    });
    return probabilities;
}

} // namespace ns3::wsn
