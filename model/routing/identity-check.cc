// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/routing/identity-check.h"

#include "ns3/wsn-compat.h"

#include "ns3/constant-position-mobility-model.h"
#include "ns3/net-device.h"
#include "ns3/node.h"

#include <algorithm>

namespace ns3::wsn
{

int64_t
NumberOf(const SensorNetwork& network, RadioAddress address)
{
    if (const std::optional<uint32_t> station = network.FindStation(address))
    {
        return static_cast<int64_t>(network.GetSensors().size() + *station);
    }
    const std::optional<uint32_t> sensor = network.FindSensor(address);
    return sensor ? int64_t{*sensor} : -1;
}

IdentityCheck::IdentityCheck(const SensorNetwork& network)
    : m_network(network)
{
}

bool
IdentityCheck::AreApart(std::size_t one, std::size_t other, double ranges) const
{
    const double rangeM = ranges * m_network.GetStations().front()->GetRadio().GetRangeM();
    const std::optional<Vector>& here = m_placesM[one];
    const std::optional<Vector>& there = m_placesM[other];
    return rangeM > 0 && here && there &&
           DistanceSquaredM2(*here, *there) > rangeM * rangeM * (1 + 1e-9);
}

void
IdentityCheck::Examine(std::vector<Sighting>& sightings)
{
    if (m_placesM
            .empty()) // as late as this, since a program may place nodes after it installs them
    {
        for (Radio* radio : m_network.GetRadios())
        {
            const auto fixed =
                radio->GetDevice()->GetNode()->GetObject<ConstantPositionMobilityModel>();
            m_placesM.push_back(fixed ? std::optional(fixed->GetPosition()) : std::nullopt);
        }
        m_weaknesses.resize(m_placesM.size());
    }
    std::map<std::size_t, std::vector<Sighting*>> forgedByName;
    for (Sighting& sighting : sightings)
    {
        sighting.tooFar = AreApart(sighting.witness, sighting.named, 1);
        if (sighting.tooFar)
        {
            forgedByName[sighting.named].push_back(&sighting);
        }
    }
    for (Sighting& sighting : sightings)
    {
        const auto forged = forgedByName.find(sighting.named);
        sighting.doubtful =
            forged != forgedByName.end() &&
            std::any_of(forged->second.begin(), forged->second.end(), [&](const Sighting* far) {
                return !AreApart(far->witness, sighting.witness, 2);
            });
        if (sighting.doubtful)
        {
            m_weaknesses[sighting.witness].erase(sighting.named);
        }
        else
        {
            m_weaknesses[sighting.witness][sighting.named] = sighting.seen.weakness;
        }
    }
    for (const auto& entry : forgedByName)
    {
        while (Attribute(entry.second)) // several radios may use one name
        {
        }
    }
}

bool
IdentityCheck::Attribute(const std::vector<Sighting*>& forged) const
{
    std::map<std::size_t, std::vector<Sighting*>> fitting;
    for (Sighting* sighting : forged)
    {
        for (const auto& [node, weakness] : m_weaknesses[sighting->witness])
        {
            if (!sighting->impostor && weakness == sighting->seen.weakness)
            {
                fitting[node].push_back(sighting);
            }
        }
    }
    const auto best =
        std::max_element(fitting.begin(), fitting.end(), [](const auto& a, const auto& b) {
            return a.second.size() < b.second.size();
        });
    // One witness has a neighbour of any strength by chance.
    if (best == fitting.end() || best->second.size() < 2)
    {
        return false;
    }
    for (Sighting* sighting : best->second)
    {
        sighting->impostor = best->first;
    }
    return true;
}

} // namespace ns3::wsn
