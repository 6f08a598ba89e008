// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DURABLE_H
#define WSN_DURABLE_H

#include <filesystem>
#include <vector>

// The steps by which a file comes to outlive a power cut. Each throws if it fails.

namespace ns3::wsn
{

/// Paths from some folder.
using FileNames = std::vector<std::filesystem::path>;

/// What a folder holds, sorted. Empty if there is no such folder.
FileNames ListFolder(const std::filesystem::path& folder);

/// Waits until a file's bytes, or a folder's list of names, are on the disk.
void Sync(const std::filesystem::path& path);
/// The same for a folder and all that it holds.
void SyncTree(const std::filesystem::path& folder);

/// Makes a folder and its missing parents, and syncs their names.
void MakeFolders(const std::filesystem::path& folder);

/// Moves files that are synced from one folder to another, in order, and then syncs both.
void MoveFiles(const FileNames& names,
               const std::filesystem::path& from,
               const std::filesystem::path& to);

} // namespace ns3::wsn

#endif // WSN_DURABLE_H
