// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SCENARIO_INPUTS_H
#define WSN_SCENARIO_INPUTS_H

#include "ns3/wsn-scenario.h"

#include <set>

namespace ns3::wsn
{

/// The files that a run of it reads: positions, data, a model, and the scenarios it learns from.
std::set<std::filesystem::path> FilesOf(const Scenario& scenario);

} // namespace ns3::wsn

#endif // WSN_SCENARIO_INPUTS_H
