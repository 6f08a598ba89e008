// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LEACH_BASE_STATION_H
#define WSN_LEACH_BASE_STATION_H

#include "ns3/wsn-leach-network.h"

#include <map>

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
    /// At most this share of the current round's slots have had noise in them.
    double GetJammedShare() const;
    /// The data packets that it has sensed in that sensor's slots of this round, and could not
    /// read.
    uint32_t CountGarbled(RadioAddress sender) const;
    /// The share of the packets for it in this round that it could not read, and whose senders it
    /// cannot tell.
    double GetCollidedShare() const;
    /// Broadcasts the alert at that check, and evades as it says.
    void Alert(const LeachHeader& alert, uint32_t check);

  private:
    void OnReceived(const Frame& frame, double powerW) override;
    void OnNoise(uint8_t code, double neededGain) override;
    void OnGarbled(RadioAddress sender) override;
    LeachNetwork& Leach() const;
    /// The code to which the network has moved that one.
    uint8_t Shift(uint8_t code) const;
    /// In an event of its own, so that the sensors have woken by then.
    void BroadcastAfter(Time delay, const LeachHeader& header, uint8_t code);
    void Broadcast(LeachHeader header, uint8_t code);

    /// Whether a report came so loud that it was sent to drown the true one.
    bool IsTooLoud(double powerW);

    uint32_t m_bursts{0};                       ///< of noise, in this round
    uint32_t m_dataPackets{0};                  ///< that it read, in this round
    std::map<RadioAddress, uint32_t> m_garbled; ///< by sender, in this round
    double m_faintestReportW{HUGE_VAL};
    TracedCallback<const LeachHeader&, Ptr<const Packet>> m_heardTrace;
};

} // namespace ns3::wsn

#endif // WSN_LEACH_BASE_STATION_H
