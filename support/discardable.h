// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DISCARDABLE_H
#define WSN_DISCARDABLE_H

#include <sys/types.h>

#include <filesystem>
#include <functional>

namespace ns3::wsn
{

/// While it lives, DiscardPendingOutputs() also removes that folder, in which other processes work.
class Discardable
{
  public:
    explicit Discardable(std::filesystem::path folder);
    ~Discardable();
    Discardable(const Discardable&) = delete;
    Discardable& operator=(const Discardable&) = delete;

  private:
    std::filesystem::path m_folder;
};

/// A child process. It is killed if it outlives this object, and by DiscardPendingOutputs() before
/// that removes anything.
class Child
{
  public:
    /// `start` returns the child's id, or throws. If it forks, it returns 0 in the child.
    explicit Child(const std::function<pid_t()>& start);
    ~Child();
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    /// Whether this is the child's own copy, after a fork.
    bool IsThisProcess() const;
    /// For a child that is about to end. Returns its status as waitpid() gives it.
    int Wait();

  private:
    pid_t m_id; ///< -1 once it has ended
};

} // namespace ns3::wsn

#endif // WSN_DISCARDABLE_H
