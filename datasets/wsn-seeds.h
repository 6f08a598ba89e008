// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SEEDS_H
#define WSN_SEEDS_H

#include "ns3/wsn-table.h"

#include <optional>

namespace ns3::wsn
{

/// Metadata: the seed of the simulation that made the rows; several are parted by spaces.
inline constexpr const char* SEED_KEY = "seed";
/// A key column that the records of a campaign have: the seed of each row's run.
inline constexpr const char* SEED_COLUMN = "seed";

/// Empty unless the rows are known to be simulated.
std::vector<std::string> SeedsOf(const Table& table);

/// Why a model that learned from `trainedOn`, which came from those seeds, may not be scored on
/// `tested`: rows of one seed share their layout and elections, or are the very same rows.
std::optional<std::string> WhySeedsOverlap(const std::vector<std::string>& trainingSeeds,
                                           const std::string& trainedOn,
                                           const Table& tested);

/// Throws that reason, if there is one.
void RequireOtherSeed(const std::vector<std::string>& trainingSeeds,
                      const std::string& trainedOn,
                      const Table& tested);

} // namespace ns3::wsn

#endif // WSN_SEEDS_H
