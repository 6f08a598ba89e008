// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LEACH_NETWORK_H
#define WSN_LEACH_NETWORK_H

#include "ns3/wsn-election.h"
#include "ns3/wsn-leach-header.h"
#include "ns3/wsn-ledger.h"
#include "ns3/wsn-records.h"
#include "ns3/wsn-slot-clock.h"

#include "ns3/nstime.h"
#include "ns3/object.h"
#include "ns3/traced-callback.h"

namespace ns3::wsn
{

class LeachBaseStation;
class LeachSensor;
class Radio;

inline constexpr uint32_t MAX_ROUNDS = 1000000;

enum FusionRule
{
    TIMER_FUSION,       ///< a head sends after each frame in which it got anything
    LAST_MEMBER_FUSION, ///< as in WSN-DS: only when the packet of its last member arrives
};

enum class Phase
{
    Blacklist, ///< takes no time unless reports are on
    Adverts,
    Joins,
    Schedules,
    Steady,
    Reports,
    Between, ///< before the first round, or after one has ended
};

struct Station
{
    LeachBaseStation* application;
    Radio* radio;
    Vector positionM;
    uint8_t code{COMMON_CODE}; ///< on which it listens, and sends its blacklist
    double radiusM{0};         ///< to its farthest sensor, when the round began
};

/// What all the nodes of a LEACH network agree on: its settings, and the clock of its rounds.
class LeachNetwork : public Object
{
  public:
    using RoundTracedCallback = void (*)(uint32_t round);
    using DeathTracedCallback = void (*)(uint32_t node, uint32_t round);

    static TypeId GetTypeId();
    LeachNetwork();
    ~LeachNetwork() override;

    /// Sensors are numbered from 0 in the order of these calls.
    void AddSensor(Ptr<LeachSensor> sensor);
    /// A sensor uses the nearest. They share what they hear by wire, and the first is the sink.
    void AddBaseStation(LeachBaseStation* application, Radio* radio);
    /// Call it once all nodes are added. It fits ranges, codes and windows to their layout.
    void Organise(Ptr<Election> election);
    /// As the attribute Reports. Call it before anything reads the timing.
    void EnableReports();
    /// Keeps as much of a round free of data as reports would, for a run to compare with one that
    /// has them.
    void ReserveReportTime();
    bool HasReports() const;
    /// Throws if the settings leave no room for a round. Start() checks it too.
    void Validate() const;
    /// Begins the first round. The base station calls it when it starts.
    void Start();
    /// Makes the current round the last.
    void Stop();

    const std::vector<Ptr<LeachSensor>>& GetSensors() const;
    /// The number of the sensor with that radio.
    uint32_t GetSensorId(RadioAddress address) const;
    const std::vector<Station>& GetStations() const;
    /// The sensors', then the stations'.
    std::vector<Radio*> GetRadios() const;
    Ptr<Election> GetElection() const;
    LeachBaseStation& GetSink() const;
    /// The rounds in which an honest sensor leads once; 0 if the election has no fixed cycle.
    uint32_t GetCycleRounds() const;
    double GetControlRangeM() const;
    /// How many advertisers one report can list.
    std::size_t CountReportable() const;
    /// The current round, from 1; 0 before the first.
    uint32_t GetRound() const;
    uint32_t GetPlannedRounds() const;
    uint32_t GetAlive() const;
    /// The account of all readings up to now.
    Ledger GetLedger() const;
    uint64_t GetFramesSent() const;
    RoundTiming GetTiming() const;
    /// When the current phase ends.
    Time GetPhaseEnd() const;

  private:
    friend class LeachSensor;
    friend class LeachBaseStation;

    void DoDispose() override;
    void Enter(Phase phase);
    void EndRound();
    void HoldElection();
    void NotifyDeath(uint32_t sensor);
    void NotifyLoss(const Readings& readings, LossCause cause);

    // The layout, in wsn-leach-network-layout.cc.
    Vector MeasureFieldM() const;
    void GiveStationsCodes(uint32_t codes);
    /// Returns the most sensors that one station has.
    uint32_t AssignStations();

    // The times and sizes, in wsn-leach-network-timing.cc.
    Time GetSetupDuration() const;
    Time GetSteadyDuration() const;
    Time GetPhaseDuration(Phase phase) const;
    Time GetSlot() const;
    /// From the start of the report phase to that slot of it.
    Time GetReportTime(uint32_t slot) const;
    uint32_t CountFrames(uint32_t members) const;
    uint32_t CountDirectPackets() const;
    /// How many entries of that size fit in one packet, beside its header and those fixed bytes.
    std::size_t CountFitting(uint32_t fixedBytes, uint32_t entryBytes) const;
    /// How many sensors one part of a blacklist names.
    std::size_t CountListable() const;
    const Radio& GetAnyRadio() const;

    Ptr<Packet> MakePacket(const LeachHeader& header, const Header* body = nullptr) const;

    static constexpr int64_t BLACKLIST_COPIES = 2;

    bool m_reports{false};
    bool m_reportTimeReserved{false};
    uint32_t m_rounds{0};
    uint32_t m_minAlive{0};
    double m_headFraction{0};
    bool m_freeControl{false};
    FusionRule m_fusion{TIMER_FUSION};
    Time m_roundDuration;
    Time m_setupDuration;
    Time m_reportDuration;
    Time m_sensingInterval;
    Time m_directInterval;
    bool m_listenAlone{false};
    uint32_t m_spareSlots{0};
    uint32_t m_clusterCodes{0};
    uint32_t m_dataBytes{0};
    uint32_t m_headerBytes{0};
    double m_controlRangeM{0};

    std::vector<Ptr<LeachSensor>> m_sensors;
    std::vector<uint32_t> m_sensorIds; ///< by radio address
    std::vector<Station> m_stations;
    Ptr<Election> m_election;
    bool m_cellular{false}; ///< several stations, and radios that keep to their surroundings
    uint32_t m_lastClusterCode{0};
    uint32_t m_contenders{0};  ///< sensors that share the air during set-up
    uint32_t m_reportSlots{0}; ///< at each station
    uint32_t m_round{0};
    Phase m_phase{Phase::Between};
    Time m_phaseEnd;
    SlotClock m_slotClock;
    uint32_t m_dead{0};
    bool m_stopping{false};
    uint64_t m_framesSent{0};
    Ledger m_ledger; ///< delivered and lost; the sensors know the rest

    TracedCallback<uint32_t> m_roundStartTrace;
    TracedCallback<uint32_t> m_reportPhaseTrace;
    TracedCallback<uint32_t> m_roundEndTrace;
    TracedCallback<uint32_t> m_finishedTrace;
    TracedCallback<uint32_t, uint32_t> m_deathTrace;
};

} // namespace ns3::wsn

#endif // WSN_LEACH_NETWORK_H
