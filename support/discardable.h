// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DISCARDABLE_H
#define WSN_DISCARDABLE_H

#include <sys/types.h>

#include <filesystem>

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

/// As fork(), for a child that writes. DiscardPendingOutputs() kills it before it removes anything.
pid_t ForkWriter();
/// Waits for such a child, which is about to end, and returns its status as waitpid() gives it.
int ReapWriter(pid_t child);

} // namespace ns3::wsn

#endif // WSN_DISCARDABLE_H
