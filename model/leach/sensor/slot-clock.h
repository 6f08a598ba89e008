// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SLOT_CLOCK_H
#define WSN_SLOT_CLOCK_H

#include "ns3/event-impl.h"
#include "ns3/nstime.h"

#include <map>
#include <vector>

namespace ns3::wsn
{

class DataPath;

/// Wakes sensors for their TDMA slots, each in its own node's context. The slots of all clusters
/// begin together, so it knows whose turn comes next, and has the processor fetch their data early.
class SlotClock
{
  public:
    SlotClock();

    void Wake(DataPath* path, uint32_t nodeId, Time delay);

  private:
    using Slots = std::map<int64_t, std::vector<DataPath*>>; ///< by tick

    void WakeNext();

    Ptr<EventImpl> m_event; ///< one serves all turns, since they come in the order of m_slots
    Slots m_slots;
    std::size_t m_next{0};    ///< in the first slot
    Slots::node_type m_spare; ///< the last slot's storage, for the next new one
};

} // namespace ns3::wsn

#endif // WSN_SLOT_CLOCK_H
