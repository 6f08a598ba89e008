// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATA_PATH_H
#define WSN_DATA_PATH_H

#include "model/leach/sensor/cluster-setup.h"

namespace ns3::wsn
{

/// A sensor's part once the clusters stand: it sends in its turns, and as head fuses and forwards.
class DataPath
{
  public:
    explicit DataPath(const SensorContext& context);

    /// Works out its turns in the steady phase, and where its packets go.
    void Start(const ClusterSetup& setup);
    void HearData(const Frame& frame);
    /// As LeachSensor::SendEmptyData.
    bool SendEmpty();
    void EndRound();

  private:
    struct TurnEvent;

    void AwaitTurn(Time delay);
    void TakeTurn();
    /// Books the packets that fall due by this turn, and loses those that get no turn.
    void Offer();
    void Forward();
    void Send(const Readings& readings, bool bogus = false);

    SensorContext m_context;
    Ptr<EventImpl> m_turnEvent; ///< one serves all its turns

    // Where its packets go in this round: to its head, or else to its base station.
    RadioAddress m_destination{BROADCAST};
    Router* m_router{nullptr}; ///< null unless they take several hops
    uint8_t m_code{COMMON_CODE};
    bool m_contends{false};
    double m_rangeM{0};

    Turns m_turns;
    uint32_t m_turnsTaken{0};
    double m_surplusReadings{0}; ///< the fraction of a reading that it has yet to lose

    std::optional<RadioAddress> m_lastMember; ///< nothing unless it is a head with members
    uint32_t m_fusedPackets{0};
};

} // namespace ns3::wsn

#endif // WSN_DATA_PATH_H
