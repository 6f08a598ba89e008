// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_BASE_STATION_H
#define WSN_BASE_STATION_H

#include "ns3/wsn-radio.h"

#include "ns3/application.h"
#include "ns3/traced-callback.h"
#include "ns3/vector.h"

namespace ns3::wsn
{

class SensorNetwork;

/// Where the readings go, under any protocol. The start of a network's first station begins its
/// first round, and the stop of that one makes a round the last.
class BaseStation : public Application, protected RadioUser
{
  public:
    using DeliveredTracedCallback = void (*)(uint32_t sender, const Readings& readings);

    static TypeId GetTypeId();
    BaseStation();
    ~BaseStation() override;

    /// The network calls it.
    void Enrol(Ptr<SensorNetwork> network, uint32_t id, Radio* radio);

    Ptr<SensorNetwork> GetNetwork() const;
    Radio& GetRadio() const;
    Vector GetPositionM() const;

  protected:
    /// Books the readings of a data frame from that sensor as delivered.
    void Deliver(const Frame& frame, uint32_t sender);

    Ptr<SensorNetwork> m_network;
    uint32_t m_id{0}; ///< among the network's stations

  private:
    void DoDispose() override;
    void StartApplication() override;
    void StopApplication() override;
    void OnSent(const Frame& frame) override;

    Radio* m_radio{nullptr};
    double m_ticksPerSecond{static_cast<double>(Seconds(1).GetTimeStep())};
    TracedCallback<uint32_t, const Readings&> m_deliveredTrace;
};

} // namespace ns3::wsn

#endif // WSN_BASE_STATION_H
