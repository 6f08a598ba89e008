// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/attack/lies.h"

#include <utility>

namespace ns3::wsn
{
namespace
{

uint32_t
CountFrames(const RoundTiming& timing, uint32_t members)
{
    return static_cast<uint32_t>(timing.Frames(static_cast<int>(members)));
}

/// One packet for each frame of the cluster that the report names, and the energy to match.
void
ClaimFrames(Report& report, const LeachSensor& liar)
{
    // After an alert it has had the turns of a lone sensor.
    const RoundTiming timing = liar.GetNetwork()->GetTiming();
    const double clustered = liar.GetCounters().clusteredShare;
    const double turns = CountFrames(timing, report.clusterSize) * clustered +
                         timing.directPackets * (1 - clustered);
    const double sent = std::exchange(report.dataSent, static_cast<uint32_t>(turns));
    report.energySpentJ *= sent > 0 ? report.dataSent / sent : 1;
}

} // namespace

void
PassAsHonest(Report& report, const LeachSensor& liar)
{
    const RoundTiming timing = liar.GetNetwork()->GetTiming();
    // It changes only the counts that its attack has changed, so that they show the channel's
    // losses.
    if (report.schedulesSent > 1)
    {
        report.dataReceived = report.joinsReceived * CountFrames(timing, report.joinsReceived);
    }
    report.advertsSent = report.isHead ? 1 : 0;
    report.schedulesSent = report.joinsReceived > 0 ? 1 : 0;
    if (report.head != BROADCAST)
    {
        ClaimFrames(report, liar);
    }
    if (report.isHead)
    {
        report.distToBaseStationM = liar.GetStationDistanceM();
    }
}

bool
FrameHonestHeads(Report& report, const LeachSensor& liar, UniformRandomVariable& random)
{
    constexpr uint32_t LEAST_FLOOD = 10; // as a flooder has it by default
    constexpr uint32_t MOST_FLOOD = 50;
    const LeachNetwork& network = *liar.GetNetwork();
    const auto sensorAt = [&](RadioAddress address) {
        return network.GetSensors().at(network.FindSensor(address).value_or(UINT32_MAX));
    };
    const auto isHonest = [&](RadioAddress address) { return !sensorAt(address)->IsCompromised(); };
    RadioAddress victim = BROADCAST;
    for (Report::Heard& heard : report.heard)
    {
        if (isHonest(heard.sender))
        {
            heard.adverts = static_cast<uint8_t>(random.GetInteger(LEAST_FLOOD, MOST_FLOOD));
            victim = std::min(victim, heard.sender);
        }
    }
    if (victim == BROADCAST || report.head == BROADCAST)
    {
        return victim != BROADCAST; // only a member can speak of a schedule
    }
    report.toldAlone = true;
    if (report.head != victim && (network.GetRound() % 2 == 0 || !isHonest(report.head)))
    {
        // It claims a place in the victim's schedule, which was broadcast for all to hear.
        report.head = victim;
        report.clusterSize = std::max(1U, sensorAt(victim)->GetCounters().joinsReceived);
        report.slot = random.GetInteger(0, report.clusterSize - 1);
        ClaimFrames(report, liar);
    }
    return true;
}

void
PassAsHonest(RoutingReport& report, const LeachSensor& liar)
{
    const Router& router = *liar.GetRouter();
    RoutingCounters& counters = report.counters;
    counters.relaySent = counters.relayReceived;
    counters.rankOverParent = counters.parentEtx;
    counters.diosSent = std::min(counters.diosSent, 1.0);
    counters.solicitationsSent = 0;
    report.parent = router.GetParent().value_or(BROADCAST);
    for (RoutingReport::Adoption& adoption : report.adoptions)
    {
        constexpr uint32_t HEAD_START_MS = 10000;
        adoption.from = report.parent;
        adoption.timeMs -= std::min(adoption.timeMs, HEAD_START_MS);
    }
}

bool
FrameHonestRelays(RoutingReport& report, const LeachSensor& liar)
{
    constexpr uint32_t LEAST_TAKEN = 10;
    const LeachNetwork& network = *liar.GetNetwork();
    bool framed = false;
    for (RoutingReport::Neighbour& neighbour : report.neighbours)
    {
        const std::optional<uint32_t> sensor = network.FindSensor(neighbour.address);
        if (sensor && !network.GetSensors()[*sensor]->IsCompromised())
        {
            neighbour.taken = std::max(neighbour.taken, LEAST_TAKEN);
            neighbour.relayed = 0;
            framed = true;
        }
    }
    return framed;
}

} // namespace ns3::wsn
