// SPDX-License-Identifier: GPL-2.0-or-later

// What follows from where the nodes are: ranges, codes, and each sensor's base station.

#include "ns3/wsn-compat.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-leach-base-station.h"
#include "ns3/wsn-leach-network.h"
#include "ns3/wsn-leach-sensor.h"

#include "ns3/mobility-model.h"
#include "ns3/node.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace ns3::wsn
{

constexpr double FAR = std::numeric_limits<double>::infinity();

void
LeachNetwork::AddBaseStation(LeachBaseStation* application, Radio* radio)
{
    m_stations.push_back(
        {application, radio, application->GetNode()->GetObject<MobilityModel>()->GetPosition()});
}

void
LeachNetwork::Organise(Ptr<Election> election)
{
    m_election = election;
    m_reports = m_reports || election->NeedsReports();
    if (m_dataBytes == 0)
    {
        constexpr uint32_t WSN_DS_BYTES = 500;
        m_dataBytes =
            static_cast<uint32_t>(std::min<std::size_t>(WSN_DS_BYTES, CountFitting(0, 1)));
    }
    const auto sensors = static_cast<uint32_t>(m_sensors.size());
    const auto stations = static_cast<uint32_t>(m_stations.size());
    uint32_t lastCode = GetAnyRadio().GetLastCode();
    m_contenders = m_reportSlots = sensors;
    m_cellular = stations > 1 && GetAnyRadio().ControlsPower();
    if (stations > 1)
    {
        // Frames arrive with no power to spare, so neighbours on one code would drown each other's.
        const uint32_t stationCodes = std::min({stations, 16U, lastCode / 3});
        if (!m_cellular && stations > stationCodes)
        {
            throw Error(fmt::format(
                "this radio sends every frame at full power, so each base station needs a channel "
                "of its own, and it can spare {}. Use fewer stations, or the first-order radio.",
                stationCodes));
        }
        GiveStationsCodes(stationCodes);
        lastCode -= stationCodes;
        m_reportSlots = std::min(sensors, AssignStations() * 3 / 2); // some room, should they move
    }
    if (m_cellular)
    {
        constexpr double HEADS_IN_RANGE = 8; // so that a sensor at the edge seldom hears none
        constexpr double SENSED_OVER_REACHED_AREA = 4;
        const Vector field = MeasureFieldM();
        const double heads = m_headFraction * sensors;
        if (m_controlRangeM == 0)
        {
            // The second bound is for a field so narrow that it is more of a line.
            m_controlRangeM =
                std::max(std::sqrt(HEADS_IN_RANGE * field.x * field.y / (M_PI * heads)),
                         HEADS_IN_RANGE * std::max(field.x, field.y) / (2 * heads));
            m_controlRangeM = std::min(m_controlRangeM, std::sqrt(DistanceSquaredM2({}, field)));
        }
        const double sideM = m_controlRangeM * std::sqrt(SENSED_OVER_REACHED_AREA * M_PI);
        const auto shareOf = [&](double extentM) { return extentM > sideM ? sideM / extentM : 1; };
        m_contenders = static_cast<uint32_t>(sensors * shareOf(field.x) * shareOf(field.y));
    }
    m_lastClusterCode = std::min(lastCode, m_clusterCodes * stations);
    for (const Station& station : m_stations)
    {
        station.radio->Listen(station.code);
    }
    Validate();
}

Vector
LeachNetwork::MeasureFieldM() const
{
    Vector low(FAR, FAR, FAR);
    Vector high(-FAR, -FAR, -FAR);
    for (const Ptr<LeachSensor>& sensor : m_sensors)
    {
        const Vector at = sensor->GetPositionM();
        low = Vector(std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z));
        high = Vector(std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z));
    }
    return high - low;
}

void
LeachNetwork::GiveStationsCodes(uint32_t codes)
{
    // They take the radio's last codes, each the one whose nearest user is farthest.
    const uint8_t last = GetAnyRadio().GetLastCode();
    for (auto station = m_stations.begin(); station != m_stations.end(); ++station)
    {
        std::vector<double> nearestM2(codes, FAR);
        for (auto earlier = m_stations.begin(); earlier != station; ++earlier)
        {
            double& least = nearestM2[last - earlier->code];
            least = std::min(least, DistanceSquaredM2(earlier->positionM, station->positionM));
        }
        station->code = static_cast<uint8_t>(
            last - (std::max_element(nearestM2.begin(), nearestM2.end()) - nearestM2.begin()));
    }
}

uint32_t
LeachNetwork::AssignStations()
{
    std::vector<uint32_t> served(m_stations.size());
    for (Station& station : m_stations)
    {
        station.radiusM = 0;
    }
    for (const Ptr<LeachSensor>& sensor : m_sensors)
    {
        const Vector at = sensor->GetPositionM();
        std::size_t nearest = 0;
        double leastM2 = FAR;
        for (std::size_t i = 0; i < m_stations.size(); ++i)
        {
            const double squaredM2 = DistanceSquaredM2(at, m_stations[i].positionM);
            nearest = squaredM2 < leastM2 ? i : nearest;
            leastM2 = std::min(leastM2, squaredM2);
        }
        Station& station = m_stations[nearest];
        station.radiusM = std::max(station.radiusM, std::sqrt(leastM2));
        sensor->m_station = &station;
        sensor->m_reportSlot = served[nearest]++ % m_reportSlots;
    }
    return *std::max_element(served.begin(), served.end());
}

} // namespace ns3::wsn
