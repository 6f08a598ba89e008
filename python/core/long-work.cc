// SPDX-License-Identifier: GPL-2.0-or-later

#include "python/core/long-work.h"

#include "cli/progress-bar.h"
#include "jobs/campaign/workers.h"
#include "support/interruption.h"
#include "support/processors.h"
#include "support/progress.h"
#include "support/stopwatch.h"

#include <omp.h>

#include <mutex>
#include <utility>

namespace ns3::wsn::python
{
namespace
{

/// Work that ends sooner shows no progress.
constexpr double QUIET_S = 0.5;

int g_usableProcessors{1};

// Any thread reports progress, and the one that called the library draws it.
std::mutex g_lineMutex;
std::string g_progressLine;

/// What the interpreter must see to while the library works.
class Attendant
{
  public:
    /// Needs the GIL.
    void Poll()
    {
        if (PyErr_CheckSignals() != 0)
        {
            throw py::error_already_set();
        }
        if (m_watch.Seconds() > QUIET_S)
        {
            std::unique_lock lock(g_lineMutex);
            const std::string line = g_progressLine;
            lock.unlock();
            Draw(line);
        }
    }

    void Draw(const std::string& line)
    {
        if (line != m_drawn)
        {
            PackageFunction("_messages", "draw_progress")(std::exchange(m_drawn, line), line);
        }
    }

  private:
    Stopwatch m_watch;
    std::string m_drawn;
};

void
FlushStreams()
{
    const py::gil_scoped_acquire gil;
    PackageFunction("_messages", "flush")();
}

} // namespace

void
PrepareLongWork()
{
    g_usableProcessors = static_cast<int>(CountUsableProcessors());
    Progress::SetListener([bar = cli::ProgressBar()](const std::string& what,
                                                     std::size_t done,
                                                     std::size_t total) mutable {
        if (std::optional<std::string> line = bar.Update(what, done, total))
        {
            const std::lock_guard lock(g_lineMutex);
            g_progressLine = std::move(*line);
        }
    });

    // As os.fork() does. What is printed before the fork must not be printed again by the worker.
    static PyGILState_STATE state;
    SetWorkerHooks({[] {
                        FlushStreams();
                        state = PyGILState_Ensure();
                        PyOS_BeforeFork();
                    },
                    [] {
                        PyOS_AfterFork_Parent();
                        PyGILState_Release(state);
                    },
                    [] {
                        PyOS_AfterFork_Child();
                        PyGILState_Release(state);
                    },
                    FlushStreams});
}

void
RunLong(const std::function<void(Notes&)>& work)
{
    const int threads = omp_get_max_threads();
    UseThreads(std::min(threads, g_usableProcessors));

    Attendant attendant;
    Notes notes;
    std::exception_ptr failure;
    std::exception_ptr interrupt; // the library may wrap it in an Error of its own
    try
    {
        const py::gil_scoped_release released;
        const Interruption interruption([&] {
            try
            {
                const py::gil_scoped_acquire gil;
                attendant.Poll();
            }
            catch (const py::error_already_set&)
            {
                interrupt = std::current_exception();
                throw;
            }
        });
        work(notes);
    }
    catch (const std::exception&)
    {
        failure = std::current_exception();
    }
    omp_set_num_threads(threads);
    attendant.Draw("");
    if (interrupt || failure)
    {
        std::rethrow_exception(interrupt ? interrupt : failure);
    }
    for (const std::string& note : notes)
    {
        PackageFunction("_messages", "log_note")(ToText(note));
    }
}

} // namespace ns3::wsn::python
