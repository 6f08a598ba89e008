// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_COLUMN_RULES_H
#define WSN_COLUMN_RULES_H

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

/// How well one feature alone tells the ordinary class from all others. The rules are found and
/// scored on the same rows.
struct ColumnRules
{
    std::string ordinary;       ///< the normal class if it has rows, else the commonest
    double baselineAccuracy{0}; ///< of always answering the larger side
    /// Each feature's best rule, if it beats the baseline; the best first.
    std::vector<ColumnRule> rules{};
};

/// A rule is one threshold on a number, or a set of a text's values. Nothing unless the table has
/// rows of two classes. Rows without a label are passed over.
std::optional<ColumnRules> FindColumnRules(const Table& table);

} // namespace ns3::wsn

#endif // WSN_COLUMN_RULES_H
