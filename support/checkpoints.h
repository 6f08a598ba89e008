// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CHECKPOINTS_H
#define WSN_CHECKPOINTS_H

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ns3::wsn
{

/**
 * The outcomes of a long job's finished tasks, which outlive any interruption.
 *
 * An outcome is kept under the build of the program, the job's inputs and the task's name, with a
 * fingerprint of its own bytes. It is found only if all four match, so a stale or damaged one is
 * simply computed again. Several jobs may share a place, and several programs at once.
 *
 * The outcomes at one place are either values or files. Values are rows of the SQLite file `place`.
 * Files lie in a folder below `place`, which appears in one rename, so that a cluster's nodes need
 * share no database. The first write makes the place.
 */
class Checkpoints
{
  public:
    /// Any bytes, by task.
    using Values = std::map<std::string, std::string>;

    static constexpr int FORMAT_VERSION = 3;

    /// Whether it is a file of values, of any format.
    static bool IsStore(const std::filesystem::path& path);

    /// `inputs` are all that an outcome depends on, besides the build and its task's name.
    Checkpoints(std::filesystem::path place, const std::vector<std::string>& inputs);

    const std::filesystem::path& Place() const;

    /// Reads what other programs have kept, and returns all values. Like Keep(), it throws if the
    /// place is another kind of file, or of a newer format.
    const Values& Load();
    /// Among those that were loaded or kept.
    std::optional<std::string> Find(const std::string& task) const;
    /// Keeps all of them or none.
    void Keep(const Values& values);

    /// Where the task's files are, if it exists.
    std::filesystem::path FolderOf(const std::string& task) const;
    /// Whether they are there, and as they were kept. It reads them all.
    bool HasWholeFolder(const std::string& task) const;
    /// Moves a folder of files there, unless another program came first.
    void KeepFolder(const std::string& task, const std::filesystem::path& folder) const;

  private:
    std::filesystem::path m_place;
    std::string m_job; ///< the fingerprint of the build and the inputs
    Values m_values;
};

} // namespace ns3::wsn

#endif // WSN_CHECKPOINTS_H
