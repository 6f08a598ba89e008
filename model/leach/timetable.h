// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TIMETABLE_H
#define WSN_TIMETABLE_H

#include "model/leach/site-plan.h"
#include "model/leach/turns.h"

#include "ns3/wsn-leach-network.h"

namespace ns3::wsn
{

/// How a round's time is shared out: among its phases, and among the sensors that send data.
class Timetable
{
  public:
    static constexpr int64_t LIST_COPIES = 2; ///< of each list that a station broadcasts

    /// Throws if those settings leave no room for a round. It refers to the network's site plan.
    Timetable(const LeachNetwork& network, const LeachSettings& settings);
    /// For a network whose nodes are not yet installed.
    Timetable(const LeachNetwork& network,
              const LeachSettings& settings,
              const SitePlan& plan,
              const Radio& radio,
              const Election& election);

    Time GetDuration(Phase phase) const;
    /// The first part of a phase, in which senders that contend hand their packets to routing.
    Time GetSendingSpan(Phase phase) const;
    /// From the start of its phase.
    Time GetBeaconTime(uint32_t station) const;
    Time GetReportTime(uint32_t sensor) const;
    /// How many sensors one part of a station's list names.
    std::size_t CountListable() const;
    /// How many advertisers one report can list.
    std::size_t CountReportable() const;
    /// The clusters' codes go from 1 to this.
    uint8_t GetLastClusterCode() const;

    /// False if senders contend for the base station.
    bool IsUplinkSlotted() const;
    /// The length of a slot for a data packet.
    Time GetSlot() const;
    uint32_t CountSteadySlots() const;
    /// Of one slot in the frames of a cluster. Its head asks for the first after its members'.
    Turns GetClusterTurns(uint32_t members, uint32_t slot, RadioAddress head) const;
    /// Of a sensor with neither head nor members. If it contends, it adds a random part of a
    /// period.
    Turns GetLoneTurns(uint32_t sensor) const;
    /// The code that goes with those turns, if they are slots.
    uint8_t GetLoneCode(uint32_t sensor) const;

    // For rerouting.
    const Checks& GetChecks() const;
    /// How many heads one alert can list.
    std::size_t CountVouchable() const;
    /// The code of a station's alerts at one check. It hops, so that it is seldom a jammer's.
    uint8_t GetAlertCode(uint32_t station, uint32_t round, uint32_t check) const;
    /// How many of a head's packets should have arrived by that check.
    uint32_t CountDue(RadioAddress head, uint32_t members, uint32_t check) const;
    /// How many of a member's packets one copy stands for: as many as a lone sensor's packet would.
    uint32_t CountCopied(uint32_t members) const;
    /// A sensor's slot in the phase for copies, and its code there.
    Time GetCopyTime(uint32_t sensor) const;
    uint8_t GetCopyCode(uint32_t sensor) const;

    RoundTiming Summarise() const;

  private:
    void DivideRound(const Radio& radio, const Election& election, Time reports);
    /// The end of a round, which is kept free of data.
    Time FitReports(uint32_t reportBytes) const;
    void SetLoneLoad(const Election& election);
    /// Sets the number and the length of the checks, and returns the time that the copies take.
    Time FitRerouting(const Radio& radio, const Election& election, Time data);
    Time GetLoneInterval() const;
    /// How many codes an area's senders may use at once.
    uint32_t CountMostLanes(const SitePlan::Area& area) const;
    uint32_t CountLanes(const SitePlan::Area& area) const;

    LeachSettings m_settings;
    const SitePlan& m_plan;
    const Routing* m_routing;
    Time m_round;
    uint32_t m_maxCodes{0};
    std::size_t m_listable{0};
    std::size_t m_reportable{0};
    std::size_t m_vouchable{0};
    Checks m_checks;
    Time m_slot;
    Time m_beaconSlot;
    Time m_reportSlot;
    std::array<Time, static_cast<std::size_t>(Phase::Between)> m_durations;
    uint32_t m_steadySlots{0};
    uint32_t m_lonePackets{0};
    Time m_lonePeriod;            ///< of a sender that contends
    bool m_loneLoadYields{false}; ///< a lone sensor offers no more packets than it has slots
    uint8_t m_lastClusterCode{0};
};

} // namespace ns3::wsn

#endif // WSN_TIMETABLE_H
