// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/export/c-program.h"
#include "ids/export/compact-model.h"

#include <fmt/format.h>

namespace ns3::wsn
{
namespace
{

constexpr std::size_t TREE_CODE_BYTES = 3712;
constexpr std::size_t TREE_FRAME_BYTES = 160;

constexpr const char* TREE_CODE = R"(
int detector_classify(const double features[DETECTOR_FEATURES])
{
    /* For each input, the first of its cuts that its value does not exceed. The scaling is in them. */
    cut_index place[INPUTS];
    /* Volatile, or a compiler may fill it with memcpy, which needs a library. */
    volatile double margin[DETECTOR_CLASSES];
    unsigned long i, j;
    int best = 0;

    for (i = 0; i < INPUTS; ++i) {
        const double value = read_input(i, features);
        unsigned long low = input_first_cut[i], high = input_first_cut[i + 1];
        while (low < high) {
            const unsigned long middle = (low + high) / 2;
            if (value > cuts[middle])
                low = middle + 1;
            else
                high = middle;
        }
        place[i] = (cut_index)low;
    }
    for (i = 0; i < DETECTOR_CLASSES; ++i)
        margin[i] = base_margins[i];
    for (i = 0; i < TREES; ++i) {
        /* A node below SPLITS is a split, and any other a leaf. */
        unsigned long node = tree_root[i];
        while (node < SPLITS)
            node = place[split_input[node]] > split_cut[node] ? split_right[node] : split_left[node];
        for (j = 0; j < LEAF_WIDTH; ++j)
            margin[tree_first_class[i] + j] += (double)leaves[(node - SPLITS) * LEAF_WIDTH + j];
    }
    for (i = 1; i < DETECTOR_CLASSES; ++i)
        if (margin[i] > margin[best])
            best = (int)i;
    return best;
}
)";

} // namespace

CProgram
CProgram::Of(const Encoder& encoder, const TreeEnsemble& ensemble, std::size_t treeCount)
{
    using Split = CompactModel::Split;
    const CompactModel model(encoder, ensemble, treeCount);
    const CType cutIndex = CType::Holding(model.cuts.size());
    return {model.inputs,
            {CTable::OfIndices("input_first_cut", {model.firstCuts.begin(), model.firstCuts.end()}),
             {"cuts", C_DOUBLE, model.cuts},
             CTable::OfIndices("split_input", MemberValues(model.splits, &Split::input)),
             CTable::OfIndices("split_cut", MemberValues(model.splits, &Split::cut)),
             CTable::OfIndices("split_left", MemberValues(model.splits, &Split::left)),
             CTable::OfIndices("split_right", MemberValues(model.splits, &Split::right)),
             {"leaves", C_FLOAT, {model.leaves.values.begin(), model.leaves.values.end()}},
             CTable::OfIndices("tree_root", MemberValues(model.trees, &Tree::root)),
             CTable::OfIndices("tree_first_class", MemberValues(model.trees, &Tree::firstMargin)),
             {"base_margins", C_DOUBLE, model.baseMargins}},
            fmt::format("\n#define SPLITS {}ul\n#define TREES {}ul\n#define LEAF_WIDTH {}ul\n"
                        "typedef {} cut_index;\n{}",
                        model.splits.size(),
                        model.trees.size(),
                        model.leaves.columns,
                        cutIndex.name,
                        TREE_CODE),
            TREE_CODE_BYTES,
            PaddedBytes(model.inputs.size() * cutIndex.bytes) +
                model.baseMargins.size() * C_DOUBLE.bytes + TREE_FRAME_BYTES};
}

} // namespace ns3::wsn
