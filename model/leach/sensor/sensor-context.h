// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SENSOR_CONTEXT_H
#define WSN_SENSOR_CONTEXT_H

#include "model/leach/timetable.h"
#include "model/radio/decibels.h"

#include "ns3/wsn-leach-sensor.h"

#include "ns3/simulator.h"

namespace ns3::wsn
{

/// What the parts of one LeachSensor work with.
struct SensorContext
{
    /// Runs a step of a part after a delay, in the node's context, if the sensor then still lives.
    template <typename Part>
    void After(Time delay, Part* part, void (Part::*step)()) const
    {
        Simulator::ScheduleWithContext(nodeId, delay, &RunIfAlive<Part>, &sensor, part, step);
    }

    /// A random part of that span.
    Time Within(Time span) const
    {
        return TimeStep(static_cast<uint64_t>(timingRandom.GetValue() * span.GetTimeStep()));
    }

    /// As the radio's, on the code to which the network has moved that one.
    void Listen(uint8_t code) const
    {
        radio.Listen(evasion.Shift(code, radio.GetLastCode()));
    }

    /// The same, and with the boost if the frame is for a base station.
    void Transmit(Frame&& frame) const
    {
        if (evasion.codeShift + evasion.boostDb > 0)
        {
            frame.code = evasion.Shift(frame.code, radio.GetLastCode());
            frame.gain *= network.FindStation(frame.destination) ? DbToRatio(evasion.boostDb) : 1;
        }
        radio.Transmit(std::move(frame));
    }

    LeachSensor& sensor;
    LeachNetwork& network;
    Radio& radio;
    RoundCounters& counters;
    const Evasion& evasion;
    UniformRandomVariable& timingRandom;
    uint32_t nodeId;

  private:
    template <typename Part>
    static void RunIfAlive(const Sensor* owner, Part* part, void (Part::*step)())
    {
        if (owner->IsAlive())
        {
            (part->*step)();
        }
    }
};

} // namespace ns3::wsn

#endif // WSN_SENSOR_CONTEXT_H
