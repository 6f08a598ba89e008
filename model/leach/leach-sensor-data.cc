// SPDX-License-Identifier: GPL-2.0-or-later

// A sensor's part once the clusters stand: sensing, sending, fusing and forwarding.

#include "model/leach/timetable.h"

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
    const Timetable& timetable = *network.m_timetable;
    m_contends = !m_counters.head && !timetable.IsUplinkSlotted();
    if (m_counters.head || !m_members.empty())
    {
        // A head forwards on its cluster's code, in a slot after its members'.
        m_dataCode = m_counters.head ? m_counters.sendCode : m_code;
        const uint32_t slot = m_counters.head ? m_counters.slot : m_clusterSize;
        m_turns = timetable.GetClusterTurns(m_clusterSize,
                                            slot,
                                            m_counters.head.value_or(m_radio->GetRadioAddress()));
    }
    else
    {
        m_dataCode = timetable.GetLoneCode(m_id);
        m_turns = timetable.GetLoneTurns(m_id);
        const double share = m_contends ? m_timingRandom->GetValue() : 0;
        m_turns.first += TimeStep(static_cast<uint64_t>(share * m_turns.period.GetTimeStep()));
    }
    if (m_contends)
    {
        m_dataCode = network.GetSitePlan().GetStationCode(m_station);
    }
    m_turnsTaken = 0;
    if (!m_members.empty() || (m_counters.head && m_keptAwake))
    {
        m_radio->Listen(m_counters.isHead ? m_code : m_counters.sendCode);
    }
    else if (!m_counters.head && network.listenAlone)
    {
        m_radio->Listen(COMMON_CODE);
    }
    else
    {
        m_radio->Sleep();
    }
    if (m_turns.count > 0)
    {
        m_network->m_slotClock.Wake(this, m_turns.first);
    }
    else
    {
        Offer();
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
    if (++m_turnsTaken < m_turns.count)
    {
        m_network->m_slotClock.Wake(this, m_turns.period);
    }
    Offer();
    if (!m_counters.isHead)
    {
        SendData(TakeReadings());
    }
    else if (m_members.empty() || (m_fusedPackets > 0 && m_network->fusion == TIMER_FUSION))
    {
        Forward();
    }
}

void
LeachSensor::Offer()
{
    uint64_t& offered = m_network->m_ledger.packetsOffered;
    if (m_turns.offered == m_turns.count)
    {
        offered += m_turns.count > 0 ? 1 : 0;
        return;
    }
    const auto dueBy = [&](uint64_t turn) { return m_turns.offered * turn / m_turns.count; };
    offered += m_turns.count > 0 ? dueBy(m_turnsTaken) - dueBy(m_turnsTaken - 1) : m_turns.offered;
    m_surplusReadings += (CountSensed() - m_taken) * m_turns.SurplusShare();
    const Readings lost = TakeReadings(static_cast<uint64_t>(m_surplusReadings));
    m_surplusReadings -= lost.All();
    m_network->NotifyLoss(lost, LossCause::Congestion);
}

void
LeachSensor::HearData(const Frame& frame)
{
    ++m_counters.dataReceived;
    ++m_fusedPackets;
    m_fused += frame.readings;
    if (m_network->fusion == LAST_MEMBER_FUSION && frame.source == m_lastMember)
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
        m_radio->SpendOnFusion((packets + 1) * 8 * m_network->dataBytes); // its own is a signal too
    }
    SendData(readings);
}

bool
LeachSensor::SendEmptyData()
{
    const bool possible = m_alive && (m_counters.head || !m_network->m_election->FormsClusters()) &&
                          m_network->m_phase == Phase::Steady;
    if (possible)
    {
        SendData({}, true);
    }
    return possible;
}

void
LeachSensor::SendData(const Readings& readings, bool bogus)
{
    LeachHeader header;
    Frame frame = MakeFrame(header, m_counters.head ? *m_counters.head : GetBaseStation());
    frame.code = m_dataCode;
    frame.contend = m_contends;
    frame.readings = readings;
    frame.bogus = bogus;
    m_radio->Transmit(std::move(frame));
}

uint64_t
LeachSensor::CountSensed() const
{
    // Readings are counted from the clock, not by events, so they cost nothing.
    const int64_t end = m_alive ? Simulator::Now().GetTimeStep() : m_died.GetTimeStep();
    return static_cast<uint64_t>((end - m_born.GetTimeStep()) /
                                 m_network->sensingInterval.GetTimeStep());
}

Readings
LeachSensor::ReadingsAfter(uint64_t first, uint64_t most) const
{
    const uint64_t count = std::min(CountSensed() - first, most);
    const uint64_t last = first + count;
    if (m_compromised)
    {
        return {0, count};
    }
    const double meanTime =
        m_born.GetTimeStep() + m_network->sensingInterval.GetTimeStep() * 0.5 * (first + 1 + last);
    return {count, 0, count * meanTime};
}

Readings
LeachSensor::TakeReadings(uint64_t most)
{
    const Readings readings = ReadingsAfter(m_taken, most);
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
