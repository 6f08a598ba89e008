// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CAMPAIGN_MERGE_H
#define WSN_CAMPAIGN_MERGE_H

#include "jobs/campaign/workspace.h"
#include "jobs/job-output.h"
#include "jobs/learning-data.h"

#include <filesystem>
#include <memory>

// Both merges take the runs in the campaign's order, and hold one at a time.

namespace ns3::wsn
{

inline constexpr const char* CAMPAIGN_KEY = "campaign";

struct MergeInput
{
    const Campaign& campaign;
    const Workspace& workspace;
};

/// Writes `records.h5` in a folder, and `reported.h5` if any run has one.
class RecordsMerger
{
  public:
    RecordsMerger(const MergeInput& input, std::filesystem::path folder);
    ~RecordsMerger();

    /// Adds runs up to the first that has not finished.
    void CatchUp();
    /// Adds the rest, which must have finished. Returns the records of each label.
    ClassRows Close(Notes& notes);

  private:
    class File;

    void AddNext();

    MergeInput m_input;
    std::filesystem::path m_folder;
    std::size_t m_next{0};
    std::unique_ptr<File> m_records;
    std::unique_ptr<File> m_reported;
};

/// Writes the results file, with `notes` and those of the runs. Returns the sweep's totals and
/// means.
Json MergeResults(const MergeInput& input,
                  const ClassRows& labels,
                  const std::string& command,
                  const std::filesystem::path& path,
                  Notes& notes);

} // namespace ns3::wsn

#endif // WSN_CAMPAIGN_MERGE_H
