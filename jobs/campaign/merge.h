// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CAMPAIGN_MERGE_H
#define WSN_CAMPAIGN_MERGE_H

#include "datasets/formats/dataset-writer.h"
#include "datasets/table/join.h"
#include "jobs/campaign/workspace.h"
#include "jobs/job-output.h"

#include <filesystem>
#include <optional>

// Both merges take the runs in the campaign's order, and hold one at a time.

namespace ns3::wsn
{

/// Metadata: the campaign's text, and the command that makes the records again.
inline constexpr const char* CAMPAIGN_KEY = "campaign";
inline constexpr const char* COMMAND_KEY = "command";

/// Makes one file of the runs' files that have its name. There is none if no run has such a file.
class RecordsMerger
{
  public:
    RecordsMerger(const Workspace& workspace, std::filesystem::path path);

    /// Adds runs up to the first that has not finished.
    void CatchUp();
    /// Adds the rest, which must have finished.
    void Close();

  private:
    void Add(std::size_t run);
    void AddKeys(std::size_t run, Table& records) const;
    /// From the first run whose timing differs, each row states its own.
    void MatchTiming(Table& records);
    /// A column that only some runs have is empty in the others.
    void Write(const std::string& name, Table& rows);
    Table RunsTable() const;

    const Workspace& m_workspace;
    const Campaign& m_campaign;
    std::filesystem::path m_path;
    std::optional<DatasetWriter> m_writer;
    std::size_t m_next{0};
    std::vector<std::size_t> m_runs;        ///< those before `m_next` that have the file
    std::map<std::string, Table> m_schemas; ///< the columns of each table so far
    Metadata m_metadata;                    ///< what all runs so far agree on
};

/// Writes the results file, with `notes` and those of the runs. Returns the sweep's totals and
/// means.
Json MergeResults(const Workspace& workspace,
                  const std::string& command,
                  const std::filesystem::path& path,
                  Notes& notes);

} // namespace ns3::wsn

#endif // WSN_CAMPAIGN_MERGE_H
