// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_AUDIT_H
#define WSN_AUDIT_H

#include "ids/audit/column-rules.h"

namespace ns3::wsn
{

/// What in a table would mislead a classifier, or the reader of its scores. A figure is absent if
/// the table lacks the features, label or runs that it takes.
struct Audit
{
    /// Rows that repeat an earlier one in every column but `run`.
    std::size_t duplicates{0};
    /// Rows that have the features of an earlier one.
    std::optional<std::size_t> featureDuplicates{};
    /// Rows whose features also occur with another label.
    std::optional<std::size_t> conflictingRows{};
    /// Those of them that any model gets wrong, since it has one answer for equal features.
    std::optional<std::size_t> unavoidableErrors{};
    /// The rows of the largest class for each row of the smallest.
    std::optional<double> imbalance{};
    /// Features that have one value, or none, in all rows.
    std::vector<std::string> constantColumns{};
    /// The different runs: a run and its exact repeats are one.
    std::optional<std::size_t> groups{};
    std::optional<ColumnRules> rules{};
};

Audit AuditTable(const Table& table);

} // namespace ns3::wsn

#endif // WSN_AUDIT_H
