// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_STAGING_H
#define WSN_STAGING_H

#include <sys/types.h>

#include <filesystem>
#include <mutex>
#include <set>

// What a program that dies of Ctrl-C, or of its like, must not leave behind.

namespace ns3::wsn
{

/// Held to make, commit or discard an output, and to start or reap a child.
inline std::mutex g_stagingMutex;
/// The children that are killed before any folder is removed.
inline std::set<pid_t> g_children;

/// A hidden folder in which an output takes shape. It goes away with the object, or on a signal.
class StagingFolder
{
  public:
    /// It lies in `folder`, or in the nearest parent that exists. `target` is for messages.
    StagingFolder(const std::filesystem::path& folder, const std::filesystem::path& target);
    ~StagingFolder();
    StagingFolder(const StagingFolder&) = delete;
    StagingFolder& operator=(const StagingFolder&) = delete;

    const std::filesystem::path& Path() const;

  private:
    std::filesystem::path m_path;
};

/// While it lives, a signal also removes that folder, which it neither makes nor removes itself.
class Discardable
{
  public:
    explicit Discardable(std::filesystem::path folder);
    ~Discardable();
    Discardable(const Discardable&) = delete;
    Discardable& operator=(const Discardable&) = delete;

  private:
    std::filesystem::path m_folder;
};

/// From now on, SIGINT, SIGTERM and SIGHUP remove those folders before they end the program. Call
/// it before any thread starts.
void CleanUpOnSignals();

/// If one of those signals has come, this cleans up, and the program dies of it.
void EndIfSignalled();

/// Removes whatever is still pending, for a program that is about to die of a signal.
void DiscardPendingOutputs();

} // namespace ns3::wsn

#endif // WSN_STAGING_H
