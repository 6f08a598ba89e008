// SPDX-License-Identifier: GPL-2.0-or-later

// A sensor's part once the clusters stand: sensing, sending, fusing and forwarding.

#include "ns3/wsn-leach-sensor.h"

#include "ns3/random-variable-stream.h"
#include "ns3/simulator.h"

#include <utility>

namespace ns3::wsn
{

void
LeachSensor::StartSteadyState()
{
    const LeachNetwork& network = *m_network;
    Time first;
    if (m_counters.head || !m_members.empty())
    {
        // A member's turn is its slot; a head's is the first slot after its members'.
        const Time slot = network.GetSlot();
        first = slot * static_cast<int64_t>(m_counters.head ? m_counters.slot : m_clusterSize);
        m_tickPeriod = slot * (int64_t{m_clusterSize} + network.m_spareSlots);
        const bool waitsForLastMember = m_counters.isHead && network.m_fusion == LAST_MEMBER_FUSION;
        m_ticksLeft = waitsForLastMember ? 0 : network.CountFrames(m_clusterSize);
    }
    else
    {
        m_tickPeriod = Min(network.m_directInterval, network.GetSteadyDuration() / 2);
        m_ticksLeft = network.CountDirectPackets();
        first = m_tickPeriod + TimeStep(static_cast<uint64_t>(m_timingRandom->GetValue() *
                                                              m_tickPeriod.GetTimeStep()));
    }
    if (!m_members.empty() || (m_counters.head && m_keptAwake))
    {
        m_radio->Listen(m_counters.isHead ? m_code : m_counters.sendCode);
    }
    else if (!m_counters.head && network.m_listenAlone)
    {
        m_radio->Listen(COMMON_CODE);
    }
    else
    {
        m_radio->Sleep();
    }
    if (m_ticksLeft > 0)
    {
        m_network->m_slotClock.Wake(this, first);
    }
    m_conduct->OnSteadyState();
}

void
LeachSensor::Tick()
{
    if (!m_alive || m_network->m_phase != Phase::Steady)
    {
        return;
    }
    if (--m_ticksLeft > 0)
    {
        m_network->m_slotClock.Wake(this, m_tickPeriod);
    }
    if (!m_counters.isHead)
    {
        SendData(m_counters.head.value_or(GetBaseStation()), TakeReadings());
    }
    else if (m_members.empty() || m_fusedPackets > 0)
    {
        Forward();
    }
}

void
LeachSensor::HearData(const Frame& frame)
{
    ++m_counters.dataReceived;
    ++m_fusedPackets;
    m_fused += frame.readings;
    if (m_network->m_fusion == LAST_MEMBER_FUSION && frame.source == m_lastMember)
    {
        Forward();
    }
}

void
LeachSensor::Forward()
{
    Readings readings = TakeReadings();
    readings += std::exchange(m_fused, {});
    const uint64_t packets = std::exchange(m_fusedPackets, 0);
    if (!m_conduct->ShouldForward())
    {
        m_network->NotifyLoss(readings, LossCause::Dropped);
        return;
    }
    if (packets > 0)
    {
        m_radio->SpendOnFusion((packets + 1) * 8 *
                               m_network->m_dataBytes); // its own is a signal too
    }
    SendData(GetBaseStation(), readings);
}

bool
LeachSensor::SendEmptyData()
{
    const bool possible = m_alive && (m_counters.head || !m_network->m_election->FormsClusters()) &&
                          m_network->m_phase == Phase::Steady;
    if (possible)
    {
        SendData(m_counters.head.value_or(GetBaseStation()), {});
    }
    return possible;
}

void
LeachSensor::SendData(RadioAddress destination, const Readings& readings)
{
    LeachHeader header;
    Frame frame = MakeFrame(header, destination);
    frame.code = m_counters.head ? m_counters.sendCode : m_station->code;
    frame.contend = !m_counters.head;
    if (frame.contend && m_network->m_cellular)
    {
        // A station in the middle of its sensors: those on its far side must sense the carrier too.
        const double distanceM = m_radio->GetDistanceM(destination);
        const double rangeM = (distanceM + m_station->radiusM) / 2;
        frame.rangeM = rangeM > distanceM ? rangeM : 0;
    }
    frame.readings = readings;
    m_radio->Transmit(std::move(frame));
}

uint64_t
LeachSensor::CountSensed() const
{
    // Readings are counted from the clock, not by events, so they cost nothing.
    const int64_t end = m_alive ? Simulator::Now().GetTimeStep() : m_died.GetTimeStep();
    return static_cast<uint64_t>((end - m_born.GetTimeStep()) /
                                 m_network->m_sensingInterval.GetTimeStep());
}

Readings
LeachSensor::ReadingsAfter(uint64_t first) const
{
    const uint64_t last = CountSensed();
    const uint64_t count = last - first;
    if (m_compromised)
    {
        return {0, count};
    }
    const double meanTime = m_born.GetTimeStep() +
                            m_network->m_sensingInterval.GetTimeStep() * 0.5 * (first + 1 + last);
    return {count, 0, count * meanTime};
}

Readings
LeachSensor::TakeReadings()
{
    const Readings readings = ReadingsAfter(m_taken);
    m_taken += readings.All();
    return readings;
}

Readings
LeachSensor::GetSensed() const
{
    return ReadingsAfter(0);
}

Readings
LeachSensor::GetPending() const
{
    Readings pending = ReadingsAfter(m_taken);
    pending += m_fused;
    pending += m_radio->GetReadingsInTransit();
    return pending;
}

} // namespace ns3::wsn
