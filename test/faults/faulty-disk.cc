// SPDX-License-Identifier: GPL-2.0-or-later

// For LD_PRELOAD: fails one of the calls by which a program and its children change files.
//
//   WSN_FAULT_LOG   a file that gets a letter for each call below the working folder
//   WSN_FAULT_CALL  the call to fail, from 1, as counted by that file's length
//   WSN_FAULT_KILL  if set, the process is killed there

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

namespace
{

namespace fs = std::filesystem;

bool
Fails(char letter)
{
    const int before = errno;
    const int log = open(std::getenv("WSN_FAULT_LOG"), O_WRONLY | O_APPEND | O_CREAT, 0600);
    syscall(SYS_write, log, &letter, 1);
    const bool fails = lseek(log, 0, SEEK_CUR) == std::atol(std::getenv("WSN_FAULT_CALL"));
    syscall(SYS_close, log);
    if (fails && std::getenv("WSN_FAULT_KILL") != nullptr)
    {
        std::raise(SIGKILL);
    }
    errno = fails ? EDQUOT : before;
    return fails;
}

/// Only a sync counts for a file that is open for reading.
bool
Fails(char letter, int file)
{
    const int before = errno;
    std::error_code ignored;
    const std::string path = fs::read_symlink("/proc/self/fd/" + std::to_string(file), ignored);
    // Closing a file that was only locked loses nothing.
    const bool counts = file > STDERR_FILENO && path.rfind(fs::current_path(), 0) == 0 &&
                        fs::path(path).filename() != "lock" &&
                        (letter == 's' || (fcntl(file, F_GETFL) & O_ACCMODE) != O_RDONLY);
    errno = before;
    return counts && Fails(letter);
}

/// As on NFS, the file is closed all the same.
int
Closed(bool fails, int result)
{
    errno = fails ? EDQUOT : errno;
    return fails ? -1 : result;
}

} // namespace

#define REAL(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

ssize_t
write(int file, const void* data, size_t size)
{
    return Fails('w', file) ? -1 : REAL(write)(file, data, size);
}

ssize_t
writev(int file, const iovec* parts, int count)
{
    return Fails('w', file) ? -1 : REAL(writev)(file, parts, count);
}

ssize_t
pwrite(int file, const void* data, size_t size, off_t offset)
{
    return Fails('w', file) ? -1 : REAL(pwrite)(file, data, size, offset);
}

ssize_t
pwrite64(int file, const void* data, size_t size, off64_t offset)
{
    return Fails('w', file) ? -1 : REAL(pwrite64)(file, data, size, offset);
}

int
fsync(int file)
{
    return Fails('s', file) ? -1 : 0; // the tests cut no power, and need not wait for the disk
}

int
fdatasync(int file)
{
    return fsync(file);
}

int
close(int file)
{
    const bool fails = Fails('c', file);
    return Closed(fails, REAL(close)(file));
}

int
fclose(FILE* file)
{
    const bool fails = Fails('c', fileno(file));
    return Closed(fails, REAL(fclose)(file));
}

int
rename(const char* from, const char* to) noexcept
{
    return Fails('r') ? -1 : REAL(rename)(from, to);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
