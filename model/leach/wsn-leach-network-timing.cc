// SPDX-License-Identifier: GPL-2.0-or-later

// How a round's time is shared out, and what fits in a packet.

#include "ns3/wsn-error.h"
#include "ns3/wsn-leach-network.h"
#include "ns3/wsn-radio.h"
#include "ns3/wsn-report.h"

#include <fmt/format.h>

#include <algorithm>

namespace ns3::wsn
{

const Radio&
LeachNetwork::GetAnyRadio() const
{
    return *m_stations.front().radio;
}

std::size_t
LeachNetwork::CountFitting(uint32_t fixedBytes, uint32_t entryBytes) const
{
    const uint32_t maxBytes = GetAnyRadio().GetMaxPacketBytes();
    return (maxBytes - std::min(maxBytes, m_headerBytes + fixedBytes)) / entryBytes;
}

std::size_t
LeachNetwork::CountReportable() const
{
    return std::min(Report::MAX_HEARD, CountFitting(Report::FIXED_BYTES, Report::HEARD_BYTES));
}

std::size_t
LeachNetwork::CountListable() const
{
    return CountFitting(LeachHeader::BLACKLIST_BYTES + LeachHeader::PART_BYTES,
                        LeachHeader::LISTED_BYTES);
}

void
LeachNetwork::ReserveReportTime()
{
    if (!m_reports)
    {
        EnableReports();
        m_reportDuration = GetPhaseDuration(Phase::Reports) + GetPhaseDuration(Phase::Blacklist);
        m_reports = false;
        m_reportTimeReserved = true;
    }
}

void
LeachNetwork::Validate() const
{
    const uint32_t maxBytes = GetAnyRadio().GetMaxPacketBytes();
    const uint32_t bytes = m_headerBytes + std::max(m_dataBytes, Report::FIXED_BYTES);
    if (bytes > maxBytes)
    {
        throw Error(fmt::format("packets take {} bytes, and this radio carries at most {}. Lower "
                                "data_bytes or header_bytes.",
                                bytes,
                                maxBytes));
    }
    const Time leastSteady = GetSlot() * (static_cast<int64_t>(m_spareSlots) + 1);
    if (GetSteadyDuration() < leastSteady)
    {
        throw Error(fmt::format(
            "a round of {:g} s has no room for data: set-up takes {:g} s, reports {:g} "
            "s, and the shortest TDMA frame {:g} s. Make the round longer.",
            m_roundDuration.GetSeconds(),
            GetSetupDuration().GetSeconds(),
            (GetPhaseDuration(Phase::Reports) + GetPhaseDuration(Phase::Blacklist)).GetSeconds(),
            leastSteady.GetSeconds()));
    }
}

Time
LeachNetwork::GetSetupDuration() const
{
    if (!m_setupDuration.IsZero())
    {
        return m_setupDuration;
    }
    constexpr uint64_t MICROSECONDS_A_SENSOR = 10130; // WSN-DS: 1.013 s for 100
    const Time scaled = MicroSeconds(MICROSECONDS_A_SENSOR * std::max<uint64_t>(100, m_contenders));
    return Min(scaled, TimeStep(m_roundDuration.GetTimeStep() / 2));
}

Time
LeachNetwork::GetSteadyDuration() const
{
    return m_roundDuration - GetPhaseDuration(Phase::Blacklist) - GetSetupDuration() -
           GetPhaseDuration(Phase::Reports);
}

Time
LeachNetwork::GetPhaseDuration(Phase phase) const
{
    const Time setup = GetSetupDuration();
    Time advertsOrSchedules = TimeStep(setup.GetTimeStep() / 4);
    switch (phase)
    {
    case Phase::Blacklist: {
        const std::size_t most = std::min(m_sensors.size(), CountListable());
        const auto parts = static_cast<int64_t>((m_sensors.size() + most - 1) / most);
        const auto longest = static_cast<uint32_t>(m_headerBytes + LeachHeader::BLACKLIST_BYTES +
                                                   (parts > 1 ? LeachHeader::PART_BYTES : 0) +
                                                   LeachHeader::LISTED_BYTES * most);
        return m_reports ? GetAnyRadio().GetAirtime(longest) * (parts * BLACKLIST_COPIES) : Time(0);
    }
    case Phase::Adverts:
    case Phase::Schedules:
        return advertsOrSchedules;
    case Phase::Joins:
        return setup - advertsOrSchedules - advertsOrSchedules;
    case Phase::Steady:
        return GetSteadyDuration();
    default:
        return m_reports ? Max(m_reportDuration, GetReportTime(m_reportSlots)) : m_reportDuration;
    }
}

Time
LeachNetwork::GetSlot() const
{
    return GetAnyRadio().GetAirtime(m_headerBytes + m_dataBytes);
}

Time
LeachNetwork::GetReportTime(uint32_t slot) const
{
    const Radio& radio = GetAnyRadio();
    const uint32_t bytes = std::min(m_headerBytes + Report::MAX_BYTES, radio.GetMaxPacketBytes());
    // The first data slot is left empty, for a head's last packet to end in.
    return GetSlot() + radio.GetAirtime(bytes) * int64_t{slot};
}

uint32_t
LeachNetwork::CountFrames(uint32_t members) const
{
    return static_cast<uint32_t>(
        GetSteadyDuration().GetTimeStep() /
        (GetSlot().GetTimeStep() * (static_cast<int64_t>(members) + m_spareSlots)));
}

uint32_t
LeachNetwork::CountDirectPackets() const
{
    // As in WSN-DS, where 14 intervals fit and 13 packets are sent; but never none.
    const int64_t intervals = GetSteadyDuration().GetTimeStep() / m_directInterval.GetTimeStep();
    return static_cast<uint32_t>(std::max<int64_t>(1, intervals - 1));
}

RoundTiming
LeachNetwork::GetTiming() const
{
    return {m_roundDuration.GetSeconds(),
            GetSteadyDuration().GetSeconds(),
            GetSlot().GetSeconds(),
            static_cast<int>(m_spareSlots),
            static_cast<int>(CountDirectPackets())};
}

} // namespace ns3::wsn
