// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-radio.h"

#include "ns3/wsn-measured-links.h"
#include "ns3/wsn-radio-energy-model.h"

#include "ns3/simulator.h"

namespace ns3::wsn
{

void
Radio::SetUser(RadioUser* user, uint16_t protocol)
{
    m_user = user;
    m_userProtocol = protocol;
}

void
Radio::SetLinks(MeasuredLinks* links)
{
    m_links = links;
}

double
Radio::GetRangeM() const
{
    return m_rangeM;
}

Time
Radio::GetSlotTime(uint32_t bytes) const
{
    return GetAirtime(bytes);
}

Time
Radio::GetRefusalTime() const
{
    return Time(0);
}

void
Radio::StandFor(const Radio& other)
{
    m_energyModel = other.m_energyModel;
    m_rangeM = other.m_rangeM;
    m_queueLength = other.m_queueLength;
}

bool
Radio::Fades(const Frame& frame) const
{
    return m_links != nullptr && m_links->DrawLoss(frame.source, GetRadioAddress());
}

void
Radio::Announce(const Frame& frame, const Fate& fate) const
{
    m_fateTrace(frame, fate);
    if (RadioUser* user = UserOf(frame); user != nullptr && fate.loss)
    {
        user->OnLost(frame, *fate.loss);
    }
}

void
Radio::GiveUp(const Frame& frame, LossCause cause) const
{
    Announce(frame, {Simulator::Now(), 0, 0, cause});
}

void
Radio::AnnounceNoise(uint8_t code, double neededGain) const
{
    if (m_user != nullptr)
    {
        m_user->OnNoise(code, neededGain);
    }
}

void
Radio::AnnounceGarbled(RadioAddress sender) const
{
    if (m_user != nullptr)
    {
        m_user->OnGarbled(sender);
    }
}

void
Radio::AnnounceEmptyBattery() const
{
    if (m_user != nullptr)
    {
        m_user->OnBatteryEmpty();
    }
}

Frame
Radio::Dequeue()
{
    Frame frame = std::move(m_queue.front());
    m_queue.pop_front();
    return frame;
}

void
Radio::EmptyQueue(LossCause cause)
{
    // Whoever hears of a loss may queue another frame, which stays.
    for (std::size_t frames = m_queue.size(); frames > 0 && !m_queue.empty(); --frames)
    {
        GiveUp(Dequeue(), cause);
    }
}

Readings
Radio::WithQueued(Readings readings) const
{
    for (const Frame& frame : m_queue)
    {
        readings += frame.readings;
    }
    return readings;
}

double
Radio::GetEnergySpentJ() const
{
    return m_energyModel->GetTotalEnergyConsumption();
}

double
Radio::GetEnergyLeftJ() const
{
    return m_energyModel->GetLeftJ();
}

} // namespace ns3::wsn
