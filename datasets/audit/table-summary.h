// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TABLE_SUMMARY_H
#define WSN_TABLE_SUMMARY_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-table.h"

#include <optional>

namespace ns3::wsn
{

struct ColumnSummary
{
    std::size_t missing;
    double least; ///< NaN for a column of categories, or with no value
    double most;
};

struct TableSummary
{
    /// The classes that occur, in the label's order, with their rows.
    std::vector<std::pair<std::string, std::size_t>> labels;
    std::optional<std::size_t> runs;
    std::vector<ColumnSummary> columns;
};

/// The notes say if the table has no classes to tell apart.
TableSummary Summarise(const Table& table, Notes& notes);

} // namespace ns3::wsn

#endif // WSN_TABLE_SUMMARY_H
