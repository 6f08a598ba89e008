// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-base-station.h"

#include "ns3/wsn-sensor-network.h"

#include "ns3/mobility-model.h"
#include "ns3/node.h"
#include "ns3/pointer.h"
#include "ns3/simulator.h"

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(BaseStation);

TypeId
BaseStation::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::BaseStation")
            .SetParent<Application>()
            .SetGroupName("WsnIds")
            .AddAttribute("Network",
                          "The network that it serves: the way to that object in a Config path.",
                          TypeId::ATTR_GET,
                          PointerValue(),
                          MakePointerAccessor(&BaseStation::m_network),
                          MakePointerChecker<SensorNetwork>())
            .AddTraceSource("Delivered",
                            "A data packet has arrived.",
                            MakeTraceSourceAccessor(&BaseStation::m_deliveredTrace),
                            "ns3::wsn::BaseStation::DeliveredTracedCallback");
    return tid;
}

BaseStation::BaseStation() = default;
BaseStation::~BaseStation() = default;

void
BaseStation::Enrol(Ptr<SensorNetwork> network, uint32_t id, Radio* radio)
{
    m_network = network;
    m_id = id;
    m_radio = radio;
    radio->ReceiveOnAllCodes();
    radio->SetUser(this, network->GetProtocol());
}

void
BaseStation::DoDispose()
{
    if (m_network && m_id == 0)
    {
        m_network->Dispose();
    }
    m_network = nullptr;
    Application::DoDispose();
}

void
BaseStation::StartApplication()
{
    if (m_id == 0)
    {
        m_network->Start();
    }
}

void
BaseStation::StopApplication()
{
    if (m_id == 0)
    {
        m_network->Stop();
    }
}

void
BaseStation::Deliver(const Frame& frame, uint32_t sender)
{
    const double now = Simulator::Now().GetTimeStep();
    Ledger& ledger = m_network->Bookkeeping();
    ledger.delayS +=
        (now * frame.readings.honest - frame.readings.honestSensedAt) / m_ticksPerSecond;
    ledger.delivered += frame.readings;
    ledger.packetsToSink += frame.bogus ? 0 : 1;
    ledger.hopsToSink += frame.bogus ? 0 : frame.hops;
    m_deliveredTrace(sender, frame.readings);
}

void
BaseStation::OnSent(const Frame& /*frame*/)
{
    ++m_network->Bookkeeping().framesSent;
}

Ptr<SensorNetwork>
BaseStation::GetNetwork() const
{
    return m_network;
}

Radio&
BaseStation::GetRadio() const
{
    return *m_radio;
}

Vector
BaseStation::GetPositionM() const
{
    return GetNode()->GetObject<MobilityModel>()->GetPosition();
}

} // namespace ns3::wsn
