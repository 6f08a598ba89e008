// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-leach-base-station.h"

#include "ns3/pointer.h"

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
    network->SetBaseStation(radio);
    radio->SetUser(this, LEACH_PROTOCOL);
    radio->Listen(COMMON_CODE);
}

Ptr<LeachNetwork>
LeachBaseStation::GetNetwork() const
{
    return m_network;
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
    if (header.type == LeachHeader::Type::Data)
    {
        m_network->m_ledger.delivered += frame.readings;
        m_deliveredTrace(m_network->GetSensorId(header.sender), frame.readings);
    }
}

} // namespace ns3::wsn
