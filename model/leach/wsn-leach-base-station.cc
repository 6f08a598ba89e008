// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-leach-base-station.h"

#include "model/leach/timetable.h"

#include "ns3/wsn-leach-sensor.h"

#include "ns3/node.h"
#include "ns3/pointer.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(LeachBaseStation);

TypeId
LeachBaseStation::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::LeachBaseStation")
            .SetParent<Application>()
            .SetGroupName("WsnIds")
            .AddConstructor<LeachBaseStation>()
            .AddAttribute("Network",
                          "The network that it serves: the way to that object in a Config path.",
                          TypeId::ATTR_GET,
                          PointerValue(),
                          MakePointerAccessor(&LeachBaseStation::m_network),
                          MakePointerChecker<LeachNetwork>())
            .AddTraceSource("Heard",
                            "A LEACH packet has arrived at any station: all that the sink can "
                            "know. It fires at the sink alone.",
                            MakeTraceSourceAccessor(&LeachBaseStation::m_heardTrace),
                            "ns3::wsn::LeachBaseStation::HeardTracedCallback")
            .AddTraceSource("Delivered",
                            "A data packet has arrived.",
                            MakeTraceSourceAccessor(&LeachBaseStation::m_deliveredTrace),
                            "ns3::wsn::LeachBaseStation::DeliveredTracedCallback");
    return tid;
}

void
LeachBaseStation::Serve(Ptr<LeachNetwork> network, Radio* radio)
{
    m_network = network;
    m_radio = radio;
    m_index = static_cast<uint32_t>(network->GetStations().size());
    network->AddBaseStation(this, radio);
    radio->ReceiveOnAllCodes();
    radio->SetUser(this, LEACH_PROTOCOL);
}

Ptr<LeachNetwork>
LeachBaseStation::GetNetwork() const
{
    return m_network;
}

void
LeachBaseStation::SetBlacklist(const std::vector<uint32_t>& sensors)
{
    m_blacklist.emplace();
    for (const uint32_t sensor : sensors)
    {
        m_blacklist->push_back(m_network->GetSensors().at(sensor)->GetRadio().GetRadioAddress());
    }
}

bool
LeachBaseStation::HasBlacklist() const
{
    return m_blacklist.has_value();
}

bool
LeachBaseStation::IsListed(RadioAddress address) const
{
    return m_blacklist && std::count(m_blacklist->begin(), m_blacklist->end(), address) > 0;
}

void
LeachBaseStation::Enter(Phase phase)
{
    using Type = LeachHeader::Type;
    const std::optional<std::vector<RadioAddress>>& blacklist = m_network->GetSink().m_blacklist;
    if (phase == Phase::Beacons && m_network->powerControl == MEASURED_POWER)
    {
        BroadcastAfter(m_network->m_timetable->GetBeaconTime(m_index), Type::Beacon, {});
    }
    else if (phase == Phase::Blacklist && blacklist)
    {
        BroadcastAfter(Time(0), Type::Blacklist, *blacklist);
    }
    else if (phase == Phase::Appointments)
    {
        BroadcastAfter(Time(0), Type::Appointments, m_network->m_appointed);
    }
}

void
LeachBaseStation::BroadcastAfter(Time delay,
                                 LeachHeader::Type type,
                                 const std::vector<RadioAddress>& list)
{
    Simulator::ScheduleWithContext(GetNode()->GetId(),
                                   delay,
                                   &LeachBaseStation::Broadcast,
                                   this,
                                   type,
                                   list);
}

void
LeachBaseStation::Broadcast(LeachHeader::Type type, const std::vector<RadioAddress>& list)
{
    const SitePlan& plan = m_network->GetSitePlan();
    LeachHeader header;
    header.type = type;
    header.sender = m_radio->GetRadioAddress();
    header.round = m_network->GetRound();
    Frame frame;
    frame.protocol = LEACH_PROTOCOL;
    frame.code = header.HasList() ? plan.GetStationCode(m_index) : COMMON_CODE;
    frame.contend = false;
    frame.free = m_network->freeControl;
    frame.rangeM = plan.cells[m_index].rangeM;
    frame.gain = plan.broadcastGain;
    const auto parts = SplitIntoParts(list, m_network->m_timetable->CountListable());
    header.split = parts.size() > 1;
    for (int64_t copy = 0; copy < (header.HasList() ? Timetable::LIST_COPIES : 1); ++copy)
    {
        for (const std::vector<RadioAddress>& part : parts)
        {
            header.listed = part;
            header.part = static_cast<uint16_t>(&part - parts.data());
            header.continued = &part != &parts.back();
            frame.packet = m_network->MakePacket(header);
            m_radio->Transmit(frame);
        }
    }
}

void
LeachBaseStation::OnSent(const Frame& /*frame*/)
{
    ++m_network->m_framesSent;
}

void
LeachBaseStation::DoDispose()
{
    if (m_network && m_index == 0)
    {
        m_network->Dispose();
    }
    m_network = nullptr;
    Application::DoDispose();
}

void
LeachBaseStation::StartApplication()
{
    if (m_index == 0)
    {
        m_network->Start();
    }
}

void
LeachBaseStation::StopApplication()
{
    if (m_index == 0)
    {
        m_network->Stop();
    }
}

void
LeachBaseStation::OnReceived(const Frame& frame, double /*powerW*/)
{
    LeachHeader header;
    frame.packet->PeekHeader(header);
    m_network->GetSink().m_heardTrace(header, frame.packet);
    if (header.type == LeachHeader::Type::Data)
    {
        const double now = Simulator::Now().GetTimeStep();
        m_network->m_ledger.delayS +=
            (now * frame.readings.honest - frame.readings.honestSensedAt) / m_ticksPerSecond;
        m_network->m_ledger.delivered += frame.readings;
        m_network->m_ledger.packetsToSink += frame.bogus ? 0 : 1;
        m_deliveredTrace(m_network->GetSensorId(header.sender), frame.readings);
    }
}

} // namespace ns3::wsn
