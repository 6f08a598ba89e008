// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_C_EXPORT_H
#define WSN_C_EXPORT_H

#include "ns3/wsn-pipeline.h"
#include "ns3/wsn-tree-ensemble.h"

namespace ns3::wsn
{

/// The most that exported code takes on a Cortex-M, compiled with -Os.
struct Footprint
{
    std::size_t tableBytes;
    std::size_t flashBytes; ///< the tables, the code, and the compiler's routines for `double`
    std::size_t stackBytes; ///< it uses no other RAM
};

struct CExport
{
    std::string source;
    Footprint footprint;
};

bool IsMadeOfTrees(const std::string& model);
/// Throws unless the model of that name is made of trees, or is a network with a form in 8 bits.
void RequireExportable(const std::string& model);
/// Of a pipeline whose model is made of trees.
const TreeEnsemble& TreesOf(const Pipeline& pipeline);

/// One C99 file that gives the pipeline's class for a row of raw features. For a network, that is
/// its class in 8 bits.
CExport ExportToC(const Pipeline& pipeline);

/// What the export would take with only the first `treeCount` of TreesOf(pipeline).
Footprint MeasureExport(const Pipeline& pipeline, std::size_t treeCount);

} // namespace ns3::wsn

#endif // WSN_C_EXPORT_H
