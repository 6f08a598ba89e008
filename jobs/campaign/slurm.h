// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CAMPAIGN_SLURM_H
#define WSN_CAMPAIGN_SLURM_H

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace ns3::wsn
{

/// Slurm's jobs, by their ids.
struct SlurmSubmission
{
    std::string array; ///< empty if there were no tasks
    std::string merge;
};

/// Throws unless sbatch is on PATH, and can write its logs below `out`.
void RequireSlurm(const std::filesystem::path& out);

/**
 * Submits `command --task N` for each of the tasks, at most `atOnce` of them at a time, and then
 * `command --merge`. They run in the present folder, and write their logs in `logs`. If the merge
 * is refused, the tasks are cancelled.
 */
SlurmSubmission SubmitToSlurm(const std::vector<std::string>& command,
                              const std::set<std::size_t>& tasks,
                              std::optional<std::size_t> atOnce,
                              const std::filesystem::path& logs);

} // namespace ns3::wsn

#endif // WSN_CAMPAIGN_SLURM_H
