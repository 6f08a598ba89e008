// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/campaign/workers.h"

#include "datasets/table/lists.h"
#include "support/child-process.h"
#include "support/interruption.h"
#include "support/progress.h"

#include <boost/iostreams/device/file_descriptor.hpp>
#include <boost/scope_exit.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <omp.h>
#include <poll.h>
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

namespace io = boost::iostreams;

WorkerHooks g_workerHooks;

[[noreturn]] void
FailTo(const char* action, int cause)
{
    throw Error(fmt::format("cannot {}: {}. Give fewer --jobs.", action, std::strerror(cause)),
                Error::Kind::Failure);
}

/// A failure's message goes up a pipe, which works on a full disk too.
int
Work(const std::function<void()>& work, int pipe)
{
    g_workerHooks.inChild();
    const Interruption none([] {});
    // Ctrl-C is left to the parent, which would else take this death for a failed run, and go on.
    // A handler does that, since a program that the worker starts would inherit SIG_IGN.
    if (std::signal(SIGINT, [](int) {}) == SIG_IGN)
    {
        std::signal(SIGINT, SIG_IGN);
    }
    omp_set_num_threads(1);
    int status = EXIT_SUCCESS;
    try
    {
        work();
    }
    catch (const std::exception& exception)
    {
        dprintf(pipe, "%.*s", PIPE_BUF, exception.what());
        status = ExitStatusOf(exception);
    }
    g_workerHooks.beforeExit();
    return status;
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
        m_pipe.open(ends[0], io::close_handle);
        const io::file_descriptor_sink childsEnd(ends[1], io::close_handle);
        g_workerHooks.beforeFork();
        BOOST_SCOPE_EXIT_ALL(&)
        {
            g_workerHooks.inParent();
        };
        m_child.emplace([&] { return Work([&] { work(task); }, ends[1]); });
    }

    /// Ready once the worker has failed or ended.
    pollfd Watch() const
    {
        return {m_pipe.handle(), POLLIN, 0};
    }

    void Finish(Failures& failures)
    {
        const int status = m_child->Wait();
        std::string message(PIPE_BUF, '\0');
        message.resize(std::max<ssize_t>(0, read(m_pipe.handle(), message.data(), message.size())));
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
    io::file_descriptor_source m_pipe;
    std::optional<ChildProcess> m_child;
};

std::list<Worker>::iterator
WaitForAny(std::list<Worker>& workers)
{
    std::vector<pollfd> watched = Transformed(workers, &Worker::Watch);
    for (int ready = 0; ready <= 0;)
    {
        ready = poll(watched.data(), watched.size(), Interruption::INTERVAL.count());
        if (ready < 0 && errno != EINTR)
        {
            FailTo("wait for the workers", errno);
        }
        Interruption::Check();
    }
    const auto ready = std::find_if(watched.begin(), watched.end(), [](const pollfd& pipe) {
        return pipe.revents != 0;
    });
    return std::next(workers.begin(), ready - watched.begin());
}

} // namespace

void
SetWorkerHooks(WorkerHooks hooks)
{
    g_workerHooks = std::move(hooks);
}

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
