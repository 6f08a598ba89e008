// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/sensor/data-path.h"

#include "model/leach/reroute/parcels.h"
#include "model/radio/prefetched-event.h"

#include <algorithm>
#include <utility>

namespace ns3::wsn
{

DataPath::DataPath(const SensorContext& context)
    : m_context(context),
      m_turnEvent(MakeTurnEvent())
{
}

Ptr<EventImpl>
DataPath::MakeTurnEvent()
{
    const auto event = Create<PrefetchedEvent>([this] { TakeTurn(); });
    event->objects.Add(this);
    event->objects.Add(&m_context.sensor);
    m_context.radio.AddTo(event->objects);
    return event;
}

void
DataPath::Start(const ClusterSetup& setup)
{
    const Timetable& timetable = m_context.network.GetTimetable();
    const Cluster& cluster = setup.GetCluster();
    const std::optional<RadioAddress> head = m_context.counters.head;
    m_lastMember = cluster.members.empty() ? std::nullopt : std::optional(cluster.members.back());
    m_router = head ? nullptr : m_context.sensor.GetRouter();
    m_books = m_context.network.GetParcels();
    m_checks = timetable.GetChecks().turns.count > 0 ? &timetable.GetChecks() : nullptr;
    m_start = Simulator::Now();
    m_countsMembers = m_context.network.GetSettings().reports;
    m_memberCounts.clear();
    m_talliedMembers = m_books != nullptr && m_lastMember ? cluster.size : 0;
    m_parcels.clear();
    if (head || m_lastMember)
    {
        // A head forwards on its cluster's code, in a slot after its members'.
        m_route = head ? Route{*head, cluster.code, false, setup.GetRangeM(*head)}
                       : FindUplink(setup, cluster.code);
        m_turns = timetable.GetClusterTurns(cluster.size,
                                            head ? m_context.counters.slot : cluster.size,
                                            head.value_or(m_context.radio.GetRadioAddress()));
    }
    else
    {
        TakeLoneTurns(setup);
    }
    m_firstRoute = m_route;
    Retune(setup);

    m_turnsTaken = 0;
    m_turns.count > 0 ? AwaitTurn() : Offer();
}

DataPath::Route
DataPath::FindUplink(const ClusterSetup& setup, uint8_t code) const
{
    const bool contends = !m_context.network.GetTimetable().IsUplinkSlotted();
    return {setup.GetStationAddress(),
            contends ? m_context.network.GetSitePlan().GetStationCode(setup.GetStation()) : code,
            contends,
            setup.GetRangeM(setup.GetStationAddress())};
}

void
DataPath::TakeLoneTurns(const ClusterSetup& setup)
{
    const Timetable& timetable = m_context.network.GetTimetable();
    m_route = FindUplink(setup, timetable.GetLoneCode(m_context.sensor.GetId()));
    m_turns = timetable.GetLoneTurns(m_context.sensor.GetId());
    m_turns.first += m_route.contends ? m_context.Within(m_turns.period) : Time(0);
}

void
DataPath::LeaveCluster(const ClusterSetup& setup, Time now)
{
    std::exchange(m_turnEvent, MakeTurnEvent())->Cancel();
    m_lastMember.reset();
    m_talliedMembers = 0;
    TakeLoneTurns(setup);
    m_turnsTaken = m_turns.CountBefore(now);
    if (m_turnsTaken < m_turns.count)
    {
        AwaitTurn();
    }
}

void
DataPath::Retune(const ClusterSetup& setup) const
{
    // A head that was alerted still listens, for any member that has missed the alert.
    const Cluster& cluster = setup.GetCluster();
    if (!cluster.members.empty() || (cluster.keptAwake && !m_context.counters.alerted))
    {
        m_context.Listen(cluster.code);
    }
    else if (!m_context.counters.head && m_context.network.GetSettings().listenAlone)
    {
        m_context.Listen(COMMON_CODE);
    }
    else
    {
        m_context.radio.Sleep();
    }
}

void
DataPath::AwaitTurn()
{
    const Time delay =
        m_checks != nullptr
            ? m_start + m_checks->Stretch(m_turns.GetTime(m_turnsTaken)) - Simulator::Now()
        : m_turnsTaken == 0 ? m_turns.first
                            : m_turns.period;
    Simulator::ScheduleWithContext(m_context.nodeId, delay, GetPointer(m_turnEvent));
}

void
DataPath::TakeTurn()
{
    if (!m_context.sensor.IsAlive() || m_context.network.GetPhase() != Phase::Steady)
    {
        return;
    }
    if (++m_turnsTaken < m_turns.count)
    {
        AwaitTurn();
    }
    Offer();
    if (!m_context.counters.isHead)
    {
        SendOwn(m_route);
    }
    else if (!m_lastMember ||
             (m_fusedPackets > 0 && m_context.network.GetSettings().fusion == TIMER_FUSION))
    {
        Forward();
    }
}

void
DataPath::Offer()
{
    Ledger& ledger = m_context.network.Bookkeeping();
    if (m_turns.offered == m_turns.count)
    {
        ledger.packetsOffered += m_turns.count > 0 ? 1 : 0;
        return;
    }
    const auto dueBy = [&](uint64_t turn) { return m_turns.offered * turn / m_turns.count; };
    ledger.packetsOffered +=
        m_turns.count > 0 ? dueBy(m_turnsTaken) - dueBy(m_turnsTaken - 1) : m_turns.offered;
    m_surplusReadings += m_context.sensor.CountWaiting() * m_turns.SurplusShare();
    const Readings lost = m_context.sensor.TakeReadings(static_cast<uint64_t>(m_surplusReadings));
    m_surplusReadings -= lost.All();
    ledger.Lose(lost, LossCause::Congestion);
}

void
DataPath::HearData(const Frame& frame)
{
    ++m_context.counters.dataReceived;
    ++m_fusedPackets;
    m_context.sensor.Hold(frame.readings);
    if (m_countsMembers)
    {
        ++m_memberCounts[frame.Sender()];
    }
    if (m_books != nullptr)
    {
        m_parcels.push_back(frame.consignment);
        if (std::count(m_fusedFrom.begin(), m_fusedFrom.end(), frame.Sender()) == 0)
        {
            m_fusedFrom.push_back(frame.Sender());
        }
    }
    if (m_context.network.GetSettings().fusion == LAST_MEMBER_FUSION &&
        frame.source == m_lastMember)
    {
        Forward();
    }
}

void
DataPath::Forward()
{
    Readings readings = m_context.sensor.TakeReadings();
    readings += m_context.sensor.TakeHeld();
    const uint64_t packets = std::exchange(m_fusedPackets, 0);
    if (!m_context.sensor.GetConduct().ShouldForward())
    {
        Lose(readings, LossCause::Dropped);
        return;
    }
    if (packets > 0)
    {
        const uint64_t signals = packets + 1; // its own is one too
        m_context.radio.SpendOnFusion(signals * 8 * m_context.network.GetSettings().dataBytes);
    }
    LeachHeader header;
    header.members = static_cast<uint16_t>(m_talliedMembers);
    header.fused = static_cast<uint16_t>(m_fusedFrom.size());
    m_fusedFrom.clear();
    Send(m_route,
         std::move(header),
         readings,
         m_books != nullptr ? m_books->Bundle(std::exchange(m_parcels, {})) : 0);
}

void
DataPath::SendOwn(const Route& route)
{
    const Readings readings = m_context.sensor.TakeReadings();
    const bool kept = m_books != nullptr && route.destination == m_context.counters.head;
    Send(route, {}, readings, kept ? m_parcels.emplace_back(m_books->Open(readings)) : 0);
}

void
DataPath::SendUrgent()
{
    if (m_context.sensor.TakesPart() && m_context.network.GetPhase() == Phase::Steady)
    {
        ++m_context.network.Bookkeeping().packetsOffered;
        SendOwn({m_route.destination, m_route.code, true, m_route.rangeM});
    }
}

void
DataPath::Lose(const Readings& readings, LossCause cause)
{
    m_context.network.Bookkeeping().Lose(readings, cause);
    m_fusedFrom.clear();
    if (m_books != nullptr && m_context.counters.isHead)
    {
        m_books->NoteLoss(m_books->Bundle(std::exchange(m_parcels, {})), cause);
    }
}

bool
DataPath::SendEmpty()
{
    const bool possible =
        m_context.sensor.TakesPart() && m_context.network.GetPhase() == Phase::Steady &&
        (m_context.counters.head || !m_context.network.GetElection()->FormsClusters());
    if (possible)
    {
        Send(m_firstRoute, {}, {}, 0, true);
    }
    return possible;
}

void
DataPath::Send(const Route& route,
               LeachHeader&& header,
               const Readings& readings,
               uint64_t parcel,
               bool bogus)
{
    Frame frame = m_context.network.MakeFrame(m_context.radio, header);
    frame.destination = route.destination;
    frame.code = route.code;
    frame.contend = route.contends;
    frame.rangeM = route.rangeM;
    frame.readings = readings;
    frame.bogus = bogus;
    frame.consignment = parcel;
    if (m_router == nullptr)
    {
        m_context.Transmit(std::move(frame));
        return;
    }
    // Under clusters, it waits for routing's own phase.
    const Time span = m_context.network.GetTimetable().GetSendingSpan(Phase::Relaying);
    m_context.counters.CountData(m_context.radio, route.destination);
    m_router->Send(frame,
                   span.IsZero() ? span
                                 : m_context.network.GetPhaseEnd() - Simulator::Now() +
                                       m_context.Within(span));
}

void
DataPath::DropUnfused()
{
    Lose(m_context.sensor.TakeHeld(),
         m_context.sensor.IsAlive() ? LossCause::Unfused : LossCause::NodeDied);
    m_fusedPackets = 0;
}

const std::map<RadioAddress, uint32_t>&
DataPath::GetMemberCounts() const
{
    return m_memberCounts;
}

const std::vector<uint64_t>&
DataPath::GetSentToHead() const
{
    return m_parcels;
}

} // namespace ns3::wsn
