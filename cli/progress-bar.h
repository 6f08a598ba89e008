// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PROGRESS_BAR_H
#define WSN_PROGRESS_BAR_H

#include <chrono>
#include <optional>
#include <string>

namespace ns3::wsn::cli
{

/// Turns the library's Progress into a line of text.
class ProgressBar
{
  public:
    /// The line to show now: empty once the work has ended, and nothing if the last one will do.
    std::optional<std::string> Update(const std::string& what, std::size_t done, std::size_t total);

  private:
    using Clock = std::chrono::steady_clock;

    bool m_running{false};
    Clock::time_point m_start;
    Clock::time_point m_drawn;
};

} // namespace ns3::wsn::cli

#endif // WSN_PROGRESS_BAR_H
