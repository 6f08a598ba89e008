// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/sensor/cluster-setup.h"

#include <algorithm>
#include <utility>

namespace ns3::wsn
{

ClusterSetup::ClusterSetup(const SensorContext& context, const LocalBlacklist& blacklist)
    : m_context(context),
      m_blacklist(blacklist)
{
}

void
ClusterSetup::StartRound()
{
    m_cluster = {};
    const SitePlan& plan = m_context.network.GetSitePlan();
    if (!MeasuresPower())
    {
        m_station = plan.FindNearestStation(m_context.sensor.GetPositionM());
        m_context.radio.Sleep();
        return;
    }
    // If it hears no beacon, it goes by the last one, or by what it was told when deployed.
    m_station = m_stationDistanceM ? m_station : plan.sites[m_context.sensor.GetId()].home;
    m_heardBeacon = false;
    m_context.Listen(COMMON_CODE);
}

void
ClusterSetup::HearBeacon(uint32_t station, const Frame& frame, double powerW)
{
    const double distanceM =
        MeasureDistanceM(frame, powerW / m_context.network.GetSitePlan().broadcastGain);
    if (!std::exchange(m_heardBeacon, true) || distanceM < m_stationDistanceM)
    {
        m_station = station;
        m_stationDistanceM = distanceM;
    }
}

void
ClusterSetup::SetElected(bool elected)
{
    m_elected = elected;
}

void
ClusterSetup::HearAppointments(const LeachHeader& header)
{
    m_elected =
        std::count(header.listed.begin(), header.listed.end(), m_context.radio.GetRadioAddress()) >
        0;
    if (m_elected || !header.split)
    {
        m_context.radio.Sleep();
    }
}

void
ClusterSetup::TakeRole()
{
    const LeachNetwork& network = m_context.network;
    if (!network.GetElection()->FormsClusters())
    {
        m_context.radio.Sleep();
        return;
    }
    m_context.counters.isHead = m_context.sensor.GetConduct().ShouldLead(m_elected);
    m_context.Listen(COMMON_CODE);
    if (m_context.counters.isHead)
    {
        m_codeChoice = {network.GetSettings().codeChoice,
                        m_context.radio.GetRadioAddress(),
                        network.GetRound(),
                        network.GetTimetable().GetLastClusterCode()};
        Within(network.GetTimetable().GetDuration(Phase::Adverts) / 2, &ClusterSetup::Advertise);
    }
}

void
ClusterSetup::Advertise()
{
    AdvertPlan plan;
    m_context.sensor.GetConduct().PlanAdverts(plan);
    LeachHeader header;
    header.type = LeachHeader::Type::Advert;
    header.code = m_codeChoice.Claim();
    for (uint32_t i = 0; i < plan.count; ++i)
    {
        Send(header, BROADCAST, plan.gain);
    }
}

void
ClusterSetup::NoteOwnAdvert()
{
    m_codeChoice.NoteOwnAdvert();
}

void
ClusterSetup::HearAdvert(const LeachHeader& header, const Frame& frame, double powerW)
{
    RoundCounters& counters = m_context.counters;
    ++counters.advertsReceived;
    if (m_blacklist.Shuns(header.sender))
    {
        return; // nobody is to join it, so it needs no code of its own either
    }
    if (counters.isHead)
    {
        m_codeChoice.HearAdvert(header.sender, header.code);
    }
    else if (powerW > counters.advertPowerW)
    {
        counters.advertPowerW = powerW;
        m_cluster.chosenHead = header.sender;
        m_cluster.headDistanceM = MeasureDistanceM(frame, powerW);
    }
}

void
ClusterSetup::StartJoins()
{
    if (!m_context.counters.isHead)
    {
        m_context.radio.Sleep();
        Within(m_context.network.GetTimetable().GetDuration(Phase::Joins), &ClusterSetup::Join);
    }
}

void
ClusterSetup::Join()
{
    if (const std::optional<RadioAddress> head = m_cluster.chosenHead)
    {
        m_context.counters.distToHeadM = m_context.radio.GetDistanceM(*head);
        LeachHeader header;
        header.type = LeachHeader::Type::Join;
        Send(header, *head);
        for (const RadioAddress identity : m_context.sensor.GetConduct().ListFalseMembers())
        {
            header.sender = identity;
            Send(header, *head);
        }
    }
}

void
ClusterSetup::HearJoin(const LeachHeader& header, const Frame& frame, double powerW)
{
    if (m_blacklist.Shuns(header.sender))
    {
        return;
    }
    RoundCounters& counters = m_context.counters;
    ++counters.joinsReceived;
    const double distanceM = m_context.radio.GetDistanceM(frame.source);
    counters.sumMemberDistanceM += distanceM;
    counters.maxMemberDistanceM = std::max(counters.maxMemberDistanceM, distanceM);

    m_cluster.members.push_back(header.sender);
    const double measuredM = MeasureDistanceM(frame, powerW);
    m_cluster.sumMemberDistanceM += measuredM;
    m_cluster.maxMemberDistanceM = std::max(m_cluster.maxMemberDistanceM, measuredM);
}

void
ClusterSetup::StartSchedules()
{
    if (!m_cluster.members.empty())
    {
        Within(m_context.network.GetTimetable().GetDuration(Phase::Schedules) / 2,
               &ClusterSetup::SendSchedule);
    }
    m_cluster.chosenHead ? m_context.Listen(COMMON_CODE) : m_context.radio.Sleep();
}

void
ClusterSetup::SendSchedule()
{
    m_cluster.size = static_cast<uint32_t>(m_cluster.members.size());
    m_cluster.code = m_codeChoice.Claim();

    SchedulePlan plan;
    for (const RadioAddress member : m_cluster.members)
    {
        plan.slots.push_back({member, static_cast<uint16_t>(plan.slots.size())});
    }
    m_context.sensor.GetConduct().PlanSchedule(plan);

    LeachHeader header;
    header.type = LeachHeader::Type::Schedule;
    header.code = m_cluster.code;
    header.members = static_cast<uint16_t>(m_cluster.size);
    header.stayAwake = plan.stayAwake;
    const std::size_t fitting =
        m_context.network.GetSettings().CountFitting(m_context.radio.GetMaxPacketBytes(),
                                                     LeachHeader::SCHEDULE_BYTES,
                                                     LeachHeader::SLOT_BYTES);
    const auto parts = SplitIntoParts(plan.slots, plan.unicast ? 1 : fitting);
    header.split = !plan.unicast && parts.size() > 1;
    for (const std::vector<LeachHeader::Slot>& part : parts)
    {
        header.slots = part;
        header.continued = header.split && &part != &parts.back();
        Send(header, plan.unicast && !part.empty() ? part.front().member : BROADCAST);
    }
}

bool
ClusterSetup::HearSchedule(const LeachHeader& header, const Frame& frame, double powerW)
{
    if (header.sender != m_cluster.chosenHead)
    {
        return false;
    }
    RoundCounters& counters = m_context.counters;
    ++counters.schedulesReceived;
    // A schedule is a better measure than the advert: it is later, and never made louder.
    m_cluster.headDistanceM = MeasureDistanceM(frame, powerW);
    const RadioAddress self = m_context.radio.GetRadioAddress();
    const auto slot = std::find_if(header.slots.begin(), header.slots.end(), [&](const auto& one) {
        return one.member == self;
    });
    const bool named = slot != header.slots.end();
    if (named)
    {
        counters.head = header.sender;
        counters.slot = slot->index;
        counters.sendCode = m_cluster.code = header.code;
        m_cluster.size = header.members;
        m_cluster.toldAlone = !header.split && header.slots.size() < header.members;
        m_cluster.keptAwake = header.stayAwake;
    }
    if (counters.head || !header.continued)
    {
        m_context.radio.Sleep();
    }
    return named;
}

void
ClusterSetup::Send(LeachHeader& header, RadioAddress destination, double gain)
{
    Frame frame = m_context.network.MakeFrame(m_context.radio, header);
    frame.destination = destination;
    frame.rangeM = m_context.network.GetControlRangeM();
    frame.gain = gain;
    m_context.Transmit(std::move(frame));
}

void
ClusterSetup::Within(Time span, void (ClusterSetup::*step)())
{
    constexpr double USED_SHARE = 0.8; // the rest is left for back-offs and airtime
    const double ticks = m_context.timingRandom.GetValue() * USED_SHARE * span.GetTimeStep();
    m_context.After(TimeStep(static_cast<uint64_t>(ticks)), this, step);
}

double
ClusterSetup::MeasureDistanceM(const Frame& frame, double powerW) const
{
    // The range that a control frame is sent for is the site plan's, and so known to its receivers.
    return MeasuresPower() ? m_context.radio.EstimateDistanceM(frame.rangeM, powerW)
                           : m_context.radio.GetDistanceM(frame.source);
}

double
ClusterSetup::GetStationDistanceM() const
{
    return MeasuresPower() ? m_stationDistanceM.value_or(
                                 m_context.network.GetSitePlan().areas[m_station].rangeM)
                           : m_context.radio.GetDistanceM(GetStationAddress());
}

double
ClusterSetup::GetRangeM(RadioAddress destination) const
{
    if (!MeasuresPower())
    {
        return 0;
    }
    return destination == m_cluster.chosenHead ? m_cluster.headDistanceM : GetStationDistanceM();
}

bool
ClusterSetup::MeasuresPower() const
{
    return m_context.network.GetSettings().powerControl == MEASURED_POWER;
}

const Cluster&
ClusterSetup::GetCluster() const
{
    return m_cluster;
}

uint32_t
ClusterSetup::GetStation() const
{
    return m_station;
}

RadioAddress
ClusterSetup::GetStationAddress() const
{
    return m_context.network.GetStations()[m_station]->GetRadio().GetRadioAddress();
}

} // namespace ns3::wsn
