// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_OUTPUT_H
#define WSN_OUTPUT_H

#include <filesystem>
#include <string>
#include <vector>

namespace ns3::wsn
{

/**
 * A file that appears whole or not at all.
 *
 * Write to Path(), which lies in a hidden folder beside the target and has the target's name, then
 * call Commit(). Without that call nothing is left behind.
 */
class PendingFile
{
  public:
    /// Throws at once if the target exists and `force` is false, if it cannot be written, or if it
    /// is one of the job's own inputs.
    PendingFile(const std::filesystem::path& target,
                bool force,
                const std::vector<std::filesystem::path>& inputs = {});
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    std::filesystem::path Path() const;
    void Commit();

  private:
    std::filesystem::path m_target;
    std::filesystem::path m_staging;
    bool m_force;
};

/**
 * The folder of a job's files, which appear together or not at all.
 *
 * An existing folder is fine while it holds no earlier job's files. With `force` those are
 * replaced; the user's other files there are never touched.
 */
class PendingFolder
{
  public:
    /// An empty `target` means a new folder `wsn-ids-out/<stem>-<number>`.
    PendingFolder(const std::filesystem::path& target, const std::string& stem, bool force);
    ~PendingFolder();
    PendingFolder(const PendingFolder&) = delete;
    PendingFolder& operator=(const PendingFolder&) = delete;

    /// Where to write the file of that name.
    std::filesystem::path Path(const std::string& name) const;
    /// Returns the folder that now holds the files.
    std::filesystem::path Commit();

  private:
    std::filesystem::path m_target;
    std::string m_stem;
    std::filesystem::path m_staging;
    bool m_force;
};

inline constexpr const char* DEFAULT_PARENT = "wsn-ids-out";
inline constexpr const char* RECORDS_FILE = "records.h5";
inline constexpr const char* REPORTED_FILE = "reported.h5";
inline constexpr const char* RESULTS_FILE = "results.sqlite";
inline constexpr const char* REPORT_FILE = "report.html";

/// Removes whatever is still pending, for a program that is about to die of a signal.
void DiscardPendingOutputs();

} // namespace ns3::wsn

#endif // WSN_OUTPUT_H
