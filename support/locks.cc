// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/locks.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace ns3::wsn
{

bool
LacksLocks(const std::filesystem::path& file)
{
    const auto unsupported = [](int result) {
        return result != 0 && (errno == ENOLCK || errno == ENOSYS || errno == EOPNOTSUPP);
    };
    const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
    struct flock firstByte = {};
    firstByte.l_type = F_RDLCK;
    firstByte.l_len = 1;
    // SQLite takes the first kind of lock, and HDF5 the second.
    const bool lacks = unsupported(fcntl(descriptor, F_SETLK, &firstByte)) ||
                       unsupported(flock(descriptor, LOCK_SH | LOCK_NB));
    close(descriptor);
    return lacks;
}

const char*
SqliteVfsFor(const std::filesystem::path& file)
{
    return LacksLocks(file) ? SQLITE_WITHOUT_LOCKS : "";
}

} // namespace ns3::wsn
