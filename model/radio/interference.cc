// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/radio/interference.h"

#include "model/radio/decibels.h"

#include "ns3/simulator.h"

#include <bitset>

namespace ns3::wsn
{

Interference::Interference(const PhySettings& phy)
    : m_phy(phy)
{
}

void
Interference::Add(const Burst& burst)
{
    m_log.Add(burst);
    m_codesOnAir += m_senders[burst.code]++ == 0 ? 1 : 0;
    if (m_codesOnAir > m_phy.maxCodes)
    {
        m_lastCrowded = burst.start;
    }
}

void
Interference::Remove(const Burst& burst)
{
    m_codesOnAir -= --m_senders[burst.code] == 0 ? 1 : 0;
}

AirLog&
Interference::Log()
{
    return m_log;
}

bool
Interference::Garbles(const Burst& frame, const Transceiver& receiver, double signalW)
{
    return IsDrowned(frame, receiver, signalW) || MeetsTooManyCodes(frame, receiver);
}

template <typename Test>
bool
Interference::AtAnyPeak(const Burst& frame, const Test& test) const
{
    return test(frame.start) ||
           std::any_of(m_rivals.begin(), m_rivals.end(), [&](const Rival& rival) {
               return rival.burst->start > frame.start && test(rival.burst->start);
           });
}

template <typename Visit>
void
Interference::ForEachOnCode(uint8_t code, const Transceiver& radio, const Visit& visit) const
{
    if (m_phy.rangeM == 0)
    {
        std::for_each(m_log.OnCode(code).begin(), m_log.OnCode(code).end(), visit);
        return;
    }
    const Vector position = radio.GetPosition();
    for (const Burst& burst : m_log.Near(position))
    {
        if (burst.code == code && DistanceSquaredM2(burst.origin, position) <= burst.reachSquaredM2)
        {
            visit(burst);
        }
    }
}

double
Interference::GetPowerW(const Burst& burst, const Transceiver& receiver) const
{
    double powerW = 0;
    if (m_phy.loss)
    {
        const double sentDbm = WToDbm(burst.amplifierJPerBit * m_phy.bitRateBps);
        powerW =
            DbmToW(m_phy.loss->CalcRxPower(sentDbm, burst.sender->mobility, receiver.mobility));
    }
    else
    {
        const double neededJPerBit = receiver.meter.Model().GetAmplifierJPerBit(
            SpanSquaredM2(burst.origin, receiver.GetPosition()));
        powerW = m_phy.sensitivityW * (burst.amplifierJPerBit / neededJPerBit);
    }
    if (m_phy.shadowing)
    {
        powerW *=
            DbToRatio(m_phy.shadowing->CalcRxPower(0, burst.sender->mobility, receiver.mobility));
    }
    return powerW;
}

Time
Interference::GetBusyTime(const Transceiver& radio, uint8_t code) const
{
    const int64_t now = Simulator::Now().GetTimeStep();
    int64_t until = now;
    ForEachOnCode(code, radio, [&](const Burst& burst) {
        if (burst.end > now && burst.end >= until &&
            burst.start + m_phy.carrierSenseDelay.GetTimeStep() <= now &&
            GetPowerW(burst, radio) * m_phy.carrierSenseRatio >= m_phy.sensitivityW)
        {
            until = burst.end + 1;
        }
    });
    return TimeStep(until - now);
}

bool
Interference::IsDrowned(const Burst& frame, const Transceiver& receiver, double signalW)
{
    m_rivals.clear();
    ForEachOnCode(frame.code, receiver, [&](const Burst& other) {
        if (other.sender != frame.sender && other.Overlaps(frame))
        {
            m_rivals.push_back({&other, GetPowerW(other, receiver)});
        }
    });
    // No code is deaf to noise: despreading only weakens it, by the spreading factor.
    for (const Burst& noise : m_log.Noise())
    {
        if (noise.code != frame.code && noise.Overlaps(frame))
        {
            m_rivals.push_back({&noise, GetPowerW(noise, receiver) / m_phy.spreadingFactor});
        }
    }
    return !m_rivals.empty() && AtAnyPeak(frame, [&](int64_t tick) {
        double interferenceW = 0;
        for (const Rival& rival : m_rivals)
        {
            interferenceW += rival.burst->Covers(tick) ? rival.powerW : 0;
        }
        return signalW < interferenceW * m_phy.captureRatio;
    });
}

bool
Interference::MeetsTooManyCodes(const Burst& frame, const Transceiver& receiver)
{
    if (m_lastCrowded < frame.start)
    {
        return false;
    }
    m_rivals.clear();
    const Vector position = receiver.GetPosition();
    for (const Burst& other : m_log.Near(position))
    {
        if (DistanceSquaredM2(other.origin, position) <= other.reachSquaredM2 &&
            other.Overlaps(frame) && other.code != frame.code &&
            GetPowerW(other, receiver) >= m_phy.sensitivityW)
        {
            m_rivals.push_back({&other, 0});
        }
    }
    return m_rivals.size() >= m_phy.maxCodes && AtAnyPeak(frame, [&](int64_t tick) {
               std::bitset<256> otherCodes;
               for (const Rival& rival : m_rivals)
               {
                   if (rival.burst->Covers(tick))
                   {
                       otherCodes.set(rival.burst->code);
                   }
               }
               return otherCodes.count() >= m_phy.maxCodes;
           });
}

} // namespace ns3::wsn
