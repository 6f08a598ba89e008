// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/discardable.h"

#include "support/staging.h"

#include "ns3/wsn-output.h"

#include <sys/wait.h>

#include <csignal>

namespace ns3::wsn
{

namespace fs = std::filesystem;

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

void
DiscardPendingOutputs()
{
    // The lock is kept, so that no commit or child can start before the program's death.
    g_stagingMutex.lock();
    for (const pid_t child : g_children)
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
