// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/sensor/data-path.h"

#include "model/network/slot-scheduler.h"

#include <utility>

namespace ns3::wsn
{

struct DataPath::TurnEvent : PrefetchedEvent
{
    explicit TurnEvent(DataPath* owner)
        : path(owner)
    {
        objects.Add(path);
        objects.Add(&path->m_context.sensor);
        path->m_context.radio.AddTo(objects);
    }

    void Notify() override
    {
        path->TakeTurn();
    }

    DataPath* path;
};

DataPath::DataPath(const SensorContext& context)
    : m_context(context),
      m_turnEvent(Create<TurnEvent>(this))
{
}

void
DataPath::Start(const ClusterSetup& setup)
{
    const Timetable& timetable = m_context.network.GetTimetable();
    const Cluster& cluster = setup.GetCluster();
    const std::optional<RadioAddress> head = m_context.counters.head;
    m_lastMember = cluster.members.empty() ? std::nullopt : std::optional(cluster.members.back());
    m_destination = head.value_or(setup.GetStationAddress());
    m_router = head ? nullptr : m_context.sensor.GetRouter();
    m_rangeM = setup.GetRangeM(m_destination);
    m_contends = !head && !timetable.IsUplinkSlotted();
    if (head || m_lastMember)
    {
        // A head forwards on its cluster's code, in a slot after its members'.
        m_code = cluster.code;
        m_turns = timetable.GetClusterTurns(cluster.size,
                                            head ? m_context.counters.slot : cluster.size,
                                            head.value_or(m_context.radio.GetRadioAddress()));
    }
    else
    {
        m_code = timetable.GetLoneCode(m_context.sensor.GetId());
        m_turns = timetable.GetLoneTurns(m_context.sensor.GetId());
        const double share = m_contends ? m_context.timingRandom.GetValue() : 0;
        m_turns.first += TimeStep(static_cast<uint64_t>(share * m_turns.period.GetTimeStep()));
    }
    if (m_contends)
    {
        m_code = m_context.network.GetSitePlan().GetStationCode(setup.GetStation());
    }

    if (m_lastMember || cluster.keptAwake)
    {
        m_context.radio.Listen(cluster.code);
    }
    else if (!head && m_context.network.GetSettings().listenAlone)
    {
        m_context.radio.Listen(COMMON_CODE);
    }
    else
    {
        m_context.radio.Sleep();
    }

    m_turnsTaken = 0;
    if (m_turns.count > 0)
    {
        AwaitTurn(m_turns.first);
    }
    else
    {
        Offer();
    }
}

void
DataPath::AwaitTurn(Time delay)
{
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
        AwaitTurn(m_turns.period);
    }
    Offer();
    if (!m_context.counters.isHead)
    {
        Send(m_context.sensor.TakeReadings());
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
        m_context.network.Bookkeeping().Lose(readings, LossCause::Dropped);
        return;
    }
    if (packets > 0)
    {
        const uint64_t signals = packets + 1; // its own is one too
        m_context.radio.SpendOnFusion(signals * 8 * m_context.network.GetSettings().dataBytes);
    }
    Send(readings);
}

bool
DataPath::SendEmpty()
{
    const bool possible =
        m_context.sensor.TakesPart() && m_context.network.GetPhase() == Phase::Steady &&
        (m_context.counters.head || !m_context.network.GetElection()->FormsClusters());
    if (possible)
    {
        Send({}, true);
    }
    return possible;
}

void
DataPath::Send(const Readings& readings, bool bogus)
{
    LeachHeader header;
    Frame frame = m_context.network.MakeFrame(m_context.radio, header);
    frame.destination = m_destination;
    frame.code = m_code;
    frame.contend = m_contends;
    frame.rangeM = m_rangeM;
    frame.readings = readings;
    frame.bogus = bogus;
    if (m_router == nullptr)
    {
        m_context.radio.Transmit(std::move(frame));
        return;
    }
    // Under clusters, it waits for routing's own phase.
    const Time span = m_context.network.GetTimetable().GetSendingSpan(Phase::Relaying);
    m_context.counters.CountData(m_context.radio, m_destination);
    m_router->Send(frame,
                   span.IsZero() ? span
                                 : m_context.network.GetPhaseEnd() - Simulator::Now() +
                                       m_context.Within(span));
}

void
DataPath::EndRound()
{
    m_context.network.Bookkeeping().Lose(m_context.sensor.TakeHeld(), LossCause::Unfused);
    m_fusedPackets = 0;
}

} // namespace ns3::wsn
