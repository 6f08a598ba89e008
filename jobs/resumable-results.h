// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RESUMABLE_RESULTS_H
#define WSN_RESUMABLE_RESULTS_H

#include "jobs/job-output.h"
#include "results/result-store.h"
#include "support/checkpoints.h"
#include "support/job-folder.h"

#include <filesystem>
#include <functional>

namespace ns3::wsn
{

inline constexpr const char* HOW_TO_RESUME = "If you stop it, the same command goes on from there.";

/// Of the columns' names, types, roles and values, and of the seeds and the named groups, whatever
/// file they came from.
std::string FingerprintOfColumns(const Table& table);

/**
 * The folder of a job that keeps checkpoints in CELLS_FILE, and resumes after any interruption.
 *
 * That file lies in the destination's folder, where a later job may add to it. Without a folder it
 * waits under a name that only the same job finds, and ends in a new one, as any job's files do.
 */
class ResumableResults
{
  public:
    struct Options
    {
        ResultKind kind;
        /// All that a checkpoint depends on, besides its task and the build.
        std::vector<std::string> conditions;
        std::vector<std::string> wanted; ///< what the job asks for, such as its tasks' names
        Destination destination;
        std::vector<std::filesystem::path> inputs; ///< the files that it reads
    };

    /// Throws at once if the results could not be written. Writes nothing.
    explicit ResumableResults(Options options);

    Checkpoints& GetCheckpoints();

    /// Writes RESULTS_FILE, whole or not at all, and returns its folder.
    std::filesystem::path Publish(const std::function<void(ResultStore&)>& write);

  private:
    /// Throws if the folder holds an earlier job's results that may not go.
    PendingFolder OpenFolder();

    Options m_options;
    Checkpoints m_checkpoints;
};

} // namespace ns3::wsn

#endif // WSN_RESUMABLE_RESULTS_H
