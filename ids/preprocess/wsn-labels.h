// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LABELS_H
#define WSN_LABELS_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-records.h"

namespace ns3::wsn
{

enum class Task
{
    Multiclass,
    Binary, ///< "normal" against "attack"
};

inline constexpr const char* ATTACK_LABEL = "attack";

/// The labels as that task sees them.
Column LabelsFor(Task task, Column labels);

/// In the column's order.
std::vector<std::string> CategoriesWithRows(const Column& column);

/// The task to learn from this table: two classes of which neither is normal keep their names,
/// even if `asked` is Binary. Throws unless that task has at least two classes with rows.
Task TaskToLearn(const Table& table, Task asked);

/// Throws, with the near matches, unless each of `classes` has rows. Case does not matter.
void RequireClasses(const Table& table, const std::vector<std::string>& classes);

/// The rows of those classes, or all if `classes` is empty. Throws if none of them has rows.
Table RowsOfClasses(Table table, const std::vector<std::string>& classes);

} // namespace ns3::wsn

#endif // WSN_LABELS_H
