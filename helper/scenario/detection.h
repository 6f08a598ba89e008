// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SCENARIO_DETECTION_H
#define WSN_SCENARIO_DETECTION_H

#include "helper/scenario/key-reader.h"

namespace ns3::wsn
{

/// Reads `[ids]` into the scenario's `detection` and `defence`.
void ReadDetection(KeyReader ids, Scenario& scenario, Notes& notes);

} // namespace ns3::wsn

#endif // WSN_SCENARIO_DETECTION_H
