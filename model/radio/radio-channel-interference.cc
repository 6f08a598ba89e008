// SPDX-License-Identifier: GPL-2.0-or-later

// What a frame's power is at a radio, and whether other frames drown it there.

#include "model/radio/decibels.h"
#include "model/radio/transceiver.h"

#include "ns3/wsn-radio-channel.h"

#include "ns3/propagation-loss-model.h"
#include "ns3/simulator.h"

#include <bitset>

namespace ns3::wsn
{
namespace
{

/// The air grows busier only when a burst starts, so only those moments of a frame need testing.
template <typename Test>
bool
AtAnyPeak(const Burst& frame, const std::vector<Rival>& rivals, const Test& test)
{
    return test(frame.start) || std::any_of(rivals.begin(), rivals.end(), [&](const Rival& rival) {
               return rival.burst->start > frame.start && test(rival.burst->start);
           });
}

} // namespace

double
RadioChannel::GetPowerW(const Burst& burst, const Transceiver& receiver) const
{
    double powerW = 0;
    if (m_loss)
    {
        const double sentDbm = WToDbm(burst.amplifierJPerBit * m_bitRateBps);
        powerW = DbmToW(m_loss->CalcRxPower(sentDbm, burst.sender->mobility, receiver.mobility));
    }
    else
    {
        const double neededJPerBit = receiver.meter.Model().GetAmplifierJPerBit(
            SpanSquaredM2(burst.origin, receiver.GetPosition()));
        powerW = m_sensitivityW * (burst.amplifierJPerBit / neededJPerBit);
    }
    if (m_shadowing)
    {
        powerW *= DbToRatio(m_shadowing->CalcRxPower(0, burst.sender->mobility, receiver.mobility));
    }
    return powerW;
}

Time
RadioChannel::GetBusyTime(const Transceiver& radio, uint8_t code) const
{
    const int64_t now = Simulator::Now().GetTimeStep();
    int64_t until = now;
    for (const Burst& burst : m_air->OnCode(code))
    {
        if (burst.end > now && burst.end >= until &&
            burst.start + m_carrierSenseDelay.GetTimeStep() <= now &&
            GetPowerW(burst, radio) * m_carrierSenseRatio >= m_sensitivityW)
        {
            until = burst.end + 1;
        }
    }
    return TimeStep(until - now);
}

bool
RadioChannel::IsDrowned(const Burst& frame, const Transceiver& receiver, double signalW)
{
    m_rivals.clear();
    for (const Burst& other : m_air->OnCode(frame.code))
    {
        if (other.sender != frame.sender && other.Overlaps(frame))
        {
            m_rivals.push_back({&other, GetPowerW(other, receiver)});
        }
    }
    // No code is deaf to noise: despreading only weakens it, by the spreading factor.
    for (const Burst& noise : m_air->Noise())
    {
        if (noise.code != frame.code && noise.Overlaps(frame))
        {
            m_rivals.push_back({&noise, GetPowerW(noise, receiver) / m_spreadingFactor});
        }
    }
    return !m_rivals.empty() && AtAnyPeak(frame, m_rivals, [&](int64_t tick) {
        double interferenceW = 0;
        for (const Rival& rival : m_rivals)
        {
            interferenceW += rival.burst->Covers(tick) ? rival.powerW : 0;
        }
        return signalW < interferenceW * m_captureRatio;
    });
}

bool
RadioChannel::MeetsTooManyCodes(const Burst& frame, const Transceiver& receiver)
{
    if (m_lastCrowded < frame.start)
    {
        return false;
    }
    m_rivals.clear();
    const Vector position = receiver.GetPosition();
    for (const Burst& other : m_air->Near(position))
    {
        if (DistanceSquaredM2(other.origin, position) <= other.reachSquaredM2 &&
            other.Overlaps(frame) && other.code != frame.code &&
            GetPowerW(other, receiver) >= m_sensitivityW)
        {
            m_rivals.push_back({&other, 0});
        }
    }
    return m_rivals.size() >= m_maxCodes && AtAnyPeak(frame, m_rivals, [&](int64_t tick) {
               std::bitset<256> otherCodes;
               for (const Rival& rival : m_rivals)
               {
                   if (rival.burst->Covers(tick))
                   {
                       otherCodes.set(rival.burst->code);
                   }
               }
               return otherCodes.count() >= m_maxCodes;
           });
}

} // namespace ns3::wsn
