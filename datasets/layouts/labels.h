// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_LABELS_H
#define WSN_DATASETS_LABELS_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-table.h"

#include <optional>

namespace ns3::wsn
{

/// The new name of a column "label" when another is the label, as in UNSW-NB15.
inline constexpr const char* OTHER_LABEL_COLUMN = "original_label";

/// Whether a column of this name tells the class, and so must not be a feature.
bool IsLabelName(const std::string& name);

/// Likewise for the names that encoders give, such as "attack_cat_DoS" and "label_enc".
bool IsMadeFromLabel(const std::string& name);

/// Whether a class has only a number for a name.
bool IsClassCode(const std::string& name);

using ClassRowCounts = std::vector<std::pair<std::string, std::size_t>>;

ClassRowCounts WithoutEmptyClasses(ClassRowCounts counts);
/// Each class that has rows, with their number, in the column's order.
ClassRowCounts CountClassRows(const Column& labels);

/// The column that `wanted` gives by name or position; if that is empty, the one with a usual name.
std::optional<std::size_t> FindLabel(const std::vector<std::string>& names,
                                     const std::string& wanted,
                                     const std::string& source);

void RequireFewClasses(const std::string& source, const Column& label);

/// Turns that column into LABEL_COLUMN. Its classes are merged across spellings, and put in an
/// order that the rows' order does not affect: NORMAL_LABEL, codes by value, names by alphabet.
void MakeLabel(Table& table, std::size_t column);

/// Renames the categories, merging those that become equal, and orders them as MakeLabel does,
/// but with any that are in `first` ahead.
void RenameClasses(Column& label,
                   const std::vector<std::string>& names,
                   const std::vector<std::string>& first);

/// Gives the role Truth to each feature that leaks the label, and notes which: a copy, a code, a
/// flag for one class, or a finer naming. The columns of known layouts are left alone.
void LeaveOutLabelLeaks(Table& table, Notes& notes);

} // namespace ns3::wsn

#endif // WSN_DATASETS_LABELS_H
