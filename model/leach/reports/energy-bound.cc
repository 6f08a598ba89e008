// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/reports/energy-bound.h"

#include "model/leach/reroute/alerter.h"
#include "model/leach/timetable.h"
#include "model/radio/decibels.h"

#include "ns3/wsn-leach-sensor.h"

namespace ns3::wsn
{

double
BoundEnergyJ(const LeachNetwork& network, const Report& report)
{
    const LeachSettings& settings = network.GetSettings();
    const Timetable& timetable = network.GetTimetable();
    const Radio& radio = network.GetSensors().front()->GetRadio(); // all sensors have the same kind

    // It may have received all the time for which it was awake.
    const Time round = network.GetRoundDuration();
    const bool sleeps = !report.isHead && !report.keptAwake && !settings.listenAlone &&
                        network.GetRouting() == nullptr;
    const Time awake =
        sleeps ? round - timetable.GetDuration(Phase::Steady) + timetable.GetChecks().GetLength()
               : round;
    const uint32_t bytes = settings.DataPacketBytes();
    const double heardBytes = bytes * awake.GetSeconds() / radio.GetAirtime(bytes).GetSeconds();

    // Each packet may have gone as far as any, with every retry, and with the boost.
    const double rangeM = std::max({report.distanceM,
                                    report.distToBaseStationM,
                                    report.isHead ? network.GetControlRangeM() : 0});
    const double tries = timetable.GetSlot().GetSeconds() / radio.GetAirtime(bytes).GetSeconds();
    const double forwarded =
        report.isHead ? timetable.GetClusterTurns(report.joinsReceived, 0, 0).count : 0;
    const double boost =
        network.GetAlerter() != nullptr ? DbToRatio(network.GetAlerter()->GetEvasion().boostDb) : 1;
    return radio.EstimateListeningJ(heardBytes, awake) + (report.dataSent + forwarded + 1) * tries *
                                                             boost *
                                                             radio.EstimateSendingJ(bytes, rangeM);
}

} // namespace ns3::wsn
