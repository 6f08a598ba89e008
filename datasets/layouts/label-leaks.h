// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LABEL_LEAKS_H
#define WSN_LABEL_LEAKS_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-table.h"

namespace ns3::wsn
{

/// Gives the role Truth to each feature that leaks the label, and notes which: a copy, a code, a
/// flag for one class, or a finer naming. The columns of known layouts are left alone.
void LeaveOutLabelLeaks(Table& table, Notes& notes);

} // namespace ns3::wsn

#endif // WSN_LABEL_LEAKS_H
