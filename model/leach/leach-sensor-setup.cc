// SPDX-License-Identifier: GPL-2.0-or-later

// A sensor's part in forming clusters: beacons, election, adverts, joins and schedules.

#include "model/leach/timetable.h"

#include "ns3/wsn-leach-sensor.h"

#include "ns3/log.h"
#include "ns3/random-variable-stream.h"

#include <algorithm>
#include <utility>

namespace ns3::wsn
{

NS_LOG_COMPONENT_DEFINE("WsnLeachSensor");

void
LeachSensor::FindStation()
{
    const SitePlan& plan = m_network->GetSitePlan();
    if (m_network->powerControl == DISTANCE_POWER)
    {
        m_station = plan.FindNearestStation(GetPositionM());
        m_radio->Sleep();
        return;
    }
    // If it hears no beacon, it goes by the last one, or by what it was told when deployed.
    m_station = m_stationDistanceM ? m_station : plan.sites[m_id].home;
    m_heardBeacon = false;
    m_radio->Listen(COMMON_CODE);
}

void
LeachSensor::HearBeacon(const Frame& frame, double powerW)
{
    const double distanceM =
        MeasureDistanceM(frame, powerW / m_network->GetSitePlan().broadcastGain);
    if (!std::exchange(m_heardBeacon, true) || distanceM < m_stationDistanceM)
    {
        m_station = m_network->m_numbers[frame.source];
        m_stationDistanceM = distanceM;
    }
}

double
LeachSensor::MeasureDistanceM(const Frame& frame, double powerW) const
{
    // The range that a control frame is sent for is the site plan's, and so known to its receivers.
    return m_network->powerControl == DISTANCE_POWER
               ? m_radio->GetDistanceM(frame.source)
               : m_radio->EstimateDistanceM(frame.rangeM, powerW);
}

void
LeachSensor::HearAppointments(const LeachHeader& header)
{
    m_elected =
        std::count(header.listed.begin(), header.listed.end(), m_radio->GetRadioAddress()) > 0;
    if (m_elected || !header.split)
    {
        m_radio->Sleep();
    }
}

double
LeachSensor::DrawLot()
{
    return m_electionRandom->GetValue();
}

void
LeachSensor::TakeRole()
{
    const LeachNetwork& network = *m_network;
    if (!network.m_election->FormsClusters())
    {
        m_radio->Sleep();
        return;
    }
    m_counters.isHead = m_conduct->ShouldLead(m_elected);
    m_radio->Listen(COMMON_CODE);
    if (m_counters.isHead)
    {
        NS_LOG_INFO("sensor " << m_id << " is head in round " << network.m_round);
        m_electedTrace(network.m_round);
        m_codeChoice = {network.codeChoice,
                        m_radio->GetRadioAddress(),
                        network.m_round,
                        network.m_timetable->GetLastClusterCode()};
        After(Jitter(network.m_timetable->GetDuration(Phase::Adverts) / 2),
              &LeachSensor::Advertise);
    }
}

void
LeachSensor::Advertise()
{
    if (!m_alive)
    {
        return;
    }
    AdvertPlan plan;
    m_conduct->PlanAdverts(plan);
    LeachHeader header;
    header.type = LeachHeader::Type::Advert;
    header.code = m_codeChoice.Claim();
    for (uint32_t i = 0; i < plan.count; ++i)
    {
        SendControl(header, BROADCAST, plan.gain);
    }
}

void
LeachSensor::HearAdvert(const LeachHeader& header, const Frame& frame, double powerW)
{
    const RadioAddress head = header.sender;
    ++m_counters.advertsReceived;
    if (m_network->reports)
    {
        WitnessAdvert(head);
    }
    if (IsVetoed(head))
    {
        return; // nobody is to join it, so it needs no code of its own either
    }
    if (m_counters.isHead)
    {
        m_codeChoice.HearAdvert(head, header.code);
    }
    else if (powerW > m_counters.advertPowerW)
    {
        m_chosenHead = head;
        m_counters.advertPowerW = powerW;
        m_headDistanceM = MeasureDistanceM(frame, powerW);
    }
}

void
LeachSensor::Join()
{
    if (m_alive && m_chosenHead)
    {
        m_counters.distToHeadM = m_radio->GetDistanceM(*m_chosenHead);
        LeachHeader header;
        header.type = LeachHeader::Type::Join;
        SendControl(header, *m_chosenHead);
    }
}

void
LeachSensor::HearJoin(const Frame& frame, double powerW)
{
    const RadioAddress member = frame.source;
    if (IsVetoed(member))
    {
        return;
    }
    m_members.push_back(member);
    ++m_counters.joinsReceived;
    const double distanceM = m_radio->GetDistanceM(member);
    m_counters.sumMemberDistanceM += distanceM;
    m_counters.maxMemberDistanceM = std::max(m_counters.maxMemberDistanceM, distanceM);
    const double measuredM = MeasureDistanceM(frame, powerW);
    m_sumMemberDistanceM += measuredM;
    m_maxMemberDistanceM = std::max(m_maxMemberDistanceM, measuredM);
}

void
LeachSensor::SendSchedule()
{
    if (!m_alive)
    {
        return;
    }
    m_clusterSize = static_cast<uint32_t>(m_members.size());
    m_code = m_codeChoice.Claim();
    m_lastMember = m_members.back();

    SchedulePlan plan;
    for (const RadioAddress member : m_members)
    {
        plan.slots.push_back({member, static_cast<uint16_t>(plan.slots.size())});
    }
    m_conduct->PlanSchedule(plan);

    LeachHeader header;
    header.type = LeachHeader::Type::Schedule;
    header.code = m_code;
    header.members = static_cast<uint16_t>(m_clusterSize);
    header.stayAwake = plan.stayAwake;
    const auto parts =
        SplitIntoParts(plan.slots,
                       plan.unicast ? 1
                                    : m_network->CountFitting(m_radio->GetMaxPacketBytes(),
                                                              LeachHeader::SCHEDULE_BYTES,
                                                              LeachHeader::SLOT_BYTES));
    header.split = !plan.unicast && parts.size() > 1;
    for (const std::vector<LeachHeader::Slot>& part : parts)
    {
        header.slots = part;
        header.continued = header.split && &part != &parts.back();
        SendControl(header, plan.unicast && !part.empty() ? part.front().member : BROADCAST);
    }
}

void
LeachSensor::HearSchedule(const LeachHeader& header, const Frame& frame, double powerW)
{
    if (header.sender != m_chosenHead)
    {
        return;
    }
    ++m_counters.schedulesReceived;
    m_headDistanceM =
        MeasureDistanceM(frame, powerW); // later than the advert, and never made louder
    const RadioAddress self = m_radio->GetRadioAddress();
    for (const LeachHeader::Slot& slot : header.slots)
    {
        if (slot.member == self)
        {
            m_counters.head = header.sender;
            m_counters.slot = slot.index;
            m_counters.sendCode = header.code;
            m_clusterSize = header.members;
            m_toldAlone = !header.split && header.slots.size() < header.members;
            m_keptAwake = header.stayAwake;
            m_joinedTrace(m_counters.round, m_network->GetSensorId(header.sender), slot.index);
            break;
        }
    }
    if (m_counters.head || !header.continued)
    {
        m_radio->Sleep();
    }
}

void
LeachSensor::SendControl(LeachHeader& header, RadioAddress destination, double gain)
{
    Frame frame = MakeFrame(header, destination);
    frame.rangeM = m_network->GetControlRangeM();
    frame.gain = gain;
    m_radio->Transmit(std::move(frame));
}

} // namespace ns3::wsn
