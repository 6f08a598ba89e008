// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_STAGING_H
#define WSN_STAGING_H

#include <sys/types.h>

#include <filesystem>
#include <mutex>
#include <set>

namespace ns3::wsn
{

/// Held to make, commit or discard an output, and to start or reap a child.
inline std::mutex g_stagingMutex;
/// What DiscardPendingOutputs() removes.
inline std::set<std::filesystem::path> g_stagingFolders;
/// What it kills first.
inline std::set<pid_t> g_children;

} // namespace ns3::wsn

#endif // WSN_STAGING_H
