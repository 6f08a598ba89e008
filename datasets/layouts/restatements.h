// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RESTATEMENTS_H
#define WSN_RESTATEMENTS_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-table.h"

namespace ns3::wsn
{

/// Gives the role Truth to each feature that leaks the label, and notes which: a copy, a code, a
/// flag for one class, or a finer naming. The columns of known layouts are left alone.
void LeaveOutRestatements(Table& table, Notes& notes);

} // namespace ns3::wsn

#endif // WSN_RESTATEMENTS_H
