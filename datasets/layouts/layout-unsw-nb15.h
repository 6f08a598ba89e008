// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LAYOUT_UNSW_NB15_H
#define WSN_LAYOUT_UNSW_NB15_H

#include "ns3/wsn-table.h"

namespace ns3::wsn
{

/// The columns of UNSW-NB15's training and testing parts, in their order, without rows.
Table UnswNb15Columns();

} // namespace ns3::wsn

#endif // WSN_LAYOUT_UNSW_NB15_H
