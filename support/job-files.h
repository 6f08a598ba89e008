// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_JOB_FILES_H
#define WSN_JOB_FILES_H

#include "support/durable.h"

namespace ns3::wsn
{

/// In REPORT_FOLDER: the names of the files there that are the report's, and not the user's.
inline constexpr const char* PAGE_FILES_LIST = ".written";
/// In SLURM_LOGS.
inline constexpr const char* SLURM_SCRIPT = "job.sh";

/// The page and the files that the last report in the folder wrote.
FileNames ListPageFiles(const std::filesystem::path& folder);

/// All that a job wrote in the folder, finished or not. The files that only accompany others, such
/// as figures and logs, are those in subfolders.
FileNames ListJobFiles(const std::filesystem::path& folder);

} // namespace ns3::wsn

#endif // WSN_JOB_FILES_H
