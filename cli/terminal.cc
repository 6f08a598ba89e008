// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/terminal.h"

#include "support/progress.h"
#include "support/signal-cleanup.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <sstream>
#include <thread>

namespace ns3::wsn::cli
{
namespace
{

constexpr const char* ERASE_LINE = "\r\033[K";

std::string
DescribeTimeLeft(double seconds)
{
    constexpr double MINUTE_S = 60;
    constexpr double HOUR_S = 3600;
    if (seconds >= 2 * HOUR_S)
    {
        return fmt::format(", {:.1f} h left", seconds / HOUR_S);
    }
    return seconds >= 2 * MINUTE_S ? fmt::format(", {:.0f} min left", seconds / MINUTE_S)
                                   : fmt::format(", {:.0f} s left", seconds);
}

std::vector<std::size_t>
ColumnWidths(const std::vector<std::vector<std::string>>& rows)
{
    std::vector<std::size_t> widths;
    for (const auto& row : rows)
    {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i)
        {
            widths[i] = std::max(widths[i], row[i].size());
        }
    }
    return widths;
}

std::string
EndLine(const std::string& line)
{
    return line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
}

class ProgressBar
{
  public:
    void operator()(const std::string& what, std::size_t done, std::size_t total)
    {
        const Clock::time_point now = Clock::now();
        if (!m_running)
        {
            m_start = m_drawn = now;
        }
        m_running = done < total;
        if (!m_running)
        {
            fmt::print(stderr, ERASE_LINE);
        }
        else if (done == 0 || now - m_drawn > std::chrono::milliseconds(100))
        {
            m_drawn = now;
            constexpr std::size_t WIDTH = 24;
            const double spentS = std::chrono::duration<double>(now - m_start).count();
            fmt::print(stderr,
                       "{}{} [{:<{}}] {:3}%{}",
                       ERASE_LINE,
                       what,
                       std::string(WIDTH * done / total, '#'),
                       WIDTH,
                       100 * done / total,
                       done == 0 ? "" : DescribeTimeLeft(spentS * (total - done) / done));
        }
    }

  private:
    using Clock = std::chrono::steady_clock;
    bool m_running{false};
    Clock::time_point m_start;
    Clock::time_point m_drawn;
};

} // namespace

void
ShowProgress(const std::function<void()>& onStart)
{
    Progress::SetListener([onStart, bar = ProgressBar(), terminal = isatty(STDERR_FILENO) != 0](
                              const std::string& what,
                              std::size_t done,
                              std::size_t total) mutable {
        if (done == 0)
        {
            onStart();
        }
        if (terminal)
        {
            bar(what, done, total);
        }
    });
}

void
CleanUpOnSignals()
{
    std::signal(SIGCHLD, SIG_DFL); // if it were ignored, no child's exit status could be learned
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    {
        struct sigaction action = {};
        sigaction(signal, nullptr, &action);
        if (action.sa_handler != SIG_IGN) // as under nohup
        {
            sigaddset(&signals, signal);
        }
    }
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    // A thread, because a signal handler may not walk a folder.
    std::thread([signals] {
        int signal = 0;
        sigwait(&signals, &signal);
        DiscardPendingOutputs();
        pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
        std::raise(signal);
    }).detach();
}

std::string
AlignColumns(const std::vector<std::vector<std::string>>& rows)
{
    const std::vector<std::size_t> widths = ColumnWidths(rows);
    std::string text;
    for (const auto& row : rows)
    {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i)
        {
            line += i == 0 ? fmt::format("  {:<{}}", row[i], widths[i])
                           : fmt::format("  {:>{}}", row[i], widths[i]);
        }
        text += EndLine(line);
    }
    return text;
}

std::string
AlignProse(const std::vector<std::vector<std::string>>& rows)
{
    constexpr std::size_t LINE_WIDTH = 100;
    const std::vector<std::size_t> widths = ColumnWidths(rows);
    std::string text;
    for (const auto& row : rows)
    {
        std::string line = "  ";
        for (std::size_t i = 0; i + 1 < row.size(); ++i)
        {
            line += fmt::format("{:<{}}  ", row[i], widths[i]);
        }
        const std::size_t indent = line.size();
        std::istringstream words(row.back());
        for (std::string word; words >> word; line += word + ' ')
        {
            if (line.size() > indent && line.size() + word.size() > LINE_WIDTH)
            {
                text += EndLine(line);
                line.assign(indent, ' ');
            }
        }
        text += EndLine(line);
    }
    return text;
}

} // namespace ns3::wsn::cli
