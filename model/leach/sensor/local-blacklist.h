// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LOCAL_BLACKLIST_H
#define WSN_LOCAL_BLACKLIST_H

#include "model/leach/sensor/sensor-context.h"

#include <algorithm>
#include <utility>

namespace ns3::wsn
{

/// Whom one sensor shuns: those on the last whole blacklist that it heard, those that the election
/// names, and those of its veto.
class LocalBlacklist
{
  public:
    explicit LocalBlacklist(const SensorContext& context)
        : m_context(context)
    {
    }

    void SetVeto(Callback<bool, uint32_t> veto)
    {
        m_veto = veto;
    }

    /// By their numbers.
    void SetDistrusted(std::vector<uint32_t> sensors)
    {
        m_distrusted = std::move(sensors);
    }

    const std::vector<RadioAddress>& GetListed() const
    {
        return m_listed;
    }

    void StartRound()
    {
        m_parts.clear();
    }

    void HearPart(const LeachHeader& header)
    {
        if (header.part * m_context.network.GetTimetable().CountListable() != m_parts.size())
        {
            return; // it has this part already, or has missed an earlier one
        }
        m_parts.insert(m_parts.end(), header.listed.begin(), header.listed.end());
        if (!header.continued)
        {
            m_listed = std::exchange(m_parts, {});
            std::sort(m_listed.begin(), m_listed.end());
            m_context.radio.Sleep();
        }
    }

    bool Shuns(RadioAddress other) const
    {
        if (std::binary_search(m_listed.begin(), m_listed.end(), other) &&
            m_context.sensor.GetConduct().ShouldHeedBlacklist())
        {
            return true;
        }
        if (const Router* router = m_context.sensor.GetRouter();
            router != nullptr && router->Shuns(other))
        {
            return true;
        }
        const std::optional<uint32_t> number = m_context.network.FindSensor(other);
        return number && (std::count(m_distrusted.begin(), m_distrusted.end(), *number) > 0 ||
                          (!m_veto.IsNull() && m_veto(*number)));
    }

  private:
    SensorContext m_context;
    Callback<bool, uint32_t> m_veto;
    std::vector<uint32_t> m_distrusted;
    std::vector<RadioAddress> m_listed; ///< sorted
    std::vector<RadioAddress> m_parts;  ///< of a list that is not yet whole
};

} // namespace ns3::wsn

#endif // WSN_LOCAL_BLACKLIST_H
