// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_INTERRUPTION_H
#define WSN_INTERRUPTION_H

#include <chrono>
#include <functional>

namespace ns3::wsn
{

/**
 * Lets a front that must outlive Ctrl-C end long work with an exception. While one of these lives,
 * the work on its thread calls `poll` about ten times a second, and ends if that throws.
 */
class Interruption
{
  public:
    explicit Interruption(std::function<void()> poll);
    ~Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    static constexpr std::chrono::milliseconds INTERVAL{100};

    /// Polls, if it is time to. Call it wherever an exception may pass.
    static void Check();
    /// Polls at once.
    static void CheckNow();

  private:
    std::function<void()> m_poll;
    std::chrono::steady_clock::time_point m_due;
    Interruption* m_outer;
};

} // namespace ns3::wsn

#endif // WSN_INTERRUPTION_H
