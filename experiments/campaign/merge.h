// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CAMPAIGN_MERGE_H
#define WSN_CAMPAIGN_MERGE_H

#include "experiments/campaign/workspace.h"

#include "ns3/wsn-sweep-job.h"

// Both merges take the runs in the campaign's order, and hold one at a time.

namespace ns3::wsn
{

inline constexpr const char* CAMPAIGN_KEY = "campaign";

/// A campaign whose runs have all finished.
struct MergeInput
{
    const Campaign& campaign;
    const Workspace& workspace;
};

/// Writes `records.h5` in `folder`, and `reported.h5` if any run has one. Counts the records.
void MergeRecords(const MergeInput& input,
                  const std::filesystem::path& folder,
                  SweepJob::Merged& merged,
                  Notes& notes);

/// Writes the results file, with `notes` and those of the runs. Gives the means and the frames.
void MergeResults(const MergeInput& input,
                  const std::vector<std::string>& command,
                  const std::filesystem::path& path,
                  SweepJob::Merged& merged,
                  Notes& notes);

} // namespace ns3::wsn

#endif // WSN_CAMPAIGN_MERGE_H
