// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-radio.h"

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
Radio::AnnounceEmptyBattery() const
{
    if (m_user != nullptr)
    {
        m_user->OnBatteryEmpty();
    }
}

} // namespace ns3::wsn
