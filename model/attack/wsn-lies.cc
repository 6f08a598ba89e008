// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-lies.h"

namespace ns3::wsn
{

void
PassAsHonest(Report& report, const LeachSensor& liar)
{
    const RoundTiming timing = liar.GetNetwork()->GetTiming();
    const auto frames = [&](uint32_t members) {
        return static_cast<uint32_t>(timing.Frames(static_cast<int>(members)));
    };
    const double packetsBefore = report.dataSent + report.dataReceived;
    report.advertsSent = report.isHead ? 1 : 0;
    report.schedulesSent = report.joinsReceived > 0 ? 1 : 0;
    report.dataReceived = report.joinsReceived * frames(report.joinsReceived);
    if (report.head != BROADCAST)
    {
        report.dataSent = frames(report.clusterSize);
        report.energySpentJ *= packetsBefore > 0 ? report.dataSent / packetsBefore : 1;
    }
    if (report.isHead)
    {
        report.distToBaseStationM = liar.GetStationDistanceM();
    }
}

bool
FrameHonestHeads(Report& report, const LeachSensor& liar)
{
    constexpr uint8_t FLOOD = 30;
    const LeachNetwork& network = *liar.GetNetwork();
    const auto isHonest = [&](RadioAddress address) {
        return !network.GetSensors()[network.GetSensorId(address)]->IsCompromised();
    };
    RadioAddress victim = BROADCAST;
    for (Report::Heard& heard : report.heard)
    {
        if (isHonest(heard.sender))
        {
            heard.adverts = FLOOD;
            victim = std::min(victim, heard.sender);
        }
    }
    const bool ownHead =
        network.GetRound() % 2 == 1 && report.head != BROADCAST && isHonest(report.head);
    if (victim != BROADCAST && !report.isHead)
    {
        report.head = ownHead ? report.head : victim;
        report.joinSent = report.scheduleReceived = report.toldAlone = true;
        report.slot = 0;
        report.clusterSize = 2; // the smaller the cluster, the more packets its head seems to owe
        report.dataSent = static_cast<uint32_t>(network.GetTiming().Frames(2));
    }
    return victim != BROADCAST;
}

} // namespace ns3::wsn
