// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LEACH_SENSOR_H
#define WSN_LEACH_SENSOR_H

#include "ns3/wsn-conduct.h"
#include "ns3/wsn-leach-network.h"

#include "ns3/random-variable-stream.h"

namespace ns3::wsn
{

/// What one sensor did in one round. A packet counts as sent when it goes on the air. The distances
/// are the true ones, which no sensor acts on.
struct RoundCounters
{
    bool isHead{false};
    std::optional<RadioAddress> head; ///< the head that gave it a slot
    double distToHeadM{0};            ///< to the head that it asked to join
    double advertPowerW{0};           ///< of that head's advert
    uint32_t advertsSent{0};
    uint32_t advertsReceived{0};
    uint32_t joinsSent{0};
    uint32_t joinsReceived{0};
    uint32_t schedulesSent{0};
    uint32_t schedulesReceived{0};
    uint32_t slot{0};
    uint8_t sendCode{0};
    uint32_t dataSent{0}; ///< by a sensor that is not head: to its head, or else straight on
    uint32_t dataReceived{0};
    uint32_t dataSentToBaseStation{0};
    double distToBaseStationM{0}; ///< 0 unless it sent there
    double maxMemberDistanceM{0};
    double sumMemberDistanceM{0};
    bool alerted{false};      ///< it has left its cluster
    double clusteredShare{1}; ///< of the time for data, which had passed by then

    /// Makes these counters the columns of the network's records.
    static void DeclareStandard(LeachNetwork& network);

    /// Counts a data packet that has gone to that node, or else to routing for it.
    void CountData(const Radio& radio, RadioAddress destination);
    /// 0 if it chose no head.
    double AdvertPowerDbm() const;
    /// 0 if it has no members.
    double MeanMemberDistanceM() const;
};

/// LEACH on one sensor, as head or as member. It hands each phase and each packet to the part that
/// deals with it: the set-up of clusters, the data path, the detour, the reporter, or the watch on
/// its neighbours.
class LeachSensor : public Sensor
{
  public:
    using ElectedTracedCallback = void (*)(uint32_t round);
    using JoinedTracedCallback = void (*)(uint32_t round, uint32_t head, uint32_t slot);

    static TypeId GetTypeId();
    LeachSensor();
    ~LeachSensor() override;

    /// Who makes this sensor's decisions from now on; null for the honest ones.
    void SetConduct(Conduct* conduct);
    Conduct& GetConduct() const;
    /// The sensor neither joins nor accepts a sensor for whose number `veto` returns true.
    void SetVeto(Callback<bool, uint32_t> veto);
    int64_t AssignStreams(int64_t stream) override;
    /// Sends a data packet that stands for no readings: to its head at once, or to its base station
    /// in a protocol without heads. False if it has nobody to send to.
    bool SendEmptyData();
    /// Sends its waiting readings as soon as the channel is free, beside the packets of its turns.
    /// It does nothing outside the steady phase.
    void SendUrgentData();

    Ptr<LeachNetwork> GetNetwork() const;
    /// Null in a network of one hop.
    Router* GetRouter() const;
    /// The one that it uses in this round.
    RadioAddress GetBaseStation() const;
    /// How far it believes that station to be.
    double GetStationDistanceM() const;
    /// Of the current round, or the last one that the sensor began.
    const RoundCounters& GetCounters() const;
    /// Empty unless the protocol is an ObservingElection.
    const Neighbours& GetNeighbours() const;
    /// The last whole one that it heard, sorted.
    const std::vector<RadioAddress>& GetHeardBlacklist() const;
    /// By the last alert that it heard.
    const Evasion& GetEvasion() const;
    /// False if it is dead, or started in mid-round.
    bool TakesPart() const;
    double GetDefenceEnergyJ() const override;
    bool CanHarm() const override;

    // The network calls these.
    void Enrol(Ptr<SensorNetwork> network, uint32_t id, Radio* radio) override;
    void StartRound() override;
    void Enter(Phase phase);
    /// Uniform in [0, 1), for the election.
    double DrawLot();
    void TakeElectionResult(bool elected, std::vector<uint32_t> shunned);

  private:
    struct Parts;

    void DoDispose() override;
    void OnSent(const Frame& frame) override;
    void OnLost(const Frame& frame, LossCause cause) override;
    void OnReceived(const Frame& frame, double powerW) override;
    void OnOverheard(const Frame& frame, double powerW) override;
    /// Adds one to a count of that neighbour, if it observes its neighbours.
    void Observe(RadioAddress neighbour, uint32_t Observations::*count);

    Conduct* m_conduct;
    RoundCounters m_counters;
    Evasion m_evasion;
    std::unique_ptr<Parts> m_parts; ///< from its enrolment on
    Ptr<UniformRandomVariable> m_electionRandom;
    Ptr<UniformRandomVariable> m_timingRandom;

    TracedCallback<uint32_t> m_electedTrace;
    TracedCallback<uint32_t, uint32_t, uint32_t> m_joinedTrace;
};

} // namespace ns3::wsn

#endif // WSN_LEACH_SENSOR_H
