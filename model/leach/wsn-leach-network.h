// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LEACH_NETWORK_H
#define WSN_LEACH_NETWORK_H

#include "ns3/wsn-election.h"
#include "ns3/wsn-leach-settings.h"
#include "ns3/wsn-ledger.h"
#include "ns3/wsn-records.h"
#include "ns3/wsn-slot-clock.h"

#include "ns3/nstime.h"
#include "ns3/object.h"
#include "ns3/traced-callback.h"

#include <memory>

namespace ns3::wsn
{

class LeachBaseStation;
class LeachSensor;
class Radio;
class Timetable;
struct SitePlan;

inline constexpr uint32_t MAX_ROUNDS = 1000000;

enum class Phase
{
    Beacons,      ///< takes no time unless senders measure their links
    Blacklist,    ///< only with reports
    Appointments, ///< only if the base station chooses the heads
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
};

/// What all the nodes of a LEACH network agree on: its settings, and the clock of its rounds.
class LeachNetwork : public Object, public LeachSettings
{
  public:
    using RoundTracedCallback = void (*)(uint32_t round);
    using DeathTracedCallback = void (*)(uint32_t node, uint32_t round);

    static TypeId GetTypeId();
    LeachNetwork();
    ~LeachNetwork() override;

    /// Sensors are numbered from 0 in the order of these calls.
    void AddSensor(Ptr<LeachSensor> sensor);
    /// A sensor uses the one that it hears best. They share what they hear by wire, and the first
    /// is the sink.
    void AddBaseStation(LeachBaseStation* application, Radio* radio);
    /// Call it once all nodes are added. It fits ranges, codes and windows to their positions, and
    /// throws if the settings leave no room for a round.
    void Organise(Ptr<Election> election);
    /// As the attribute Reports. Call it before anything reads the timing.
    void EnableReports();
    /// Keeps as much of a round free of data as reports would, for a run to compare with one that
    /// has them.
    void ReserveReportTime();
    bool HasReports() const;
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
    const SitePlan& GetSitePlan() const;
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

    void Register(const Radio& radio, std::size_t number);
    /// Makes the site plan from where the nodes now are.
    void Survey();
    /// From the attributes as they now are.
    Timetable MakeTimetable() const;
    const Radio& GetAnyRadio() const;
    Ptr<Packet> MakePacket(const LeachHeader& header, const Header* body = nullptr) const;

    std::vector<Ptr<LeachSensor>> m_sensors;
    std::vector<Station> m_stations;
    std::vector<uint32_t> m_numbers; ///< of the sensors and of the stations, by radio address
    Ptr<Election> m_election;
    std::unique_ptr<SitePlan> m_plan;
    std::unique_ptr<Timetable> m_timetable; ///< of the current round
    std::vector<RadioAddress> m_appointed;  ///< its heads, if the base station chooses them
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
