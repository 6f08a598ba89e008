// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FOLDS_H
#define WSN_FOLDS_H

#include "ns3/wsn-labels.h"

#include <cstdint>

namespace ns3::wsn
{

enum class SplitBy
{
    Groups, ///< runs; failing that, nodes; failing that, identical rows
    Rows,
};

/// From the name on the command line. An unknown one throws, with the near matches.
SplitBy ParseSplit(const std::string& name);
std::string NameOf(SplitBy split);

/// Metadata: the column whose values the user wants held out together, in place of runs.
inline constexpr const char* GROUP_KEY = "group";

/// That column; null if the user named none.
const Column* GroupColumnOf(const Table& table);

struct FoldOptions
{
    SplitBy split{SplitBy::Groups};
    std::size_t count{5};
    std::vector<double> shares{}; ///< [count]: their sizes, in any unit; empty for equal ones
};

struct Folds
{
    /// What a group is: "runs", "nodes", "identical rows", "rows" or "values of COLUMN".
    std::string heldOut;
    std::size_t groups{0};
    std::vector<uint32_t> ofRow; ///< [rows]: the fold, from 0, in which the row is tested
    bool wholeRuns{false};       ///< no run is in two folds
};

/// [rows]: the groups that MakeFolds deals, numbered in the order of their first rows.
std::vector<uint32_t> GroupsOfFolds(const Table& table, const FoldOptions& options, Notes& notes);

/// Deals whole groups to folds, so that each fold has as even a share of every class as they allow.
/// No fold is empty. Every row must have a label.
Folds MakeFolds(const Table& table, const FoldOptions& options, uint64_t seed, Notes& notes);

} // namespace ns3::wsn

#endif // WSN_FOLDS_H
