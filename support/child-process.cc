// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/child-process.h"

#include "support/processors.h"
#include "support/signal-cleanup.h"

#include "ns3/wsn-error.h"

#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <utility>

namespace ns3::wsn
{
namespace
{

/// No exception may lead a child back into its parent's code.
[[noreturn]] void
LiveAsChildOf(pid_t parent, const std::function<int()>& body) noexcept
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
    {
        _exit(EXIT_FAILURE); // it died before the line above
    }
    // The thread for which the parent blocks its signals is not in this process.
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, nullptr);
    UnbindThread();
    _exit(body());
}

} // namespace

ChildProcess::ChildProcess(const std::function<int()>& body)
{
    const pid_t parent = getpid();
    std::unique_lock lock(g_cleanupMutex);
    m_id = fork();
    if (m_id < 0)
    {
        throw Error(fmt::format("cannot start a process: {}. In a sweep, give fewer --jobs.",
                                std::strerror(errno)),
                    Error::Kind::Failure);
    }
    if (m_id == 0)
    {
        lock.unlock();
        LiveAsChildOf(parent, body);
    }
    g_children.insert(m_id);
}

ChildProcess::~ChildProcess()
{
    if (m_id > 0)
    {
        kill(m_id, SIGKILL);
        Wait();
    }
}

int
ChildProcess::Wait()
{
    std::unique_lock lock(g_cleanupMutex);
    // An ending that cannot be learned, as when SIGCHLD is ignored, is no success.
    int status = W_EXITCODE(EXIT_FAILURE, 0);
    TEMP_FAILURE_RETRY(waitpid(m_id, &status, 0));
    g_children.erase(std::exchange(m_id, 0));
    lock.unlock();
    // Ctrl-C goes to the whole process group, and must not be reported as the child's failure.
    EndIfSignalled();
    return status;
}

} // namespace ns3::wsn
