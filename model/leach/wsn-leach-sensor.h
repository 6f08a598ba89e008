// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LEACH_SENSOR_H
#define WSN_LEACH_SENSOR_H

#include "ns3/wsn-code-choice.h"
#include "ns3/wsn-conduct.h"
#include "ns3/wsn-leach-network.h"
#include "ns3/wsn-radio.h"
#include "ns3/wsn-turns.h"

#include "ns3/application.h"

#include <optional>

namespace ns3
{
class MobilityModel;
class UniformRandomVariable;
} // namespace ns3

namespace ns3::wsn
{

/// What one sensor did in one round. A packet counts as sent when it goes on the air. The distances
/// are the true ones, which no sensor acts on.
struct RoundCounters
{
    uint32_t round{0};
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
    double energySpentBeforeJ{0}; ///< in all earlier rounds

    /// 0 if it chose no head.
    double AdvertPowerDbm() const;
    /// 0 if it has no members.
    double MeanMemberDistanceM() const;
};

/// LEACH on one sensor, as head or as member.
class LeachSensor : public Application, private RadioUser
{
  public:
    using ElectedTracedCallback = void (*)(uint32_t round);
    using JoinedTracedCallback = void (*)(uint32_t round, uint32_t head, uint32_t slot);

    static TypeId GetTypeId();
    LeachSensor();
    ~LeachSensor() override;

    void SetRadio(Radio* radio);
    /// Who makes this sensor's decisions from now on; null for the honest ones.
    void SetConduct(Conduct* conduct);
    /// The sensor neither joins nor accepts a sensor for whose number `veto` returns true.
    void SetVeto(Callback<bool, uint32_t> veto);
    /// Books this sensor's readings apart from the honest ones. It changes nothing that it does.
    void MarkCompromised();
    /// Fixes the streams of the election and of the timing, and returns how many they are.
    int64_t FixStreams(int64_t stream);

    /// Sends a data packet that stands for no readings: to its head at once, or to its base station
    /// in a protocol without heads. False if it has nobody to send to.
    bool SendEmptyData();

    uint32_t GetId() const;
    Radio& GetRadio() const;
    Vector GetPositionM() const;
    /// The number of the base station that it uses in this round.
    uint32_t GetStation() const;
    RadioAddress GetBaseStation() const;
    /// How far it believes that station to be.
    double GetStationDistanceM() const;
    Ptr<LeachNetwork> GetNetwork() const;
    bool IsAlive() const;
    bool IsCompromised() const;
    /// Of the current round, or the last one that the sensor began.
    const RoundCounters& GetCounters() const;
    Readings GetSensed() const;
    Readings GetPending() const;
    /// What it has spent in the phases for reports and blacklists, if reports are on.
    double GetDefenceEnergyJ() const;

  private:
    friend class LeachNetwork;
    friend class SlotClock;

    void Enrol(Ptr<LeachNetwork> network, uint32_t id);
    void Enter(Phase phase, Phase before);
    /// False if it is dead, or started in mid-round.
    bool TakesPart() const;

    void DoDispose() override;
    void StartApplication() override;
    void StopApplication() override;

    void OnSent(const Frame& frame) override;
    void OnReceived(const Frame& frame, double powerW) override;
    void OnLost(const Frame& frame, LossCause cause) override;
    void OnBatteryEmpty() override;

    // The set-up of clusters, in wsn-leach-sensor-setup.cc.
    void FindStation();
    void HearBeacon(const Frame& frame, double powerW);
    void HearAppointments(const LeachHeader& header);
    double DrawLot();
    void TakeRole();
    void Advertise();
    void HearAdvert(const LeachHeader& header, const Frame& frame, double powerW);
    void Join();
    void HearJoin(const Frame& frame, double powerW);
    void SendSchedule();
    void HearSchedule(const LeachHeader& header, const Frame& frame, double powerW);
    /// How far it takes the sender of a frame to be, which was sent with no gain.
    double MeasureDistanceM(const Frame& frame, double powerW) const;
    void SendControl(LeachHeader& header, RadioAddress destination, double gain = 1);

    // The defence, in wsn-leach-sensor-reports.cc.
    void WitnessAdvert(RadioAddress head);
    Report MakeReport() const;
    void SendReport();
    void HearBlacklist(const LeachHeader& header);
    bool IsVetoed(RadioAddress other) const;

    // The flow of data, in wsn-leach-sensor-data.cc.
    void StartSteadyState();
    void Tick();
    void HearData(const Frame& frame);
    void Forward();
    /// Books the packets that fall due by this turn, and loses those that get no turn.
    void Offer();
    /// To its head, or else to its base station.
    void SendData(const Readings& readings, bool bogus = false);
    Readings TakeReadings(uint64_t most = UINT64_MAX);
    uint64_t CountSensed() const;
    /// Those numbered after `first`, up to the latest.
    Readings ReadingsAfter(uint64_t first, uint64_t most = UINT64_MAX) const;

    void StartRound();
    Frame MakeFrame(LeachHeader& header,
                    RadioAddress destination,
                    const Header* body = nullptr) const;
    /// Runs a step after a delay, in this node's context. Steps check that the sensor still lives.
    void After(Time delay, void (LeachSensor::*step)());
    /// A random time within that span.
    Time Jitter(Time span);

    Ptr<LeachNetwork> m_network;
    uint32_t m_id{0};
    uint32_t m_nodeId{0};
    Radio* m_radio{nullptr};
    Conduct* m_conduct;
    Callback<bool, uint32_t> m_veto;
    Ptr<UniformRandomVariable> m_electionRandom;
    Ptr<UniformRandomVariable> m_timingRandom;
    Ptr<MobilityModel> m_mobility;
    uint32_t m_station{0};
    std::optional<double> m_stationDistanceM; ///< by the last beacon that it heard
    bool m_heardBeacon{false};                ///< in this round
    bool m_elected{false};
    bool m_alive{false};
    bool m_compromised{false};

    Time m_born;
    Time m_died;
    uint64_t m_taken{0}; ///< readings that have left in a packet, or were lost with the sensor

    RoundCounters m_counters;
    std::optional<RadioAddress> m_chosenHead;
    double m_headDistanceM{0}; ///< as measured, like the next two
    double m_sumMemberDistanceM{0};
    double m_maxMemberDistanceM{0};
    std::vector<RadioAddress> m_members;
    RadioAddress m_lastMember{0};
    uint32_t m_clusterSize{0};
    uint8_t m_code{COMMON_CODE}; ///< of the cluster that it leads
    uint8_t m_dataCode{COMMON_CODE};
    bool m_contends{false}; ///< its data packets wait for a free carrier
    Turns m_turns;
    uint32_t m_turnsTaken{0};
    double m_surplusReadings{0}; ///< the fraction of a reading that it has yet to lose
    WorkingSet m_workingSet;
    Readings m_fused;
    uint32_t m_fusedPackets{0};

    CodeChoice m_codeChoice;

    std::vector<Report::Heard> m_heard;
    bool m_toldAlone{false};
    bool m_keptAwake{false};
    std::vector<RadioAddress> m_blacklist;      ///< sorted
    std::vector<RadioAddress> m_blacklistParts; ///< of one that is not yet whole
    double m_spentAtPhaseStartJ{0};
    double m_defenceEnergyJ{0};

    TracedCallback<uint32_t> m_electedTrace;
    TracedCallback<uint32_t, uint32_t, uint32_t> m_joinedTrace;
};

} // namespace ns3::wsn

#endif // WSN_LEACH_SENSOR_H
