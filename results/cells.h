// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CELLS_H
#define WSN_CELLS_H

#include "ids/evaluate/evaluation.h"

#include <map>

namespace ns3::wsn
{

/// One model's outcome under one set of conditions: the least that is worth keeping of a long job.
struct Cell
{
    ModelResult result{};
    std::string heldOut{};               ///< as in Evaluation
    std::optional<std::size_t> groups{}; ///< as in Evaluation
    Notes notes{};
    std::vector<Ranking> rankings{};       ///< as in Evaluation
    std::map<std::string, Table> tables{}; ///< whatever else a study needs, without metadata
};

/// By name.
using Cells = std::map<std::string, Cell>;

/// For Checkpoints, to the last bit. Only the build that packed a cell can unpack it.
std::string PackCell(const Cell& cell);
Cell UnpackCell(const std::string& bytes);

/// Of the columns' names, types, roles and values, and of the seeds and the named groups, whatever
/// file they came from.
std::string FingerprintOfColumns(const Table& table);

} // namespace ns3::wsn

#endif // WSN_CELLS_H
