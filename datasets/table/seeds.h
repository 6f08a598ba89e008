// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SEEDS_H
#define WSN_SEEDS_H

#include "ns3/wsn-table.h"

#include <cstdint>

namespace ns3::wsn
{

/// Metadata: the seed of the simulation that made the rows; several are parted by spaces.
inline constexpr const char* SEED_KEY = "seed";
/// Key columns with each row's seed: ns-3's RngRun, and its RngSeed if that is not always 1.
inline constexpr const char* SEED_COLUMN = "seed";
inline constexpr const char* RNG_SEED_COLUMN = "rng_seed";

/// A seed is RngRun and RngSeed together: "7", or "7/3" if RngSeed is 3.
std::string NameOfSeed(uint64_t rngRun, uint64_t rngSeed);

/// Those two columns, without rows.
std::vector<Column> SeedColumns();

/// Sorted, and empty unless the rows are known to be simulated.
std::vector<std::string> SeedsOf(const Table& table);

/// Whether any of its seeds needs RNG_SEED_COLUMN.
bool HasRngSeeds(const Table& table);

/// Adds the columns that the table lacks. They are empty unless its metadata names one seed.
void AddSeedColumns(Table& table, bool withRngSeed);

/**
 * Each member's distance to its head, and NaN for other rows; empty if all the distances are
 * rounded. Runs that have one in common to the last digit share their sensors' positions. That
 * tells the runs of one seed in rows that have lost their seed, as in the layout of WSN-DS.
 */
std::vector<double> ExactHeadDistances(const Table& table);

} // namespace ns3::wsn

#endif // WSN_SEEDS_H
