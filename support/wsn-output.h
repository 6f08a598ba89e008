// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_OUTPUT_H
#define WSN_OUTPUT_H

#include <filesystem>
#include <memory>
#include <vector>

namespace ns3::wsn
{

class TemporaryFolder;

/**
 * A file that appears whole or not at all.
 *
 * Write to Path(), which lies in a hidden folder beside the target and has the target's name, then
 * call Commit(), which returns once the file is on the disk. Without that call nothing is left
 * behind. Whoever writes the file must check that it closed.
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

    std::filesystem::path Path() const;
    void Commit();

  private:
    std::filesystem::path m_target;
    std::unique_ptr<TemporaryFolder> m_temporary;
    bool m_force;
};

} // namespace ns3::wsn

#endif // WSN_OUTPUT_H
