// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DISCARDABLE_H
#define WSN_DISCARDABLE_H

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

} // namespace ns3::wsn

#endif // WSN_DISCARDABLE_H
