// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/terminal.h"

#include "support/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>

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

} // namespace ns3::wsn::cli
