// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/child-program.h"

#include "support/child-process.h"
#include "support/interruption.h"

#include "ns3/wsn-error.h"

#include <boost/iostreams/device/file_descriptor.hpp>
#include <boost/iostreams/stream.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <sstream>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;
namespace io = boost::iostreams;

/// Closes its descriptor in the end.
using DescriptorStream = io::stream<io::file_descriptor_source>;

/// Turns a child process into the program. It returns only if that fails.
int
Become(const ChildProgram& program, int output, int errors)
{
    std::vector<char*> words{const_cast<char*>(program.file.c_str())};
    for (const std::string& argument : program.arguments)
    {
        words.push_back(const_cast<char*>(argument.c_str()));
    }
    words.push_back(nullptr);
    dup2(program.input ? *program.input : open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(program.showsErrors ? STDERR_FILENO : errors, STDERR_FILENO);
    if (chdir(program.folder.c_str()) == 0)
    {
        execv(words[0], words.data());
    }
    dprintf(STDERR_FILENO, "cannot start %s: %s\n", words[0], std::strerror(errno));
    return EXIT_FAILURE;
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
        throw Error(fmt::format("cannot start {}: {}.", file.string(), std::strerror(errno)),
                    Error::Kind::Failure);
    }
    DescriptorStream errors(errorFile, io::close_handle);
    DescriptorStream output(pipe[0], io::close_handle);
    io::file_descriptor_sink childsEnd(pipe[1], io::close_handle);

    ChildProcess child([&] { return Become(*this, pipe[1], errorFile); });
    childsEnd.close();
    std::string lastOutput = ReadLastLine(output, onBlankLine);
    const bool succeeded = child.Wait() == 0;
    Interruption::CheckNow(); // Ctrl-C ends the child too, which is then not its failure
    return {succeeded, std::move(lastOutput), ReadLastLine(errors.seekg(0), [] {})};
}

} // namespace ns3::wsn
