// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/child-program.h"

#include "support/discardable.h"
#include "support/processors.h"

#include "ns3/wsn-error.h"

#include <boost/iostreams/device/file_descriptor.hpp>
#include <boost/iostreams/stream.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <sstream>
#include <thread>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;
namespace io = boost::iostreams;

/// Closes its descriptor in the end.
using DescriptorStream = io::stream<io::file_descriptor_source>;

[[noreturn]] void
FailToStart(const fs::path& file, int cause)
{
    throw Error(fmt::format("cannot start {}: {}.", file.string(), std::strerror(cause)),
                Error::Kind::Failure);
}

/// Closes `output`, which is then the child's alone.
pid_t
Spawn(const ChildProgram& program, int output, int errors)
{
    std::vector<char*> words{const_cast<char*>(program.file.c_str())};
    for (const std::string& argument : program.arguments)
    {
        words.push_back(const_cast<char*>(argument.c_str()));
    }
    words.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, program.folder.c_str());
    program.input
        ? posix_spawn_file_actions_adddup2(&actions, *program.input, STDIN_FILENO)
        : posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (!program.showsErrors)
    {
        posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    }

    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    pid_t child = -1;
    int failure = 0;
    // A thread of its own starts it, so that the caller's stays bound.
    std::thread([&] {
        UnbindThread();
        failure = posix_spawn(&child, words[0], &actions, &attributes, words.data(), environ);
    }).join();
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(output);
    if (failure != 0)
    {
        FailToStart(program.file, failure);
    }
    return child;
}

std::string
ReadLastLine(std::istream& lines, const std::function<void()>& onBlankLine)
{
    std::string last;
    for (std::string line; std::getline(lines, line);)
    {
        const std::size_t start = line.find_first_not_of(" \t");
        if (start == std::string::npos)
        {
            onBlankLine();
            continue;
        }
        last = std::move(line.erase(0, start));
    }
    return last;
}

} // namespace

fs::path
FindProgram(const char* name, std::vector<fs::path> folders)
{
    const char* variable = std::getenv("PATH");
    std::istringstream path(variable == nullptr ? "" : variable);
    for (std::string folder; std::getline(path, folder, ':');)
    {
        folders.emplace_back(folder);
    }
    for (const fs::path& folder : folders)
    {
        const fs::path program = folder / name;
        std::error_code ignored;
        if (fs::is_regular_file(program, ignored) && access(program.c_str(), X_OK) == 0)
        {
            return fs::absolute(program);
        }
    }
    return {};
}

ChildProgram::Ending
ChildProgram::Run() const
{
    // Errors go to a file in memory, since a second pipe could fill up while the first is read.
    const int errorFile = memfd_create("errors", MFD_CLOEXEC);
    std::array<int, 2> pipe{};
    if (errorFile < 0 || pipe2(pipe.data(), O_CLOEXEC) != 0)
    {
        FailToStart(file, errno);
    }
    DescriptorStream errors(errorFile, io::close_handle);
    DescriptorStream output(pipe[0], io::close_handle);

    Child child([&] { return Spawn(*this, pipe[1], errorFile); });
    std::string lastOutput = ReadLastLine(output, onBlankLine);
    const bool succeeded = child.Wait() == 0;
    return {succeeded, std::move(lastOutput), ReadLastLine(errors.seekg(0), [] {})};
}

} // namespace ns3::wsn
