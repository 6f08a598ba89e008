// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_GROUPS_H
#define WSN_GROUPS_H

#include "ns3/wsn-table.h"

#include <cstdint>

namespace ns3::wsn
{

/// A partition of rows. Groups are numbered in the order of their first rows.
struct Groups
{
    std::vector<uint32_t> ofRow;
    std::size_t count{0};
};

/// [rows]: equal for rows whose features are. Two different rows share a hash with a chance of
/// 2^-64, and are then merely kept together. With `coarse`, numbers need agree to four digits only.
std::vector<uint64_t> HashFeatures(const Table& table, bool coarse = false);

Groups SingleRows(const Table& table);
Groups IdenticalRows(const Table& table);
/// Rows that are the same in every column but `run`.
Groups RepeatedRows(const Table& table);
/// Rows with one value in that column.
Groups GroupBy(const Column& column);

/// Joins the runs of one seed, which share their layout and elections, and those whose rows are the
/// same but for their `run` and their truth.
Groups JoinRepeats(const Table& table, const Groups& runs);
/// As GroupBy, for the column that the user named. Runs of one seed stay together even so.
Groups GroupByUser(const Table& table, const Column& named);
/// Joins two runs when most rows of the smaller are also in the other.
Groups JoinNearRepeats(const Table& table, const Groups& runs);

inline constexpr const char* RUN_COLUMN = "run";

} // namespace ns3::wsn

#endif // WSN_GROUPS_H
