// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SPELLING_H
#define WSN_SPELLING_H

#include "ns3/wsn-table.h"

namespace ns3::wsn
{

/// Gives the table's columns and texts the spelling that they have in `pattern`, which needs no
/// rows. Names agree apart from case and punctuation, and texts apart from case.
void SpellLike(Table& table, const Table& pattern);

} // namespace ns3::wsn

#endif // WSN_SPELLING_H
