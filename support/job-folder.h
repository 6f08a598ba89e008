// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_JOB_FOLDER_H
#define WSN_JOB_FOLDER_H

#include "support/durable.h"
#include "support/signal-cleanup.h"

#include <string>
#include <vector>

namespace ns3::wsn
{

/**
 * The folder of a job's files, which appear together or not at all.
 *
 * An existing folder is fine while it holds no earlier job's files. With `force` all of those are
 * removed, unless one is an input of this job. The user's other files there are never touched.
 */
class PendingFolder
{
  public:
    /// An empty `target` means a new folder `wsn-ids-out/<stem>-<number>`.
    /// `own` names the files there that this job wrote before, which it may replace without force.
    PendingFolder(const std::filesystem::path& target,
                  const std::string& stem,
                  bool force,
                  const std::vector<std::filesystem::path>& inputs = {},
                  const std::vector<std::string>& own = {});

    /// Where to write the file of that name.
    std::filesystem::path Path(const std::string& name) const;
    /// Returns the folder that now holds the files. Of the earlier job's files and subfolders, only
    /// the `staying` remain.
    std::filesystem::path Commit(const std::vector<std::string>& staying = {});

  private:
    /// The earlier job's files. Throws unless they may all go.
    FileNames RequireReplaceable(const std::filesystem::path& folder) const;

    std::filesystem::path m_target;
    std::string m_stem;
    std::vector<std::filesystem::path> m_inputs;
    std::vector<std::string> m_own;
    TemporaryFolder m_temporary;
    bool m_force;
};

inline constexpr const char* DEFAULT_PARENT = "wsn-ids-out";
inline constexpr const char* RECORDS_FILE = "records.h5";
inline constexpr const char* REPORTED_FILE = "reported.h5";
inline constexpr const char* RESULTS_FILE = "results.sqlite";
inline constexpr const char* PAGE_FILE = "report.html";
/// Beside PAGE_FILE: each figure and table in files of its own.
inline constexpr const char* PAGE_FOLDER = "report-files";
inline constexpr const char* PCAP_FILE = "frames.pcap";
inline constexpr const char* CELLS_FILE = "cells.sqlite";
/// What a split has beside its parts, and the names of all its files.
inline constexpr const char* SHEET_FILE = "datasheet.md";
inline constexpr const char* SHEET_JSON_FILE = "datasheet.json";
inline constexpr const char* SUMS_FILE = "SHA256SUMS";
inline constexpr const char* SPLIT_FILES_LIST = ".split-files";
inline constexpr const char* UNFINISHED_SWEEP = "unfinished-sweep";
inline constexpr const char* SLURM_LOGS = "slurm-logs";

/// Makes the first folder `wsn-ids-out/<stem>-<number>` that does not exist yet.
std::filesystem::path ClaimNewFolder(const std::string& stem);

/// In PAGE_FOLDER: the names of the files there that are the report's, and not the user's.
inline constexpr const char* PAGE_FILES_LIST = ".written";
/// In SLURM_LOGS.
inline constexpr const char* SLURM_SCRIPT = "job.sh";

/// The page and the files that the last report in the folder wrote.
FileNames ListPageFiles(const std::filesystem::path& folder);

/// All that a job wrote in the folder, finished or not. The files that only accompany others, such
/// as figures and logs, are those in subfolders.
FileNames ListJobFiles(const std::filesystem::path& folder);

} // namespace ns3::wsn

#endif // WSN_JOB_FOLDER_H
