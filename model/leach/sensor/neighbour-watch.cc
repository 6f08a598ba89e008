// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/sensor/neighbour-watch.h"

#include <algorithm>
#include <utility>

namespace ns3::wsn
{

NeighbourWatch::NeighbourWatch(const SensorContext& context,
                               const ClusterSetup& setup,
                               uint32_t watchedFrames)
    : m_context(context),
      m_setup(setup),
      m_watchedFrames(watchedFrames)
{
    m_context.radio.EnableOverhearing();
}

void
NeighbourWatch::HearAdvert(RadioAddress head, double powerW)
{
    Observations& neighbour = At(head);
    const uint32_t round = m_context.network.GetRound();
    ++neighbour.advertsHeard;
    neighbour.roundsAsHead += std::exchange(neighbour.lastRoundAsHead, round) == round ? 0 : 1;
    neighbour.advertPowerW = powerW;
}

void
NeighbourWatch::Count(RadioAddress neighbour, uint32_t Observations::*count)
{
    ++(At(neighbour).*count);
}

void
NeighbourWatch::StartWatching()
{
    const std::optional<RadioAddress> head = m_context.counters.head;
    if (!head || m_context.network.GetRouting() != nullptr) // a routed head forwards much later
    {
        return;
    }
    // The head forwards in one of the spare slots. A radio must listen before a packet begins, so
    // the window opens halfway through the last member's slot, and it closes within the frame.
    const Timetable& timetable = m_context.network.GetTimetable();
    const uint32_t members = m_setup.GetCluster().size;
    const Turns last = timetable.GetClusterTurns(members, members - 1, *head);
    const Time slot = timetable.GetSlot();
    m_window = slot * int64_t{m_context.network.GetSettings().spareSlots + 1} - slot / 2;
    for (uint32_t frame = 0; frame < std::min(m_watchedFrames, last.count); ++frame)
    {
        m_context.After(timetable.GetChecks().Stretch(last.GetTime(frame) + slot / 2),
                        this,
                        &NeighbourWatch::Wake);
    }
}

void
NeighbourWatch::Wake()
{
    if (m_context.counters.alerted)
    {
        return;
    }
    const LeachNetwork& network = m_context.network;
    m_waiting = true;
    Count(m_context.counters.head.value_or(BROADCAST), &Observations::framesWatched);
    m_context.Listen(network.GetTimetable().IsUplinkSlotted()
                         ? m_setup.GetCluster().code
                         : network.GetSitePlan().GetStationCode(m_setup.GetStation()));
    m_context.After(m_window, this, &NeighbourWatch::EndWindow);
}

void
NeighbourWatch::Overhear(const Frame& frame)
{
    if (m_waiting && frame.source == m_context.counters.head)
    {
        Count(frame.source, &Observations::forwardsHeard);
        EndWindow();
    }
}

void
NeighbourWatch::EndWindow()
{
    if (!std::exchange(m_waiting, false))
    {
        return;
    }
    if (m_setup.GetCluster().keptAwake && m_context.network.GetPhase() == Phase::Steady)
    {
        m_context.Listen(m_setup.GetCluster().code);
    }
    else
    {
        m_context.radio.Sleep();
    }
}

const Neighbours&
NeighbourWatch::GetNeighbours() const
{
    return m_neighbours;
}

Observations&
NeighbourWatch::At(RadioAddress address)
{
    const std::optional<uint32_t> sensor = m_context.network.FindSensor(address);
    return sensor ? m_neighbours[*sensor] : m_strangers;
}

} // namespace ns3::wsn
