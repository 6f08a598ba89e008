// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/signal-cleanup.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <thread>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

constexpr std::array ENDING_SIGNALS{SIGINT, SIGTERM, SIGHUP};

std::set<fs::path> g_foldersToRemove;
sigset_t g_watchedSignals; ///< empty until CleanUpOnSignals()

void
DiscardPendingOutputs()
{
    // The lock is kept, so that no commit or child can start before the program's death.
    g_cleanupMutex.lock();
    for (const pid_t child : g_children)
    {
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
    }
    for (const fs::path& folder : g_foldersToRemove)
    {
        // Other threads still work. Once it is renamed, they can make no new file in it.
        const fs::path discarded = fs::path(folder) += "-discarded";
        std::error_code ignored;
        fs::rename(folder, discarded, ignored);
        fs::remove_all(discarded, ignored);
    }
}

} // namespace

// Using the nearest folder that exists leaves no empty parents behind after a failure, and keeps
// the final rename within one file system.
TemporaryFolder::TemporaryFolder(const fs::path& folder, const fs::path& target)
{
    fs::path existing = fs::absolute(folder.empty() ? "." : folder);
    std::error_code ignored;
    while (!fs::exists(existing, ignored))
    {
        existing = existing.parent_path();
    }
    std::string name = (existing / ".wsn-ids-partial-XXXXXX").string();
    const std::lock_guard lock(g_cleanupMutex);
    if (mkdtemp(name.data()) == nullptr)
    {
        const int cause = errno;
        throw Error(fmt::format("{}: cannot write in {}: {}. Choose another place for the output.",
                                target.string(),
                                existing.string(),
                                std::strerror(cause)),
                    cause == ENOSPC || cause == EDQUOT || cause == EIO ? Error::Kind::Failure
                                                                       : Error::Kind::BadInput);
    }
    m_path = name;
    g_foldersToRemove.insert(m_path);
}

TemporaryFolder::~TemporaryFolder()
{
    const std::lock_guard lock(g_cleanupMutex);
    std::error_code ignored;
    fs::remove_all(m_path, ignored);
    g_foldersToRemove.erase(m_path);
}

const fs::path&
TemporaryFolder::Path() const
{
    return m_path;
}

RemoveOnSignal::RemoveOnSignal(fs::path folder)
    : m_folder(std::move(folder))
{
    const std::lock_guard lock(g_cleanupMutex);
    g_foldersToRemove.insert(m_folder);
}

RemoveOnSignal::~RemoveOnSignal()
{
    const std::lock_guard lock(g_cleanupMutex);
    if (std::error_code ignored; std::uncaught_exceptions() > 0)
    {
        fs::remove_all(m_folder, ignored);
    }
    g_foldersToRemove.erase(m_folder);
}

void
CleanUpOnSignals()
{
    std::signal(SIGCHLD, SIG_DFL); // if it were ignored, no child's exit status could be learned
    for (const int signal : ENDING_SIGNALS)
    {
        struct sigaction action = {};
        sigaction(signal, nullptr, &action);
        if (action.sa_handler != SIG_IGN) // as under nohup
        {
            sigaddset(&g_watchedSignals, signal);
        }
    }
    pollfd watch{signalfd(-1, &g_watchedSignals, SFD_CLOEXEC), POLLIN, 0};
    if (watch.fd < 0)
    {
        throw Error(fmt::format("cannot watch for signals: {}.", std::strerror(errno)),
                    Error::Kind::Failure);
    }
    pthread_sigmask(SIG_BLOCK, &g_watchedSignals, nullptr);
    // A thread, because a signal handler may not walk a folder. It never reads the signal, which so
    // stays pending for every thread to see.
    std::thread([watch]() mutable {
        TEMP_FAILURE_RETRY(poll(&watch, 1, -1));
        EndIfSignalled();
    }).detach();
}

void
EndIfSignalled()
{
    sigset_t pending;
    sigpending(&pending);
    for (const int signal : ENDING_SIGNALS)
    {
        if (sigismember(&pending, signal) == 1 && sigismember(&g_watchedSignals, signal) == 1)
        {
            DiscardPendingOutputs();
            pthread_sigmask(SIG_UNBLOCK, &g_watchedSignals, nullptr);
        }
    }
}

} // namespace ns3::wsn
