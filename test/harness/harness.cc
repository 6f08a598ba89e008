// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/harness.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace ns3::wsn::test
{

namespace fs = std::filesystem;

fs::path
SourcePath(const std::string& relative)
{
    return fs::path(WSN_IDS_SOURCE_DIR) / relative;
}

fs::path
BuildPath(const std::string& relative)
{
    return fs::path(WSN_IDS_BUILD_DIR) / relative;
}

fs::path
RealData(const std::string& name)
{
    const char* folder = std::getenv("WSN_IDS_DATA");
    return folder == nullptr || *folder == '\0' ? fs::path() : fs::absolute(folder) / name;
}

bool
IsThorough()
{
    return std::getenv("WSN_IDS_THOROUGH") != nullptr;
}

int
Repeats(int quick, int thorough)
{
    return IsThorough() ? thorough : quick;
}

/// RapidCheck takes its settings from the environment alone.
const int RAPIDCHECK_IS_SET =
    setenv("RC_PARAMS", ("seed=1 max_success=" + std::to_string(Repeats(25, 100))).c_str(), 0);

std::string
ReadFile(const fs::path& path)
{
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    return content.str();
}

std::string
BadInputMessage(const std::function<void()>& action)
{
    try
    {
        action();
    }
    catch (const Error& error)
    {
        EXPECT_EQ(error.GetKind(), Error::Kind::BadInput) << error.what();
        return error.what();
    }
    ADD_FAILURE() << "no error was thrown";
    return "";
}

Scratch::Scratch()
{
    std::string name = (fs::temp_directory_path() / "wsn-ids-test-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr)
    {
        throw std::runtime_error("cannot make " + name);
    }
    m_path = name;
}

Scratch::~Scratch()
{
    std::error_code ignored;
    fs::remove_all(m_path, ignored);
}

fs::path
Scratch::operator/(const std::string& name) const
{
    return m_path / name;
}

fs::path
Scratch::Write(const std::string& name, const std::string& content) const
{
    fs::path path = m_path / name;
    fs::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << content;
    return path;
}

fs::path
Scratch::WriteProgram(const std::string& name, const std::string& content) const
{
    fs::path path = Write(name, content);
    fs::permissions(path, fs::perms::owner_all);
    return path;
}

std::vector<std::string>
Scratch::List() const
{
    std::vector<std::string> names;
    for (const auto& entry : fs::recursive_directory_iterator(m_path))
    {
        names.push_back(entry.path().lexically_relative(m_path).string());
    }
    std::sort(names.begin(), names.end());
    return names;
}

ProgramResult
Scratch::Run(const std::vector<std::string>& arguments, const fs::path& program) const
{
    const Scratch streams;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, m_path.c_str());
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions,
                                     STDOUT_FILENO,
                                     (streams / "out").c_str(),
                                     O_WRONLY | O_CREAT,
                                     0600);
    posix_spawn_file_actions_addopen(&actions,
                                     STDERR_FILENO,
                                     (streams / "err").c_str(),
                                     O_WRONLY | O_CREAT,
                                     0600);

    std::vector<char*> argv{const_cast<char*>(program.c_str())};
    for (const std::string& argument : arguments)
    {
        argv.push_back(const_cast<char*>(argument.c_str()));
    }
    argv.push_back(nullptr);
    pid_t child = 0;
    const int failure = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0)
    {
        throw std::runtime_error("cannot start " + program.string());
    }
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            ReadFile(streams / "out"),
            ReadFile(streams / "err")};
}

} // namespace ns3::wsn::test
