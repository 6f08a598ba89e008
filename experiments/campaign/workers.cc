// SPDX-License-Identifier: GPL-2.0-or-later

#include "experiments/campaign/workers.h"

#include "support/discardable.h"
#include "support/processors.h"

#include "ns3/wsn-progress.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <omp.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <csignal>
#include <cstring>
#include <list>
#include <optional>

namespace ns3::wsn
{
namespace
{

constexpr int EXIT_BAD_INPUT = 2;

[[noreturn]] void
FailTo(const char* action, int cause)
{
    throw Error(fmt::format("cannot {}: {}. Give fewer --jobs.", action, std::strerror(cause)),
                Error::Kind::Failure);
}

/// A failure's message goes up a pipe, which works on a full disk too.
[[noreturn]] void
WorkAndExit(const std::function<void()>& work, pid_t parent, int pipe)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
    {
        _exit(EXIT_FAILURE); // it died before the line above
    }
    // The thread for which the parent blocks its signals is not in this process. Ctrl-C is
    // left to the parent, which would else take this death for a failed run, and go on. A handler
    // does that, since a program that the worker starts would inherit SIG_IGN.
    if (std::signal(SIGINT, [](int) {}) == SIG_IGN)
    {
        std::signal(SIGINT, SIG_IGN);
    }
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, nullptr);
    UnbindThread();
    omp_set_num_threads(1);
    try
    {
        work();
    }
    catch (const std::exception& exception)
    {
        dprintf(pipe, "%.*s", PIPE_BUF, exception.what());
        const auto* error = dynamic_cast<const Error*>(&exception);
        _exit(error != nullptr && error->GetKind() == Error::Kind::BadInput ? EXIT_BAD_INPUT
                                                                            : EXIT_FAILURE);
    }
    _exit(EXIT_SUCCESS);
}

/// A fork without exec: it runs the very code of its parent, even if that is rebuilt meanwhile.
class Worker
{
  public:
    Worker(std::size_t task, const std::function<void(std::size_t)>& work)
        : m_task(task)
    {
        std::array<int, 2> ends{};
        if (pipe2(ends.data(), O_CLOEXEC) != 0)
        {
            FailTo("start a worker", errno);
        }
        const pid_t parent = getpid();
        m_child.emplace([&] {
            const pid_t id = fork();
            if (id < 0)
            {
                const int cause = errno;
                close(ends[0]);
                close(ends[1]);
                FailTo("start a worker", cause);
            }
            return id;
        });
        if (m_child->IsThisProcess())
        {
            WorkAndExit([&] { work(task); }, parent, ends[1]);
        }
        close(ends[1]);
        m_pipe = ends[0];
    }

    ~Worker()
    {
        close(m_pipe);
    }

    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    /// Ready once the worker has failed or ended.
    pollfd Watch() const
    {
        return {m_pipe, POLLIN, 0};
    }

    void Finish(Failures& failures)
    {
        const int status = m_child->Wait();
        std::string message(PIPE_BUF, '\0');
        message.resize(std::max<ssize_t>(0, read(m_pipe, message.data(), message.size())));
        if (WIFSIGNALED(status))
        {
            message = fmt::format("its process died of signal {} ({}).",
                                  WTERMSIG(status),
                                  strsignal(WTERMSIG(status)));
        }
        if (status != 0 || !message.empty())
        {
            const bool badInput = WIFEXITED(status) && WEXITSTATUS(status) == EXIT_BAD_INPUT;
            failures.emplace(
                m_task,
                Error(message, badInput ? Error::Kind::BadInput : Error::Kind::Failure));
        }
    }

  private:
    std::size_t m_task;
    std::optional<Child> m_child;
    int m_pipe;
};

std::list<Worker>::iterator
WaitForAny(std::list<Worker>& workers)
{
    std::vector<pollfd> watched;
    watched.reserve(workers.size());
    for (const Worker& worker : workers)
    {
        watched.push_back(worker.Watch());
    }
    while (poll(watched.data(), watched.size(), -1) < 0)
    {
        if (errno != EINTR)
        {
            FailTo("wait for the workers", errno);
        }
    }
    const auto ready = std::find_if(watched.begin(), watched.end(), [](const pollfd& pipe) {
        return pipe.revents != 0;
    });
    return std::next(workers.begin(), ready - watched.begin());
}

} // namespace

Failures
RunInWorkers(const std::string& what,
             const std::vector<std::size_t>& tasks,
             std::size_t jobs,
             const std::function<void(std::size_t)>& work,
             const std::function<void()>& between)
{
    Progress progress(what, tasks.size());
    Failures failures;
    std::list<Worker> workers;
    for (auto next = tasks.begin(); next != tasks.end() || !workers.empty();)
    {
        if (next != tasks.end() && workers.size() < jobs)
        {
            workers.emplace_back(*next++, work);
            continue;
        }
        const auto ended = WaitForAny(workers);
        ended->Finish(failures);
        workers.erase(ended);
        between();
        progress.Advance();
    }
    return failures;
}

} // namespace ns3::wsn
