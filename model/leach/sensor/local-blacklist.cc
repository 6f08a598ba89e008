// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/sensor/local-blacklist.h"

#include <algorithm>
#include <utility>

namespace ns3::wsn
{

LocalBlacklist::LocalBlacklist(const SensorContext& context)
    : m_node(context)
{
}

void
LocalBlacklist::SetVeto(Callback<bool, uint32_t> veto)
{
    m_veto = veto;
}

void
LocalBlacklist::StartRound()
{
    m_parts.clear();
}

void
LocalBlacklist::HearPart(const LeachHeader& header)
{
    if (header.part * m_node.network.GetTimetable().CountListable() != m_parts.size())
    {
        return; // it has this part already, or has missed an earlier one
    }
    m_parts.insert(m_parts.end(), header.listed.begin(), header.listed.end());
    if (!header.continued)
    {
        m_listed = std::exchange(m_parts, {});
        std::sort(m_listed.begin(), m_listed.end());
        m_node.radio.Sleep();
    }
}

bool
LocalBlacklist::Shuns(RadioAddress other) const
{
    if (std::binary_search(m_listed.begin(), m_listed.end(), other) &&
        m_node.sensor.GetConduct().ShouldHeedBlacklist())
    {
        return true;
    }
    const auto number = m_veto.IsNull() ? std::nullopt : m_node.network.FindSensor(other);
    return number && m_veto(*number);
}

} // namespace ns3::wsn
