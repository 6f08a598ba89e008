// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/timetable.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-radio.h"
#include "ns3/wsn-report.h"

#include <fmt/format.h>

#include <cmath>

namespace ns3::wsn
{
namespace
{

uint32_t
DivideUp(uint32_t count, uint32_t by)
{
    return (count + by - 1) / by;
}

Time
Divide(Time time, int64_t by)
{
    return TimeStep(time.GetTimeStep() / by);
}

/// How many whole times `part` fits, as far as a round's records can count.
uint32_t
CountWithin(Time whole, Time part)
{
    return static_cast<uint32_t>(
        std::min<int64_t>(whole.GetTimeStep() / part.GetTimeStep(), INT32_MAX));
}

Time
FitSetup(const LeachSettings& settings, const SitePlan& plan, const Radio& radio, Time round)
{
    if (!settings.setupDuration.IsZero())
    {
        return settings.setupDuration;
    }
    // In WSN-DS, set-up takes 1.013 s for 100 sensors, whose joins take 1.6 ms each.
    constexpr double MICROSECONDS_A_SENSOR = 10130;
    constexpr double JOIN_MICROSECONDS = 1600;
    const double slowness = std::max(
        1.0,
        radio.GetAirtime(settings.ControlPacketBytes()).GetMicroSeconds() / JOIN_MICROSECONDS);
    const double scaled = MICROSECONDS_A_SENSOR * slowness * std::max(100U, plan.contenders);
    return Min(MicroSeconds(static_cast<uint64_t>(scaled)), Divide(round, 2));
}

} // namespace

Timetable::Timetable(const LeachNetwork& network, const LeachSettings& settings)
    : Timetable(network,
                settings,
                network.GetSitePlan(),
                network.GetStations().front()->GetRadio(),
                *network.GetElection())
{
}

Timetable::Timetable(const LeachNetwork& network,
                     const LeachSettings& settings,
                     const SitePlan& plan,
                     const Radio& radio,
                     const Election& election)
    : m_settings(settings),
      m_plan(plan),
      m_routing(network.GetRouting()),
      m_round(network.GetRoundDuration())
{
    const uint32_t most =
        radio.GetMaxPacketBytes() - (m_routing != nullptr ? Routing::HEADER_BYTES : 0);
    const std::size_t reported = network.ListAppendedCounters().size();
    const auto reportBytes =
        static_cast<uint32_t>(Report::FIXED_BYTES + Report::COUNTER_BYTES * reported);
    m_maxCodes = radio.GetMaxCodes();
    m_listable = settings.CountFitting(most,
                                       LeachHeader::LIST_BYTES + LeachHeader::PART_BYTES,
                                       LeachHeader::LISTED_BYTES);
    m_reportable =
        std::min(Report::MAX_HEARD, settings.CountFitting(most, reportBytes, Report::HEARD_BYTES));
    m_slot = radio.GetSlotTime(settings.DataPacketBytes());
    m_beaconSlot = radio.GetAirtime(settings.ControlPacketBytes());
    m_reportSlot = radio.GetSlotTime(std::min<uint32_t>(
        settings.ControlPacketBytes() + reportBytes + Report::HEARD_BYTES * Report::MAX_HEARD,
        most));
    const uint32_t bytes =
        std::max(settings.DataPacketBytes(), settings.ControlPacketBytes() + reportBytes);
    if (bytes > most)
    {
        throw Error(fmt::format("packets take {} bytes, and this radio carries at most {}. Lower "
                                "data_bytes or header_bytes{}.",
                                bytes,
                                most,
                                reported > 0 ? ", or report fewer counters" : ""));
    }
    if (settings.directInterval.IsStrictlyPositive() && settings.directInterval < MilliSeconds(1))
    {
        throw Error("direct_interval_s is under a millisecond. Give at least 0.001, or 0.");
    }
    DivideRound(radio, election, FitReports(settings.ControlPacketBytes() + reportBytes));
    SetLoneLoad(election);
    uint32_t lanes = 1;
    for (const SitePlan::Area& area : m_plan.areas)
    {
        lanes = std::max(lanes, CountLanes(area));
    }
    m_lastClusterCode =
        static_cast<uint8_t>(std::min<std::size_t>(m_plan.GetLastFreeCode(lanes),
                                                   settings.clusterCodes * m_plan.areas.size()));
}

Time
Timetable::FitReports(uint32_t reportBytes) const
{
    Time reports = m_settings.reportDuration;
    if (!m_settings.reports && !m_settings.reportTimeReserved)
    {
        return reports;
    }
    if (m_routing != nullptr)
    {
        return Max(reports, Min(m_routing->EstimateReportTime(reportBytes), Divide(m_round, 2)));
    }
    for (uint32_t sensor = 0; sensor < m_plan.sites.size(); ++sensor)
    {
        reports = Max(reports, GetReportTime(sensor) + m_reportSlot);
    }
    return reports;
}

void
Timetable::DivideRound(const Radio& radio, const Election& election, Time reports)
{
    const auto sensors = static_cast<uint32_t>(m_plan.sites.size());
    const auto most = static_cast<uint32_t>(std::min<std::size_t>(sensors, m_listable));
    const int64_t parts = DivideUp(sensors, most);
    const Time list = radio.GetAirtime(m_settings.ControlPacketBytes() + LeachHeader::LIST_BYTES +
                                       (parts > 1 ? LeachHeader::PART_BYTES : 0) +
                                       LeachHeader::LISTED_BYTES * most) *
                      (parts * LIST_COPIES);
    const Time listing = m_routing != nullptr ? Time(0) : list; // routing spreads the blacklist
    reports += m_settings.reportTimeReserved && !m_settings.reports ? listing : Time(0);

    const Time beacons =
        m_beaconSlot * int64_t{m_settings.powerControl == MEASURED_POWER ? m_plan.colours : 0};
    const Time clustering = Max(FitSetup(m_settings, m_plan, radio, m_round) - beacons, Time(0));
    const Time quarter = Divide(clustering, 4);
    const Time blacklist = m_settings.reports ? listing : Time(0);
    const Time appointments = election.NeedsReports() ? list : Time(0);
    const Time setup = beacons + appointments + clustering;
    const Time data = m_round - setup - blacklist - reports;
    const Time relaying =
        m_routing != nullptr && election.FormsClusters() ? Divide(data, 3) : Time(0);
    const Time copies = FitRerouting(radio, election, data);
    const Time pauses = m_checks.GetLength();
    const Time steady = data - relaying - copies - pauses;
    m_durations = {beacons,
                   blacklist,
                   appointments,
                   quarter,
                   clustering - quarter - quarter,
                   quarter,
                   steady + pauses,
                   copies,
                   relaying,
                   reports};

    const Time leastSteady = m_slot * (int64_t{m_settings.spareSlots} + 1);
    if (steady < leastSteady)
    {
        throw Error(
            fmt::format("a round of {:g} s has no room for data: set-up takes {:g} s, reports {:g} "
                        "s, and the shortest TDMA frame {:g} s. Make the round longer.",
                        m_round.GetSeconds(),
                        setup.GetSeconds(),
                        (reports + blacklist + copies + pauses).GetSeconds(),
                        leastSteady.GetSeconds()));
    }
    m_steadySlots = CountWithin(steady, m_slot);

    // Like the frames of a light load, the checks are counted back from the end.
    Turns& checks = m_checks.turns;
    checks.count = std::min(checks.count, m_steadySlots);
    checks.period = m_slot * int64_t{m_steadySlots / std::max(1U, checks.count)};
    checks.first = m_slot * int64_t{m_steadySlots} - checks.period * (int64_t{checks.count} - 1);
}

Time
Timetable::FitRerouting(const Radio& radio, const Election& election, Time data)
{
    if (m_routing != nullptr || (!m_settings.reroutes && !m_settings.rerouteTimeReserved))
    {
        return Time(0);
    }
    // There is a check for each packet of a lone sensor.
    constexpr uint32_t MOST_CHECKS = 16;
    m_checks.turns.count = std::clamp(m_settings.packetsPerRound > 0
                                          ? m_settings.packetsPerRound
                                          : CountWithin(Max(data, Time(0)), GetLoneInterval()),
                                      1U,
                                      MOST_CHECKS);
    for (const SitePlan::Area& area : m_plan.areas)
    {
        m_vouchable = std::min(m_listable, std::max<std::size_t>(m_vouchable, area.sensors));
    }
    const auto bytes =
        static_cast<uint32_t>(m_settings.ControlPacketBytes() + LeachHeader::LIST_BYTES +
                              LeachHeader::EVASION_BYTES + LeachHeader::LISTED_BYTES * m_vouchable);
    constexpr int64_t GUARD_SLOTS = 3;
    m_checks.guard = m_slot * (IsUplinkSlotted() ? 0 : GUARD_SLOTS);
    m_checks.pause = m_checks.guard + radio.GetAirtime(bytes) * LIST_COPIES + MicroSeconds(1);

    Time copies;
    for (uint32_t sensor = 0; election.FormsClusters() && sensor < m_plan.sites.size(); ++sensor)
    {
        copies = Max(copies, GetCopyTime(sensor) + m_slot);
    }
    return copies;
}

Time
Timetable::GetLoneInterval() const
{
    return m_settings.directInterval.IsZero() ? MilliSeconds(3360) : m_settings.directInterval;
}

void
Timetable::SetLoneLoad(const Election& election)
{
    const Time steady = GetDuration(Phase::Steady) - m_checks.GetLength();
    const bool intervalGiven = !m_settings.directInterval.IsZero();
    const bool fixedLoad = m_settings.packetsPerRound > 0;
    const bool likeLeach = !fixedLoad && !intervalGiven && !election.FormsClusters();
    const bool byInterval = !fixedLoad && !likeLeach;
    // As in WSN-DS, where 14 intervals of 3.36 s fit and 13 packets are sent; but never none.
    const Time interval = GetLoneInterval();
    m_lonePackets =
        fixedLoad ? m_settings.packetsPerRound : std::max(2U, CountWithin(steady, interval)) - 1;
    if (likeLeach)
    {
        const ClusterSizes& sizes = m_plan.clusterSizes;
        double mean = sizes.alone * m_lonePackets;
        for (uint32_t members = 1; members < sizes.shares.size(); ++members)
        {
            mean += sizes.shares[members] * GetClusterTurns(members, 0, 0).count;
        }
        m_lonePackets = static_cast<uint32_t>(std::max(1.0, std::round(mean)));
    }
    m_lonePeriod =
        byInterval ? Min(interval, steady / 2) : Divide(steady, int64_t{m_lonePackets} + 1);
    m_loneLoadYields = byInterval && !intervalGiven;
}

Time
Timetable::GetDuration(Phase phase) const
{
    return m_durations.at(static_cast<std::size_t>(phase));
}

Time
Timetable::GetSendingSpan(Phase phase) const
{
    return Divide(GetDuration(phase) * 7, 10);
}

Time
Timetable::GetBeaconTime(uint32_t station) const
{
    return m_beaconSlot * int64_t{m_plan.areas[station].colour};
}

Time
Timetable::GetReportTime(uint32_t sensor) const
{
    // Areas use the same slots only if any station can take a report on the code of its sender's
    // home. The first data slot is left empty, for a head's last packet to end in.
    return m_slot + m_reportSlot * int64_t{m_maxCodes > 1 ? m_plan.sites[sensor].place : sensor};
}

std::size_t
Timetable::CountListable() const
{
    return m_listable;
}

std::size_t
Timetable::CountReportable() const
{
    return m_reportable;
}

uint8_t
Timetable::GetLastClusterCode() const
{
    return m_lastClusterCode;
}

bool
Timetable::IsUplinkSlotted() const
{
    return m_settings.uplink == SLOTTED_UPLINK && m_maxCodes > 1 && m_routing == nullptr;
}

Time
Timetable::GetSlot() const
{
    return m_slot;
}

uint32_t
Timetable::CountSteadySlots() const
{
    return m_steadySlots;
}

Turns
Timetable::GetClusterTurns(uint32_t members, uint32_t slot, RadioAddress head) const
{
    const uint32_t frame = members + m_settings.spareSlots;
    const uint32_t fitting = m_steadySlots / frame;
    const uint32_t offered = m_settings.packetsPerRound > 0 ? m_settings.packetsPerRound : fitting;
    const uint32_t count = std::min(offered, fitting);
    const uint32_t period =
        count < fitting ? m_steadySlots / count : frame; // spread over the round
    if (count == 0 || (count == fitting && m_settings.uplink == CONTENDED_UPLINK))
    {
        return {m_slot * int64_t{slot}, m_slot * int64_t{period}, count, offered};
    }
    // If all clusters began together, many heads would often forward in the same slot. So the
    // head's address decides how much of the idle time comes first, and which spare slot is the
    // head's. Multiples of the golden ratio, and of the root of 2, fall far apart.
    const auto pick = [&](double step, uint32_t choices) {
        return static_cast<int64_t>(std::fmod(head * step, 1) * choices);
    };
    // Frames that leave much time free go near its end, so that few readings wait for the next
    // round. A slot of leeway for each sensor that shares the air keeps the heads apart.
    const uint32_t free = m_steadySlots - (count - 1) * period - frame;
    const int64_t idle = free - pick(0.618034, std::min(free, m_plan.contenders) + 1);
    const int64_t spare =
        slot == members && IsUplinkSlotted() ? pick(M_SQRT2, m_settings.spareSlots) : 0;
    return {m_slot * (idle + slot + spare), m_slot * int64_t{period}, count, offered};
}

uint32_t
Timetable::CountMostLanes(const SitePlan::Area& area) const
{
    // The area's share of the codes that its station can part, with a third of all codes left for
    // clusters.
    return std::max(1U,
                    std::min(m_maxCodes * area.sensors / area.audible,
                             2U * m_plan.lastCode / 3 / m_plan.colours));
}

uint32_t
Timetable::CountLanes(const SitePlan::Area& area) const
{
    if (!IsUplinkSlotted() || area.sensors == 0)
    {
        return 1;
    }
    // As few as the load needs.
    return std::min(DivideUp(area.sensors, std::max(1U, m_steadySlots / m_lonePackets)),
                    CountMostLanes(area));
}

Turns
Timetable::GetLoneTurns(uint32_t sensor) const
{
    if (!IsUplinkSlotted())
    {
        return {m_lonePeriod, m_lonePeriod, m_lonePackets, m_lonePackets};
    }
    // An area's sensors follow each other evenly at the end of a period, and take the lanes in
    // turn.
    const SitePlan::Site& site = m_plan.sites[sensor];
    const SitePlan::Area& area = m_plan.areas[site.home];
    const uint32_t period =
        std::max(m_steadySlots / m_lonePackets, DivideUp(area.sensors, CountLanes(area)));
    const uint32_t used = std::min(period, area.sensors);
    const int64_t slack = std::max<int64_t>(0, m_steadySlots - int64_t{period} * m_lonePackets);
    const int64_t first = slack + period - used + int64_t{site.place} * used / area.sensors;
    const auto fitting = static_cast<uint32_t>((m_steadySlots - 1 + period - first) / period);
    const uint32_t count = std::min(m_lonePackets, fitting);
    return {m_slot * first,
            m_slot * int64_t{period},
            count,
            m_loneLoadYields ? count : m_lonePackets};
}

uint8_t
Timetable::GetLoneCode(uint32_t sensor) const
{
    const SitePlan::Site& site = m_plan.sites[sensor];
    return m_plan.GetStationCode(site.home, site.place % CountLanes(m_plan.areas[site.home]));
}

const Checks&
Timetable::GetChecks() const
{
    return m_checks;
}

std::size_t
Timetable::CountVouchable() const
{
    return m_vouchable;
}

uint8_t
Timetable::GetAlertCode(uint32_t station, uint32_t round, uint32_t check) const
{
    return static_cast<uint8_t>((m_plan.GetStationCode(station) + round + check) %
                                (m_plan.lastCode + 1U));
}

uint32_t
Timetable::CountDue(RadioAddress head, uint32_t members, uint32_t check) const
{
    return GetClusterTurns(members, members, head).CountBefore(m_checks.turns.GetTime(check));
}

uint32_t
Timetable::CountCopied(uint32_t members) const
{
    // One more, for the packet that its head had yet to forward at the check before.
    return m_settings.packetsPerRound > 0
               ? 1
               : DivideUp(GetClusterTurns(members, 0, 0).count, m_lonePackets) + 1;
}

Time
Timetable::GetCopyTime(uint32_t sensor) const
{
    // As for reports, the first slot is left for a head's last packet to end in.
    const SitePlan::Site& site = m_plan.sites[sensor];
    return m_slot *
           int64_t{1 + (m_maxCodes > 1 ? site.place / CountMostLanes(m_plan.areas[site.home])
                                       : sensor)};
}

uint8_t
Timetable::GetCopyCode(uint32_t sensor) const
{
    const SitePlan::Site& site = m_plan.sites[sensor];
    return m_plan.GetStationCode(site.home, site.place % CountMostLanes(m_plan.areas[site.home]));
}

RoundTiming
Timetable::Summarise() const
{
    return {m_round.GetSeconds(),
            (GetDuration(Phase::Steady) - m_checks.GetLength()).GetSeconds(),
            m_slot.GetSeconds(),
            static_cast<int>(m_settings.spareSlots),
            static_cast<int>(m_lonePackets),
            m_settings.packetsPerRound > 0};
}

} // namespace ns3::wsn
