// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CAMPAIGN_WORKERS_H
#define WSN_CAMPAIGN_WORKERS_H

#include "ns3/wsn-error.h"

#include <functional>
#include <map>

namespace ns3::wsn
{

/// Why each task failed that did.
using Failures = std::map<std::size_t, Error>;

/// What an interpreter that shares the process must do around the life of a worker.
struct WorkerHooks
{
    std::function<void()> beforeFork{[] {}};
    std::function<void()> inParent{[] {}}; ///< after the fork, also if that failed
    std::function<void()> inChild{[] {}};
    std::function<void()> beforeExit{[] {}};
};

void SetWorkerHooks(WorkerHooks hooks);

/**
 * Calls `work` for each task in a process of its own, with one thread, `jobs` at a time. ns-3 has
 * one simulator to a process, and a task that crashes takes no other with it. The workers die with
 * this process, however it dies. `what` names the work for Progress. `between` is called here
 * whenever a worker has ended, before the next takes its core.
 */
Failures RunInWorkers(
    const std::string& what,
    const std::vector<std::size_t>& tasks,
    std::size_t jobs,
    const std::function<void(std::size_t task)>& work,
    const std::function<void()>& between = [] {});

} // namespace ns3::wsn

#endif // WSN_CAMPAIGN_WORKERS_H
