// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_COMPACT_MODEL_H
#define WSN_COMPACT_MODEL_H

#include "ids/export/raw-input.h"

#include "ns3/wsn-tree-ensemble.h"

namespace ns3::wsn
{

/**
 * An encoder and a tree ensemble as one set of tables, which give the same class from raw features.
 *
 * Scaling never reverses the order of two values, so it needs no code: each threshold becomes a
 * cut, the largest raw value that the encoder would send left.
 */
struct CompactModel
{
    /// A node below splits.size() is that split. Any other, less that number, is a row of `leaves`.
    struct Split
    {
        uint32_t input;
        uint32_t cut;
        uint32_t left;
        uint32_t right;
    };

    /// Takes the ensemble's first `treeCount` trees. No table is left empty, which C would not
    /// allow.
    CompactModel(const Encoder& encoder, const TreeEnsemble& ensemble, std::size_t treeCount);

    std::vector<RawInput> inputs;       ///< those that a split reads
    std::vector<uint32_t> firstCuts{0}; ///< [inputs + 1]
    std::vector<double> cuts;           ///< ascending within each input
    std::vector<Split> splits;
    Matrix leaves;                   ///< [distinct leaves][values per leaf]
    std::vector<Tree> trees;         ///< each class has a margin, also under the sigmoid link
    std::vector<double> baseMargins; ///< [classes]
};

} // namespace ns3::wsn

#endif // WSN_COMPACT_MODEL_H
