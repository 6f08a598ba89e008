// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/radio/interference.h"

#include "ns3/simulator.h"

#include <bitset>

namespace ns3::wsn
{

Interference::Interference(const PhySettings& phy)
    : m_phy(phy)
{
}

void
Interference::Survey(const std::vector<Vector>& placesM)
{
    if (m_phy.rangeM > 0 || (!m_phy.loss && !m_phy.shadowing)) // else any frame may reach anywhere
    {
        m_log.Divide(placesM);
    }
    // Another model, or one chained to this, may give each frame a gain of its own.
    const auto terrain = DynamicCast<ShadowingLossModel>(m_phy.shadowing);
    if (terrain && !terrain->GetNext())
    {
        m_terrain = terrain;
        for (const Vector& placeM : placesM)
        {
            m_patches.push_back(terrain->GetPatch(placeM));
        }
    }
}

void
Interference::ForgetPlaces()
{
    m_terrain = nullptr;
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
Interference::AskModel(const PropagationLossModel& model,
                       double sentDbm,
                       const Burst& burst,
                       const Transceiver& receiver)
{
    return model.CalcRxPower(sentDbm, burst.sender->mobility, receiver.mobility);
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
            GetPowerW(other, receiver, m_phy.sensitivityW) >= m_phy.sensitivityW)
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
