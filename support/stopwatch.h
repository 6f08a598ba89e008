// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_STOPWATCH_H
#define WSN_STOPWATCH_H

#include <chrono>

namespace ns3::wsn
{

/// Wall-clock time since it was made.
class Stopwatch
{
  public:
    double Seconds() const
    {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - m_start).count();
    }

  private:
    std::chrono::steady_clock::time_point m_start{std::chrono::steady_clock::now()};
};

} // namespace ns3::wsn

#endif // WSN_STOPWATCH_H
