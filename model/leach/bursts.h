// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_BURSTS_H
#define WSN_BURSTS_H

#include "ns3/wsn-leach-sensor.h"

#include "ns3/simulator.h"

namespace ns3::wsn
{

/// As a steady phase begins: draws whether something happens in the field during it. If so, the
/// sensors around that place each send a burst of urgent packets.
inline void
PlanBurst(const LeachNetwork& network, UniformRandomVariable& random)
{
    const LeachSettings& settings = network.GetSettings();
    if (random.GetValue() >= settings.burstProbability)
    {
        return;
    }
    const std::vector<Ptr<LeachSensor>>& sensors = network.GetSensors();
    const Vector placeM =
        sensors[static_cast<std::size_t>(random.GetValue() * sensors.size())]->GetPositionM();
    // It lasts a quarter of the phase, and begins in its first half.
    const double ticks = (network.GetPhaseEnd() - Simulator::Now()).GetTimeStep();
    const double start = random.GetValue() / 2;
    for (const Ptr<LeachSensor>& sensor : sensors)
    {
        const bool near =
            CalculateDistance(sensor->GetPositionM(), placeM) <= settings.burstRadiusM;
        for (uint32_t packet = 0; near && packet < settings.burstPackets; ++packet)
        {
            Simulator::ScheduleWithContext(
                sensor->GetNode()->GetId(),
                TimeStep(static_cast<uint64_t>(ticks * (start + random.GetValue() / 4))),
                &LeachSensor::SendUrgentData,
                PeekPointer(sensor));
        }
    }
}

} // namespace ns3::wsn

#endif // WSN_BURSTS_H
