// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NETWORK_RULES_H
#define WSN_NETWORK_RULES_H

#include "ns3/wsn-idle-keys.h"
#include "ns3/wsn-scenario.h"

namespace ns3::wsn
{

/// The keys of a scenario's radio, energy and protocol that its other settings leave without
/// effect.
std::vector<IdleKeys> FindIdleNetworkKeys(const Scenario& scenario);

} // namespace ns3::wsn

#endif // WSN_NETWORK_RULES_H
