// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SIGNAL_CLEANUP_H
#define WSN_SIGNAL_CLEANUP_H

#include <sys/types.h>

#include <filesystem>
#include <mutex>
#include <set>

// What a program that dies of Ctrl-C, or of its like, must not leave behind.

namespace ns3::wsn
{

/// Held to make, commit or discard an output, and to start or reap a child.
inline std::mutex g_cleanupMutex;
/// The children that are killed before any folder is removed.
inline std::set<pid_t> g_children;

/// A hidden folder in which an output takes shape. It goes away with the object, or on a signal.
class TemporaryFolder
{
  public:
    /// It lies in `folder`, or in the nearest parent that exists. `target` is for messages.
    TemporaryFolder(const std::filesystem::path& folder, const std::filesystem::path& target);
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const std::filesystem::path& Path() const;

  private:
    std::filesystem::path m_path;
};

/// While it lives, a signal also removes that folder. So does an exception that passes it, as that
/// of an Interruption.
class RemoveOnSignal
{
  public:
    explicit RemoveOnSignal(std::filesystem::path folder);
    ~RemoveOnSignal();
    RemoveOnSignal(const RemoveOnSignal&) = delete;
    RemoveOnSignal& operator=(const RemoveOnSignal&) = delete;

  private:
    std::filesystem::path m_folder;
};

/// From now on, SIGINT, SIGTERM and SIGHUP remove those folders before they end the program. Call
/// it before any thread starts.
void CleanUpOnSignals();

/// If one of those signals has come, this cleans up, and the program dies of it.
void EndIfSignalled();

} // namespace ns3::wsn

#endif // WSN_SIGNAL_CLEANUP_H
