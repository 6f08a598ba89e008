// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/durable.h"

#include "ns3/wsn-error.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <set>

namespace ns3::wsn
{

namespace fs = std::filesystem;

FileNames
ListFolder(const fs::path& folder)
{
    FileNames names;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored))
    {
        names.push_back(entry.path().filename());
    }
    std::sort(names.begin(), names.end());
    return names;
}

void
Sync(const fs::path& path)
{
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const int cause = file < 0 || fsync(file) != 0 ? errno : 0;
    if (file >= 0)
    {
        close(file);
    }
    // Some file systems have no way to sync, and a folder may be writable but not readable.
    if (cause != 0 && cause != EINVAL && cause != ENOTSUP && cause != EACCES)
    {
        throw Error(fmt::format("cannot write {}: {}. Check that the disk has room.",
                                path.string(),
                                std::strerror(cause)),
                    Error::Kind::Failure);
    }
}

void
SyncTree(const fs::path& folder)
{
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
    {
        Sync(entry.path());
    }
    Sync(folder);
}

void
MakeFolders(const fs::path& folder)
{
    if (const fs::path absolute = fs::absolute(folder); !fs::is_directory(absolute))
    {
        MakeFolders(absolute.parent_path());
        fs::create_directory(absolute);
        Sync(absolute.parent_path());
    }
}

void
MoveFiles(const FileNames& names, const fs::path& from, const fs::path& to)
{
    std::set<fs::path> parents;
    for (const fs::path& name : names)
    {
        MakeFolders((to / name).parent_path());
        std::error_code error;
        fs::rename(from / name, to / name, error);
        if (error == std::errc::cross_device_link) // a subfolder is a link to another disk
        {
            fs::copy_file(from / name, to / name, fs::copy_options::overwrite_existing);
            Sync(to / name);
            fs::remove(from / name);
        }
        else if (error)
        {
            throw Error(fmt::format("cannot move {} to {}: {}.",
                                    (from / name).string(),
                                    (to / name).string(),
                                    error.message()),
                        Error::Kind::Failure);
        }
        parents.insert(name.parent_path());
    }
    for (const fs::path& parent : parents)
    {
        Sync(to / parent);
        Sync(from / parent);
    }
}

} // namespace ns3::wsn
