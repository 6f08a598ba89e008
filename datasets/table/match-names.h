// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_MATCH_NAMES_H
#define WSN_MATCH_NAMES_H

#include "ns3/wsn-table.h"

namespace ns3::wsn
{

/// Renames the table's columns and categories to their matches in `pattern`, which needs no rows.
/// Columns match apart from case and punctuation, and categories apart from case.
void MatchNames(Table& table, const Table& pattern);

/// What the spellings of one class or text share: they may differ in case and in Unicode form.
std::string Folded(std::string_view text);

} // namespace ns3::wsn

#endif // WSN_MATCH_NAMES_H
