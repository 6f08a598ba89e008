// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CHILD_PROCESS_H
#define WSN_CHILD_PROCESS_H

#include <sys/types.h>

#include <functional>

namespace ns3::wsn
{

/**
 * A fork of this process, with no signal blocked and on all of its processors. It is killed if it
 * outlives this object or the thread that made it, and by EndIfSignalled() before that
 * removes anything.
 */
class ChildProcess
{
  public:
    /// The child calls `body`, and exits with what that returns. Throws if there can be no child.
    explicit ChildProcess(const std::function<int()>& body);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// For a child that is about to end. Returns its status as waitpid() gives it, unless a signal
    /// has come to end this process too: see EndIfSignalled().
    int Wait();

  private:
    pid_t m_id; ///< 0 once it has ended
};

} // namespace ns3::wsn

#endif // WSN_CHILD_PROCESS_H
