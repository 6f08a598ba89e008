// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATA_PATH_H
#define WSN_DATA_PATH_H

#include "model/leach/sensor/cluster-setup.h"

#include <map>

namespace ns3::wsn
{

/// A sensor's part once the clusters stand: it sends in its turns, and as head fuses and forwards.
class DataPath
{
  public:
    explicit DataPath(const SensorContext& context);

    /// Works out its turns in the steady phase, and where its packets go.
    void Start(const ClusterSetup& setup);
    /// From that time on the clock of its turns, it sends as if it had neither head nor members.
    void LeaveCluster(const ClusterSetup& setup, Time now);
    /// Has the radio listen or sleep, as it should between its turns.
    void Retune(const ClusterSetup& setup) const;
    void HearData(const Frame& frame);
    /// As LeachSensor::SendEmptyData.
    bool SendEmpty();
    void SendUrgent();
    /// What it still holds of its members' is lost. It may be dead.
    void DropUnfused();

    /// As head: how many packets each member has sent it, if the network has reports or reroutes.
    const std::map<RadioAddress, uint32_t>& GetMemberCounts() const;
    /// As member, with rerouting: the numbers of its Parcels.
    const std::vector<uint64_t>& GetSentToHead() const;

  private:
    /// Where its packets go: to its head, or else to its base station.
    struct Route
    {
        RadioAddress destination{BROADCAST};
        uint8_t code{COMMON_CODE};
        bool contends{false};
        double rangeM{0};
    };

    /// The way to its base station, on that code unless it contends.
    Route FindUplink(const ClusterSetup& setup, uint8_t code) const;
    void TakeLoneTurns(const ClusterSetup& setup);
    Ptr<EventImpl> MakeTurnEvent();
    void AwaitTurn();
    void TakeTurn();
    /// Books the packets that fall due by this turn, and loses those that get no turn.
    void Offer();
    void Forward();
    void SendOwn(const Route& route);
    void Send(const Route& route,
              LeachHeader&& header,
              const Readings& readings,
              uint64_t parcel,
              bool bogus = false);
    /// Books the loss of readings that it held, and that were in those Parcels.
    void Lose(const Readings& readings, LossCause cause);

    SensorContext m_context;
    Ptr<EventImpl> m_turnEvent; ///< one serves all its turns

    Route m_route;
    Router* m_router{nullptr};       ///< null unless its packets take several hops
    Parcels* m_books{nullptr};       ///< null without rerouting
    const Checks* m_checks{nullptr}; ///< null if there are none
    Time m_start;                    ///< of the steady phase
    Turns m_turns;
    uint32_t m_turnsTaken{0};
    double m_surplusReadings{0}; ///< the fraction of a reading that it has yet to lose

    std::optional<RadioAddress> m_lastMember; ///< nothing unless it is a head with members
    uint32_t m_fusedPackets{0};

    Route m_firstRoute; ///< before any alert
    bool m_countsMembers{false};
    std::map<RadioAddress, uint32_t> m_memberCounts;
    uint32_t m_talliedMembers{0};          ///< the cluster's size; 0 unless its packets say it
    std::vector<RadioAddress> m_fusedFrom; ///< those among them who are in its next packet
    std::vector<uint64_t>
        m_parcels; ///< as member, those that it sent; as head, those that it holds
};

} // namespace ns3::wsn

#endif // WSN_DATA_PATH_H
