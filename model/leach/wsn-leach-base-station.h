// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LEACH_BASE_STATION_H
#define WSN_LEACH_BASE_STATION_H

#include "ns3/wsn-leach-network.h"
#include "ns3/wsn-radio.h"

#include "ns3/application.h"

namespace ns3::wsn
{

/// Where the readings go. Its start begins the network's first round; its stop makes a round the
/// last.
class LeachBaseStation : public Application, private RadioUser
{
  public:
    using DeliveredTracedCallback = void (*)(uint32_t sender, const Readings& readings);

    static TypeId GetTypeId();

    void Serve(Ptr<LeachNetwork> network, Radio* radio);
    Ptr<LeachNetwork> GetNetwork() const;

  private:
    void DoDispose() override;
    void StartApplication() override;
    void StopApplication() override;
    void OnReceived(const Frame& frame, double powerW) override;

    // It only listens, and is on mains power.
    void OnSent(const Frame& /*frame*/) override
    {
    }

    void OnLost(const Frame& /*frame*/, LossCause /*cause*/) override
    {
    }

    void OnBatteryEmpty() override
    {
    }

    Ptr<LeachNetwork> m_network;
    TracedCallback<uint32_t, const Readings&> m_deliveredTrace;
};

} // namespace ns3::wsn

#endif // WSN_LEACH_BASE_STATION_H
