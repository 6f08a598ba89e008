// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CAMPAIGN_SLURM_H
#define WSN_CAMPAIGN_SLURM_H

#include "ns3/wsn-sweep-job.h"

namespace ns3::wsn
{

/// Slurm's default MaxArraySize allows no more. Run R belongs to task R mod this.
inline constexpr std::size_t MAX_SLURM_TASKS = 1000;

/// Throws unless sbatch is on PATH, and can write its logs below `out`.
void RequireSlurm(const std::filesystem::path& out);

/**
 * Submits `command --task N` for each task, at most `atOnce` of them at a time, and then
 * `command --merge`. They run in the present folder, and write their logs in `logs`.
 */
SweepJob::Submission SubmitToSlurm(const std::vector<std::string>& command,
                                   std::size_t tasks,
                                   std::optional<std::size_t> atOnce,
                                   const std::filesystem::path& logs);

} // namespace ns3::wsn

#endif // WSN_CAMPAIGN_SLURM_H
