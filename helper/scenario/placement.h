// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PLACEMENT_H
#define WSN_PLACEMENT_H

#include "ns3/wsn-scenario.h"
#include "ns3/wsn-sensor-network.h"

#include "ns3/node-container.h"
#include "ns3/random-variable-stream.h"

namespace ns3::wsn
{

/// Makes a scenario's sensors, tile by tile, each with a mobility model.
NodeContainer PlaceSensors(const Scenario& scenario, UniformRandomVariable& random);
NodeContainer PlaceBaseStations(const Scenario::Field& field);

/// Keeps the sensors of a field with a speed walking from one random point of it to the next.
/// Each takes one stream, from `firstStream` on.
void KeepWalking(Ptr<SensorNetwork> network, const Scenario::Field& field, int64_t firstStream);

} // namespace ns3::wsn

#endif // WSN_PLACEMENT_H
