// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-leach-helper.h"

#include "helper/positions-of.h"
#include "helper/set-attribute.h"
#include "model/radio/link-layer.h"

#include "ns3/wsn-error.h"

#include "ns3/channel.h"

#include <algorithm>

namespace ns3::wsn
{

LeachHelper::LeachHelper(const std::string& election, RadioModel radio)
    : m_election(election),
      m_radios(radio)
{
    m_network.SetTypeId(LeachNetwork::GetTypeId());
}

void
LeachHelper::Set(const std::string& name, const AttributeValue& value)
{
    SetOnAny({&m_network, &m_election}, name, value, "protocol attribute");
}

ObjectFactory&
LeachHelper::EnableRouting()
{
    return m_routing ? *m_routing : m_routing.emplace(Routing::GetTypeId().GetName());
}

RadioHelper&
LeachHelper::Radios()
{
    return m_radios;
}

Ptr<LeachNetwork>
LeachHelper::Install(const NodeContainer& sensors, const NodeContainer& baseStations) const
{
    if (sensors.GetN() == 0 || baseStations.GetN() == 0)
    {
        throw Error("a LEACH network needs at least one sensor and one base station.");
    }
    RadioHelper fitted = m_radios;
    if (m_routing)
    {
        fitted.PrepareForRouting({sensors, baseStations});
    }
    Ptr<LeachNetwork> network = m_network.Create<LeachNetwork>();
    const Ptr<Election> election = m_election.Create<Election>();
    const NetDeviceContainer devices =
        fitted.Install(sensors, baseStations, [&](const Radio& radio) {
            if (!m_routing) // whose share of a round is known only once it is installed
            {
                network->RequireRoom(radio,
                                     *election,
                                     PositionsOf(sensors),
                                     PositionsOf(baseStations));
            }
        });
    std::vector<Radio*> radios;
    std::transform(devices.Begin(),
                   devices.End(),
                   std::back_inserter(radios),
                   RadioHelper::RadioOf);
    const auto firstStation = radios.begin() + sensors.GetN();
    network->Organise({radios.begin(), firstStation},
                      {firstStation, radios.end()},
                      election,
                      m_routing ? m_routing->Create<Routing>() : nullptr);
    return network;
}

int64_t
LeachHelper::AssignStreams(Ptr<LeachNetwork> network, int64_t stream)
{
    int64_t used = 0;
    for (const Ptr<LeachSensor>& sensor : network->GetSensors())
    {
        used += sensor->AssignStreams(stream + used);
    }
    const Ptr<NetDevice> device = network->GetSensors().front()->GetRadio().GetDevice();
    used += RadioHelper::AssignStreams(device->GetChannel(), stream + used);
    used += network->GetElection()->AssignStreams(stream + used);
    for (Radio* radio : network->GetRadios())
    {
        auto* link = dynamic_cast<LinkLayer*>(radio);
        used += link != nullptr ? link->AssignStreams(stream + used) : 0;
    }
    Routing* routing = network->GetRouting();
    used += routing != nullptr ? routing->AssignStreams(stream + used) : 0;
    if (network->GetSettings().burstProbability > 0)
    {
        network->GetBurstRandom().SetStream(stream + used++);
    }
    return used;
}

} // namespace ns3::wsn
