// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/progress-bar.h"

#include <fmt/format.h>

namespace ns3::wsn::cli
{
namespace
{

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

} // namespace

std::optional<std::string>
ProgressBar::Update(const std::string& what, std::size_t done, std::size_t total)
{
    const Clock::time_point now = Clock::now();
    if (!m_running)
    {
        m_start = m_drawn = now;
    }
    m_running = done < total;
    if (!m_running)
    {
        return "";
    }
    if (done > 0 && now - m_drawn <= std::chrono::milliseconds(100))
    {
        return std::nullopt;
    }
    m_drawn = now;
    constexpr std::size_t WIDTH = 24;
    const double spentS = std::chrono::duration<double>(now - m_start).count();
    return fmt::format("{} [{:<{}}] {:3}%{}",
                       what,
                       std::string(WIDTH * done / total, '#'),
                       WIDTH,
                       100 * done / total,
                       done == 0 ? "" : DescribeTimeLeft(spentS * (total - done) / done));
}

} // namespace ns3::wsn::cli
