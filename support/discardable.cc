// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/discardable.h"

#include "support/staging.h"

#include "ns3/wsn-output.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

std::set<pid_t> g_writers;

} // namespace

Discardable::Discardable(fs::path folder)
    : m_folder(std::move(folder))
{
    const std::lock_guard lock(g_stagingMutex);
    g_stagingFolders.insert(m_folder);
}

Discardable::~Discardable()
{
    const std::lock_guard lock(g_stagingMutex);
    g_stagingFolders.erase(m_folder);
}

pid_t
ForkWriter()
{
    const std::lock_guard lock(g_stagingMutex);
    const pid_t child = fork();
    if (child > 0)
    {
        g_writers.insert(child);
    }
    return child;
}

int
ReapWriter(pid_t child)
{
    const std::lock_guard lock(g_stagingMutex);
    int status = 0;
    waitpid(child, &status, 0);
    g_writers.erase(child);
    return status;
}

void
DiscardPendingOutputs()
{
    // The lock is kept, so that no commit or child can start before the program's death.
    g_stagingMutex.lock();
    for (const pid_t child : g_writers)
    {
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
    }
    for (const fs::path& staging : g_stagingFolders)
    {
        // Other threads still work. Once it is renamed, they can make no new file in it.
        const fs::path discarded = fs::path(staging) += "-discarded";
        std::error_code ignored;
        fs::rename(staging, discarded, ignored);
        fs::remove_all(discarded, ignored);
    }
}

} // namespace ns3::wsn
