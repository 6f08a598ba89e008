// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_AUDIT_H
#define WSN_AUDIT_H

#include "ns3/wsn-table.h"

#include <optional>

namespace ns3::wsn
{

struct ColumnRule
{
    std::string column;
    std::string condition; ///< what picks the rows that are not of the ordinary class
    double accuracy{0};
};

/// The best rule on one feature that tells a class from the ordinary one.
struct ClassRule
{
    std::string label;
    std::string column;
    std::string condition; ///< what picks the class's rows
    double f1{0};          ///< among the rows of those two classes
};

/// How well one feature alone tells the ordinary class from all others. The rules are found and
/// scored on the same rows.
struct ColumnRules
{
    std::string ordinary;       ///< the normal class if it has rows, else the commonest
    double baselineAccuracy{0}; ///< of always answering the larger side
    /// Each feature's best rule, if it beats the baseline; the best first.
    std::vector<ColumnRule> rules{};
    std::vector<ClassRule> byClass{}; ///< for each other class that has rows
};

/// A rule is one threshold on a number, or a set of a text's values. Nothing unless the table has
/// rows of two classes. Rows without a label are passed over.
std::optional<ColumnRules> FindColumnRules(const Table& table);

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

/// A SHA-256 of the columns' names and values. It does not depend on the file's format, on the
/// columns' order or roles, or on the metadata.
std::string ChecksumOfValues(const Table& table);

} // namespace ns3::wsn

#endif // WSN_AUDIT_H
