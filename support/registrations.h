// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REGISTRATIONS_H
#define WSN_REGISTRATIONS_H

#include <functional>
#include <vector>

namespace ns3::wsn
{

/// What plug-ins and Python add to the library for one job: models, judges and counters. They go
/// away with this object, so that one job of a long-lived process does not change the next.
class Registrations
{
  public:
    Registrations() = default;
    ~Registrations();
    Registrations(const Registrations&) = delete;
    Registrations& operator=(const Registrations&) = delete;

    /// Runs `work`, and takes charge of all that it registers on this thread.
    void Collect(const std::function<void()>& work);
    /// For a registry, which says how to take out what it has just added. Outside Collect, an entry
    /// stays for good.
    static void AddUndo(std::function<void()> undo);

  private:
    std::vector<std::function<void()>> m_undo;
};

} // namespace ns3::wsn

#endif // WSN_REGISTRATIONS_H
