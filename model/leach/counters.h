// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_COUNTERS_H
#define WSN_COUNTERS_H

namespace ns3::wsn
{

class LeachNetwork;

/// Adds LEACH's columns to the network's records.
void DeclareLeachCounters(LeachNetwork& network);

} // namespace ns3::wsn

#endif // WSN_COUNTERS_H
