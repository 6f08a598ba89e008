// SPDX-License-Identifier: GPL-2.0-or-later

// For LD_PRELOAD: every lock fails with the errno in WSN_LOCK_ERROR, as on a file system that has
// none.

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <cstdarg>
#include <cstdlib>

namespace
{

int
Refuse()
{
    errno = std::atoi(std::getenv("WSN_LOCK_ERROR"));
    return -1;
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

int
flock(int, int) noexcept
{
    return Refuse();
}

int
fcntl(int file, int command, ...)
{
    va_list rest;
    va_start(rest, command);
    void* argument = va_arg(rest, void*);
    va_end(rest);
    const auto real = reinterpret_cast<decltype(&fcntl)>(dlsym(RTLD_NEXT, "fcntl"));
    const bool locks = command == F_SETLK || command == F_SETLKW || command == F_GETLK;
    return locks ? Refuse() : real(file, command, argument);
}

[[gnu::alias("fcntl")]] int fcntl64(int, int, ...);

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
