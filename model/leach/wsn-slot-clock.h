// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SLOT_CLOCK_H
#define WSN_SLOT_CLOCK_H

#include "ns3/nstime.h"

#include <map>
#include <vector>

namespace ns3::wsn
{

class LeachSensor;

/// Wakes sensors for their TDMA slots. The slots of all clusters begin together, so one event
/// serves every sensor whose turn it is.
class SlotClock
{
  public:
    void Wake(LeachSensor* sensor, Time delay);

  private:
    using Turns = std::map<int64_t, std::vector<LeachSensor*>>; ///< by tick

    void Strike();

    Turns m_turns;
    Turns::node_type m_spare; ///< the last turn's storage, for the next new one
};

} // namespace ns3::wsn

#endif // WSN_SLOT_CLOCK_H
