// SPDX-License-Identifier: GPL-2.0-or-later

// A sensor's part in forming clusters: election, adverts, joins and schedules.

#include "ns3/wsn-leach-sensor.h"

#include "ns3/log.h"
#include "ns3/random-variable-stream.h"

#include <algorithm>

namespace ns3::wsn
{

NS_LOG_COMPONENT_DEFINE("WsnLeachSensor");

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
        After(Jitter(network.GetPhaseDuration(Phase::Adverts) / 2), &LeachSensor::Advertise);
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
    for (uint32_t i = 0; i < plan.count; ++i)
    {
        SendControl(header, BROADCAST, plan.gain);
    }
}

void
LeachSensor::HearAdvert(RadioAddress head, double powerW)
{
    ++m_counters.advertsReceived;
    if (m_network->m_reports)
    {
        WitnessAdvert(head);
    }
    if (IsVetoed(head))
    {
        return; // nobody is to join it, so it needs no code of its own either
    }
    if (m_counters.isHead)
    {
        NoteAdvertOrder(head);
    }
    else if (powerW > m_counters.advertPowerW)
    {
        m_chosenHead = head;
        m_counters.advertPowerW = powerW;
    }
}

void
LeachSensor::NoteAdvertOrder(RadioAddress head)
{
    if (m_counters.advertsSent == 0 &&
        std::find(m_earlierHeads.begin(), m_earlierHeads.end(), head) == m_earlierHeads.end())
    {
        m_earlierHeads.push_back(head);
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
LeachSensor::HearJoin(RadioAddress member)
{
    if (IsVetoed(member))
    {
        return;
    }
    m_members.push_back(member);
    ++m_counters.joinsReceived;
    const double distanceM = m_radio->GetDistanceM(member);
    m_counters.sumMemberDistanceM += distanceM;
    m_counters.maxMemberDistanceM = std::max(m_counters.maxMemberDistanceM, distanceM);
}

void
LeachSensor::SendSchedule()
{
    if (!m_alive)
    {
        return;
    }
    m_clusterSize = static_cast<uint32_t>(m_members.size());
    // Among several base stations no head hears all others, so neighbours would count alike.
    const std::size_t turn = m_network->m_cellular ? m_id : m_earlierHeads.size();
    m_code = static_cast<uint8_t>(turn % m_network->m_lastClusterCode + 1);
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
                                    : m_network->CountFitting(LeachHeader::SCHEDULE_BYTES,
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
LeachSensor::HearSchedule(const LeachHeader& header)
{
    if (header.sender != m_chosenHead)
    {
        return;
    }
    ++m_counters.schedulesReceived;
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
    frame.rangeM = m_network->m_controlRangeM;
    frame.gain = gain;
    m_radio->Transmit(std::move(frame));
}

} // namespace ns3::wsn
