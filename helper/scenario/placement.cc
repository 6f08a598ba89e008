// SPDX-License-Identifier: GPL-2.0-or-later

#include "helper/scenario/placement.h"

#include "ns3/wsn-compat.h"
#include "ns3/wsn-sensor-network.h"

#include "ns3/boolean.h"
#include "ns3/constant-position-mobility-model.h"
#include "ns3/simulator.h"
#include "ns3/waypoint-mobility-model.h"

namespace ns3::wsn
{
namespace
{

Ptr<Node>
MakeNode(const Vector2D& tileM, const Vector2D& withinM, bool moves)
{
    const Vector positionM(tileM.x + withinM.x, tileM.y + withinM.y, 0);
    Ptr<Node> node = CreateObject<Node>();
    if (moves)
    {
        // Lazy, so that walking takes no events, and does not keep a finished simulation running.
        const auto mobility =
            CreateObjectWithAttributes<WaypointMobilityModel>("LazyNotify", BooleanValue(true));
        mobility->AddWaypoint({Simulator::Now(), positionM});
        node->AggregateObject(mobility);
    }
    else
    {
        const auto mobility = CreateObject<ConstantPositionMobilityModel>();
        mobility->SetPosition(positionM);
        node->AggregateObject(mobility);
    }
    return node;
}

/// The random waypoint model, without pauses.
struct Walk : SimpleRefCount<Walk>
{
    Ptr<WaypointMobilityModel> mobility;
    Ptr<UniformRandomVariable> random{CreateObject<UniformRandomVariable>()};
    Waypoint last;
    Vector2D lowM;
    Vector2D highM;
    double speedMps{0};
    Time round;
};

void
PlanAhead(Ptr<Walk> walk, uint32_t /*round*/)
{
    while (walk->last.time <= Simulator::Now() + walk->round + walk->round)
    {
        const double x = walk->random->GetValue(walk->lowM.x, walk->highM.x);
        const Vector next(x, walk->random->GetValue(walk->lowM.y, walk->highM.y), 0);
        const double distanceM = std::sqrt(DistanceSquaredM2(walk->last.position, next));
        // A leg is cut at a day, which keeps the slowest walk within ns-3's clock.
        constexpr double SHORTEST_S = 0.01;
        constexpr double LONGEST_S = 86400;
        const double legS = std::max(distanceM / walk->speedMps, SHORTEST_S);
        const double share = std::min(1.0, LONGEST_S / legS);
        Waypoint& last = walk->last;
        last.time += Seconds(legS * share);
        last.position.x += (next.x - last.position.x) * share;
        last.position.y += (next.y - last.position.y) * share;
        walk->mobility->AddWaypoint(last);
    }
}

/// The corners of the whole field; of one from a file, those of the box around its sensors.
std::pair<Vector2D, Vector2D>
CornersOf(const Scenario::Field& field)
{
    Vector2D low = field.fromFile ? field.positionsM.front() : Vector2D(0, 0);
    Vector2D high = field.fromFile ? low : field.sizeM;
    for (const Vector2D& at : field.positionsM)
    {
        low = {std::min(low.x, at.x), std::min(low.y, at.y)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y)};
    }
    return {low, high + field.tilesM.back()};
}

} // namespace

NodeContainer
PlaceSensors(const Scenario& scenario, UniformRandomVariable& random)
{
    const Scenario::Field& field = scenario.field;
    NodeContainer sensors;
    for (const Vector2D& tileM : field.tilesM)
    {
        for (std::size_t i = 0; i < scenario.nodes / field.tilesM.size(); ++i)
        {
            const double x = random.GetValue(0, field.sizeM.x);
            const double y = random.GetValue(0, field.sizeM.y);
            sensors.Add(MakeNode(tileM,
                                 field.positionsM.empty() ? Vector2D(x, y) : field.positionsM[i],
                                 field.speedMps > 0));
        }
    }
    return sensors;
}

NodeContainer
PlaceBaseStations(const Scenario::Field& field)
{
    NodeContainer stations;
    for (const Vector2D& tileM : field.tilesM)
    {
        for (const Vector2D& withinM : field.baseStationsM)
        {
            stations.Add(MakeNode(tileM, withinM, false));
        }
    }
    return stations;
}

void
KeepWalking(Ptr<SensorNetwork> network, const Scenario::Field& field, int64_t firstStream)
{
    const auto [lowM, highM] = CornersOf(field);
    for (const Ptr<Sensor>& sensor : network->GetSensors())
    {
        const Ptr<Walk> walk = Create<Walk>();
        walk->mobility = sensor->GetNode()->GetObject<WaypointMobilityModel>();
        walk->random->SetStream(firstStream + sensor->GetId());
        walk->last = {Simulator::Now(), sensor->GetPositionM()};
        walk->lowM = lowM;
        walk->highM = highM;
        walk->speedMps = field.speedMps;
        walk->round = network->GetRoundDuration();
        PlanAhead(walk, 0);
        network->TraceConnectWithoutContext("RoundStart", MakeBoundCallback(&PlanAhead, walk));
    }
}

} // namespace ns3::wsn
