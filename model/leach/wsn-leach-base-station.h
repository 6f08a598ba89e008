// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LEACH_BASE_STATION_H
#define WSN_LEACH_BASE_STATION_H

#include "ns3/wsn-leach-network.h"

namespace ns3::wsn
{

/// LEACH on a base station: it sends the beacons and the lists, and takes in the data.
class LeachBaseStation : public BaseStation
{
  public:
    using HeardTracedCallback = void (*)(const LeachHeader& header, Ptr<const Packet> packet);

    static TypeId GetTypeId();

    /// The network calls it as each phase begins.
    void Enter(Phase phase);

  private:
    void OnReceived(const Frame& frame, double powerW) override;
    LeachNetwork& Leach() const;
    /// In an event of its own, so that the sensors have woken by then.
    void BroadcastAfter(Time delay, LeachHeader::Type type, const std::vector<RadioAddress>& list);
    void Broadcast(LeachHeader::Type type, const std::vector<RadioAddress>& list);

    TracedCallback<const LeachHeader&, Ptr<const Packet>> m_heardTrace;
};

} // namespace ns3::wsn

#endif // WSN_LEACH_BASE_STATION_H
