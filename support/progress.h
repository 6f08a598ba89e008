// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PROGRESS_H
#define WSN_PROGRESS_H

#include <cstddef>
#include <functional>
#include <string>

namespace ns3::wsn
{

/**
 * How far a long piece of work has come. The library only counts; a program that wants to show it
 * sets a listener. While several are alive, the oldest alone is reported.
 */
class Progress
{
  public:
    /// Called with `done == total` once, when the work ends or is abandoned.
    using Listener =
        std::function<void(const std::string& what, std::size_t done, std::size_t total)>;

    static void SetListener(Listener listener);

    Progress(std::string what, std::size_t total);
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    /// Safe to call from any thread. An Interruption may end the work here.
    void Advance(std::size_t steps = 1);

  private:
    std::string m_what;
    std::size_t m_total;
    std::size_t m_done{0};
};

} // namespace ns3::wsn

#endif // WSN_PROGRESS_H
