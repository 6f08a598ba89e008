// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LEACH_BASE_STATION_H
#define WSN_LEACH_BASE_STATION_H

#include "ns3/wsn-leach-network.h"
#include "ns3/wsn-radio.h"

#include "ns3/application.h"

#include <optional>

namespace ns3::wsn
{

/// Where the readings go. The start of a network's first station begins its first round, and the
/// stop of that one makes a round the last.
class LeachBaseStation : public Application, private RadioUser
{
  public:
    using DeliveredTracedCallback = void (*)(uint32_t sender, const Readings& readings);

    using HeardTracedCallback = void (*)(const LeachHeader& header, Ptr<const Packet> packet);

    static TypeId GetTypeId();

    void Serve(Ptr<LeachNetwork> network, Radio* radio);
    Ptr<LeachNetwork> GetNetwork() const;
    /// The sensors, by number, that all stations name at the start of every round from now on.
    /// It must be the network's sink, and the network must have reports on.
    void SetBlacklist(const std::vector<uint32_t>& sensors);
    bool HasBlacklist() const;
    bool IsListed(RadioAddress address) const;

  private:
    friend class LeachNetwork;

    void DoDispose() override;
    void StartApplication() override;
    void StopApplication() override;
    void OnReceived(const Frame& frame, double powerW) override;

    void OnSent(const Frame& frame) override;
    void Enter(Phase phase);
    /// In an event of its own, so that the sensors have woken by then.
    void BroadcastAfter(Time delay, LeachHeader::Type type, const std::vector<RadioAddress>& list);
    void Broadcast(LeachHeader::Type type, const std::vector<RadioAddress>& list);

    // Its frames carry no readings, and it is on mains power.
    void OnLost(const Frame& /*frame*/, LossCause /*cause*/) override
    {
    }

    void OnBatteryEmpty() override
    {
    }

    Ptr<LeachNetwork> m_network;
    Radio* m_radio{nullptr};
    uint32_t m_index{0}; ///< among the network's stations
    std::optional<std::vector<RadioAddress>> m_blacklist;
    double m_ticksPerSecond{static_cast<double>(Seconds(1).GetTimeStep())};
    TracedCallback<const LeachHeader&, Ptr<const Packet>> m_heardTrace;
    TracedCallback<uint32_t, const Readings&> m_deliveredTrace;
};

} // namespace ns3::wsn

#endif // WSN_LEACH_BASE_STATION_H
