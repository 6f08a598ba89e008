// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TABLE_READERS_H
#define WSN_TABLE_READERS_H

#include "helper/scenario/key-reader.h"

// The readers of a scenario's tables. Each of the larger tables has a source file of its own.

namespace ns3::wsn
{

/// Reads `[field]` into the scenario's `nodes` and `field`.
void ReadField(KeyReader section, Scenario& scenario, Notes& notes);

/// Reads `[ids]` into the scenario's `detection` and `defence`.
void ReadDetection(KeyReader ids, Scenario& scenario, Notes& notes);

/// The keys of `[radio]`, `[energy]` and `[protocol]` that the other settings leave without effect.
std::vector<IdleKeys> FindIdleNetworkKeys(const Scenario& scenario);

/// Reads the `[[attack]]` blocks below `top`, for a scenario whose field and protocol are read.
void ReadAttacks(KeyReader& top, ResolvedKeys& resolved, Scenario& scenario, Notes& notes);

/// Reads all tables, whether or not their keys can have an effect.
Scenario ReadTables(ResolvedKeys& resolved, Notes& notes);

} // namespace ns3::wsn

#endif // WSN_TABLE_READERS_H
