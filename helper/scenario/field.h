// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FIELD_H
#define WSN_FIELD_H

#include "helper/scenario/key-reader.h"

namespace ns3::wsn
{

/// Reads `[field]` into the scenario's `nodes` and `field`.
void ReadField(KeyReader section, Scenario& scenario, Notes& notes);

} // namespace ns3::wsn

#endif // WSN_FIELD_H
