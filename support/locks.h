// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LOCKS_H
#define WSN_LOCKS_H

#include <filesystem>

namespace ns3::wsn
{

/// Whether the file lies on a file system that has no locks, as Lustre and NFS may be mounted.
bool LacksLocks(const std::filesystem::path& file);

/// The name of SQLite's VFS that takes no locks.
inline constexpr const char* SQLITE_WITHOUT_LOCKS = "unix-none";

/// The VFS with which SQLite can open the file: its default, unless the file LacksLocks().
const char* SqliteVfsFor(const std::filesystem::path& file);

} // namespace ns3::wsn

#endif // WSN_LOCKS_H
