// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ENERGY_BOUND_H
#define WSN_ENERGY_BOUND_H

#include "ns3/wsn-leach-network.h"
#include "ns3/wsn-report.h"

namespace ns3::wsn
{

/// The most that a sensor can have spent in this round on what its report says that it did. A
/// sensor that spends more sends something that it does not report, as a jammer does.
double BoundEnergyJ(const LeachNetwork& network, const Report& report);

} // namespace ns3::wsn

#endif // WSN_ENERGY_BOUND_H
