// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-leach-base-station.h"

#include "ns3/wsn-leach-sensor.h"

#include "ns3/node.h"
#include "ns3/pointer.h"
#include "ns3/simulator.h"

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
                            "Any LEACH packet has arrived: all that the base station can know.",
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
    network->SetBaseStation(this, radio);
    network->TraceConnectWithoutContext("RoundStart",
                                        MakeCallback(&LeachBaseStation::OnRoundStart, this));
    radio->SetUser(this, LEACH_PROTOCOL);
    radio->Listen(COMMON_CODE);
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

void
LeachBaseStation::OnRoundStart(uint32_t /*round*/)
{
    if (m_blacklist)
    {
        // An event of its own, so that the sensors have woken by then.
        Simulator::ScheduleWithContext(GetNode()->GetId(),
                                       Time(0),
                                       &LeachBaseStation::BroadcastBlacklist,
                                       this);
    }
}

void
LeachBaseStation::BroadcastBlacklist()
{
    LeachHeader header;
    header.type = LeachHeader::Type::Blacklist;
    header.sender = m_radio->GetRadioAddress();
    header.round = m_network->GetRound();
    header.listed = *m_blacklist;
    Frame frame;
    frame.packet = m_network->MakePacket(header);
    frame.protocol = LEACH_PROTOCOL;
    frame.contend = false;
    frame.gain = 2; // to spare, since it is on mains power
    for (const Ptr<LeachSensor>& sensor : m_network->GetSensors())
    {
        frame.rangeM =
            std::max(frame.rangeM, m_radio->GetDistanceM(sensor->GetRadio().GetRadioAddress()));
    }
    for (int64_t copy = 0; copy < LeachNetwork::BLACKLIST_COPIES; ++copy)
    {
        m_radio->Transmit(frame);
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
    if (m_network)
    {
        m_network->Dispose();
        m_network = nullptr;
    }
    Application::DoDispose();
}

void
LeachBaseStation::StartApplication()
{
    m_network->Start();
}

void
LeachBaseStation::StopApplication()
{
    m_network->Stop();
}

void
LeachBaseStation::OnReceived(const Frame& frame, double /*powerW*/)
{
    LeachHeader header;
    frame.packet->PeekHeader(header);
    m_heardTrace(header, frame.packet);
    if (header.type == LeachHeader::Type::Data)
    {
        const double now = Simulator::Now().GetTimeStep();
        m_network->m_ledger.delayS +=
            (now * frame.readings.honest - frame.readings.honestSensedAt) / m_ticksPerSecond;
        m_network->m_ledger.delivered += frame.readings;
        m_deliveredTrace(m_network->GetSensorId(header.sender), frame.readings);
    }
}

} // namespace ns3::wsn
