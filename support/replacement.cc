// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/replacement.h"

#include "support/text-file.h"

#include "ns3/wsn-error.h"

#include <boost/iostreams/device/file_descriptor.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;
namespace io = boost::iostreams;

constexpr const char* JOURNAL = ".wsn-ids-replacing";
/// In the journal: the files that are being replaced.
constexpr const char* EARLIER = "earlier";
/// In the journal, once all of those have left: the names of the new files, in order.
constexpr const char* ARRIVING = "arriving";

/// Waits for other programs that replace files in the folder, where the file system can tell. The
/// lock lasts as long as the result.
io::file_descriptor
LockFolder(const fs::path& folder)
{
    const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    flock(descriptor, LOCK_EX);
    return io::file_descriptor(descriptor, io::close_handle);
}

/// Earlier files must come back even on a disk that can no longer sync.
void
TrySync(const fs::path& folder)
{
    try
    {
        Sync(folder);
    }
    catch (const Error&)
    {
    }
}

void
MoveBack(const fs::path& from, const fs::path& to)
{
    FileNames names;
    for (const fs::path& name : ListFolder(from))
    {
        if (fs::is_directory(fs::symlink_status(from / name)) && fs::is_directory(to / name))
        {
            MoveBack(from / name, to / name);
            continue;
        }
        names.push_back(name);
    }
    MoveFiles(names, from, to);
}

/// Leaves the new files if the last has arrived, and else the earlier ones. It may be cut short
/// and repeated.
void
Settle(const fs::path& folder)
{
    const fs::path journal = folder / JOURNAL;
    if (!fs::is_directory(fs::symlink_status(journal)))
    {
        return;
    }
    const FileNames arriving = ReadFileNames(journal / ARRIVING);
    if (arriving.empty() || !fs::exists(folder / arriving.back()))
    {
        for (const fs::path& name : arriving)
        {
            fs::remove(folder / name);
        }
        TrySync(folder);
        fs::remove(journal / ARRIVING);
        TrySync(journal);
        MoveBack(journal / EARLIER, folder);
    }
    fs::remove_all(journal / EARLIER);
    TrySync(journal);
    fs::remove_all(journal);
}

FileNames
ListArriving(const fs::path& temporary, const fs::path& last)
{
    FileNames names;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(temporary))
    {
        if (entry.is_regular_file())
        {
            names.push_back(entry.path().lexically_relative(temporary));
        }
    }
    std::sort(names.begin(), names.end());
    std::stable_partition(names.begin(), names.end(), [&](auto& name) { return name != last; });
    return names;
}

/// Removes the subfolders that these files left, if they are empty now.
void
Prune(const fs::path& folder, const FileNames& names)
{
    for (const fs::path& name : names)
    {
        if (name.has_parent_path())
        {
            rmdir((folder / name.parent_path()).c_str());
        }
    }
}

} // namespace

void
RequireFree(const fs::path& target, bool force)
{
    std::error_code ignored;
    const fs::file_status status = fs::status(target, ignored);
    if (fs::exists(status) && !fs::is_regular_file(status))
    {
        throw Error(fmt::format("{} is a folder or a device. Name a file.", target.string()));
    }
    if (fs::exists(status) && !force)
    {
        throw Error(
            fmt::format("{} exists already. Choose another name, or replace it with --force.",
                        target.string()));
    }
}

void
ReplaceFiles(const fs::path& folder,
             const fs::path& temporary,
             const fs::path& last,
             const std::function<FileNames()>& chooseLeaving)
{
    SyncTree(temporary);
    MakeFolders(folder);
    const io::file_descriptor lock = LockFolder(folder);
    Settle(folder);

    const FileNames arriving = ListArriving(temporary, last);
    if (arriving.empty())
    {
        return;
    }
    FileNames leaving = chooseLeaving();
    std::copy_if(arriving.begin(), arriving.end(), std::back_inserter(leaving), [&](auto& name) {
        return fs::exists(fs::symlink_status(folder / name)) &&
               std::count(leaving.begin(), leaving.end(), name) == 0;
    });
    const fs::path journal = folder / JOURNAL;
    bool lastIsNew = false;
    try
    {
        MakeFolders(journal);
        MoveFiles(leaving, folder, journal / EARLIER);
        WriteFileNames(temporary / ARRIVING, arriving);
        Sync(temporary / ARRIVING);
        MoveFiles({ARRIVING}, temporary, journal);
        MoveFiles({arriving.begin(), arriving.end() - 1}, temporary, folder);
        lastIsNew = true;
        MoveFiles({arriving.back()}, temporary, folder);
        fs::rename(journal, temporary / JOURNAL);
    }
    catch (const std::exception&)
    {
        if (lastIsNew)
        {
            fs::remove(folder / arriving.back());
        }
        Settle(folder);
        Prune(folder, arriving);
        throw;
    }
    Prune(folder, leaving);
}

void
RestoreFolder(const fs::path& folder)
{
    if (std::error_code ignored; !folder.empty() && fs::exists(folder / JOURNAL, ignored))
    {
        const io::file_descriptor lock = LockFolder(folder);
        Settle(folder);
    }
}

} // namespace ns3::wsn
