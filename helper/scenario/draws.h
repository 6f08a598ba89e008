// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SCENARIO_DRAWS_H
#define WSN_SCENARIO_DRAWS_H

#include "helper/scenario/scenario-file.h"

#include <cstdint>

namespace ns3::wsn
{

/// Whether it stands for a value that is drawn at random, such as `{ uniform = [0, 0.2] }`.
bool IsDraw(const toml::node* value);

/// The file's `seed`, or else the default.
uint64_t SeedOf(const ScenarioFile& file);

/// Puts a value in the place of each draw, and adds its key to those that are `swept`. The value
/// depends only on the seed and the key. Returns whether there was any draw.
bool DrawValues(ScenarioFile& file, uint64_t seed);

} // namespace ns3::wsn

#endif // WSN_SCENARIO_DRAWS_H
