// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LEACH_NETWORK_H
#define WSN_LEACH_NETWORK_H

#include "ns3/wsn-election.h"
#include "ns3/wsn-leach-settings.h"
#include "ns3/wsn-records.h"
#include "ns3/wsn-routing.h"

#include "ns3/random-variable-stream.h"

#include <memory>

namespace ns3::wsn
{

class Alerter;
class LeachBaseStation;
class LeachSensor;
class Parcels;
class Timetable;
struct SitePlan;

enum class Phase
{
    Beacons,      ///< takes no time unless senders measure their links
    Blacklist,    ///< only with reports, and without routing
    Appointments, ///< only if the base station chooses the heads
    Adverts,
    Joins,
    Schedules,
    Steady,
    Copies,   ///< only with both clusters and rerouting: alerted members send again
    Relaying, ///< only with both clusters and routing, which then carries what the heads have fused
    Reports,
    Between, ///< before the first round, or after one has ended
};

/// What all the nodes of a LEACH network agree on: its settings, and the phases of its rounds.
class LeachNetwork : public SensorNetwork, private LeachSettings
{
  public:
    static TypeId GetTypeId();
    LeachNetwork();
    ~LeachNetwork() override;

    /// Installs LEACH on the nodes of those radios, and fits ranges, codes and windows to their
    /// positions. Throws if the settings leave no room for a round.
    void Organise(const std::vector<Radio*>& sensors,
                  const std::vector<Radio*>& stations,
                  Ptr<Election> election,
                  Ptr<Routing> routing = nullptr);
    /// Before Organise: throws if nodes at those places, with such radios and without routing,
    /// would have no room for a round. It takes far less time than installing them.
    void RequireRoom(const Radio& radio,
                     const Election& election,
                     const std::vector<Vector>& sensorsM,
                     const std::vector<Vector>& stationsM) const;
    /// As the attribute Reports. Call it before anything reads the timing.
    void EnableReports();
    /// Keeps as much of a round free of data as reports would, for a run to compare with one that
    /// has them.
    void ReserveReportTime();
    /// The same for the checks and the copies of rerouting.
    void ReserveRerouteTime();
    /// It turns reports on, whose phases carry the list.
    void SetBlacklist(std::vector<uint32_t> sensors) override;
    void Start() override;

    const LeachSettings& GetSettings() const;
    const std::vector<Ptr<LeachSensor>>& GetSensors() const;
    LeachBaseStation& GetSink() const;
    Ptr<Election> GetElection() const;
    /// Null in a network of one hop.
    Routing* GetRouting() const;
    RoundTiming GetTiming() const;
    Phase GetPhase() const;
    /// When the current phase ends.
    Time GetPhaseEnd() const;
    double GetControlRangeM() const;

    Table GetRecordSchema() const override;
    Ptr<RecordSource> GetReportedRecords() override;
    std::vector<std::string> GetPacketTypes() const override;
    std::size_t GetPacketType(const Packet& packet) const override;

    // For the nodes.

    const SitePlan& GetSitePlan() const;
    /// That of the current round.
    const Timetable& GetTimetable() const;
    /// The reported counters for which a Report has no fields of its own, in its order.
    std::vector<const Counter*> ListAppendedCounters() const;
    /// Both are null unless it reroutes.
    Alerter* GetAlerter() const;
    Parcels* GetParcels() const;
    UniformRandomVariable& GetBurstRandom();
    /// This round's heads, if the base station chooses them.
    const std::vector<RadioAddress>& GetAppointed() const;
    /// Fills in the header's round, and its sender unless that is set, and pads the packet to its
    /// size.
    Frame MakeFrame(const Radio& sender, LeachHeader& header, const Header* body = nullptr) const;
    /// All receivers of a broadcast share one reading of it. It is valid until the next call.
    const LeachHeader& ReadHeader(const Frame& frame) const;

  private:
    /// Lets an attribute reach a member of the private base.
    template <typename T>
    static constexpr T LeachNetwork::*Own(T LeachSettings::*setting)
    {
        return setting;
    }

    void DoDispose() override;
    Readings GetRouted() const override;
    void StartRound() override;
    void Enter(Phase phase);
    void SteerRouting(Phase phase);
    void HoldElection();
    void EnableRerouting();
    /// With what follows from the radio and the election filled in.
    LeachSettings FitSettings(const Radio& radio, const Election& election) const;
    /// Makes the site plan from where the nodes now are.
    void Survey();

    std::vector<Ptr<LeachSensor>> m_leachSensors; ///< the roster, by their own type
    std::size_t m_standardCounters{0};            ///< the first of the declared ones
    Ptr<Election> m_election;
    Routing* m_routing{nullptr}; ///< in its aggregate
    std::unique_ptr<SitePlan> m_plan;
    std::unique_ptr<Timetable> m_timetable;
    std::unique_ptr<Alerter> m_alerter;
    std::unique_ptr<Parcels> m_parcels;
    Ptr<RecordSource> m_reportedRecords;
    Ptr<UniformRandomVariable> m_burstRandom;
    std::vector<RadioAddress> m_appointed;
    Phase m_phase{Phase::Between};
    Time m_phaseEnd;
    mutable Ptr<const Packet> m_readPacket;
    mutable LeachHeader m_readHeader;

    TracedCallback<uint32_t> m_reportPhaseTrace;
};

} // namespace ns3::wsn

#endif // WSN_LEACH_NETWORK_H
