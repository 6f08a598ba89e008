// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-leach-helper.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-leach-base-station.h"

#include "ns3/channel.h"

namespace ns3::wsn
{

LeachHelper::LeachHelper()
{
    m_network.SetTypeId(LeachNetwork::GetTypeId());
}

void
LeachHelper::Set(const std::string& name, const AttributeValue& value)
{
    m_network.Set(name, value);
}

RadioHelper&
LeachHelper::Radios()
{
    return m_radios;
}

Ptr<LeachNetwork>
LeachHelper::Install(const NodeContainer& sensors, Ptr<Node> baseStation) const
{
    if (sensors.GetN() == 0)
    {
        throw Error("a LEACH network needs at least one sensor.");
    }
    const NetDeviceContainer devices = m_radios.Install(sensors, baseStation);
    const auto radioOf = [&](uint32_t i) {
        return dynamic_cast<Radio*>(PeekPointer(devices.Get(i)));
    };

    Ptr<LeachNetwork> network = m_network.Create<LeachNetwork>();
    const Ptr<LeachBaseStation> sink = CreateObject<LeachBaseStation>();
    baseStation->AddApplication(sink);
    sink->Serve(network, radioOf(sensors.GetN()));
    for (uint32_t i = 0; i < sensors.GetN(); ++i)
    {
        const Ptr<LeachSensor> sensor = CreateObject<LeachSensor>();
        sensors.Get(i)->AddApplication(sensor);
        sensor->SetRadio(radioOf(i));
        network->AddSensor(sensor);
    }
    network->Validate();
    return network;
}

int64_t
LeachHelper::AssignStreams(Ptr<LeachNetwork> network, int64_t stream)
{
    int64_t used = 0;
    for (const Ptr<LeachSensor>& sensor : network->GetSensors())
    {
        used += sensor->FixStreams(stream + used);
    }
    const auto& device = dynamic_cast<const NetDevice&>(network->GetSensors().front()->GetRadio());
    return used + RadioHelper::AssignStreams(device.GetChannel(), stream + used);
}

} // namespace ns3::wsn
