// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/radio/air-log.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{

void
AirLog::List::Add(const Burst& burst, int64_t forgetBefore)
{
    while (m_first < m_bursts.size() && m_bursts[m_first].end < forgetBefore)
    {
        ++m_first;
    }
    constexpr std::size_t WORTH_MOVING = 16;
    if (m_first == m_bursts.size() || (m_first >= WORTH_MOVING && 2 * m_first > m_bursts.size()))
    {
        m_bursts.erase(m_bursts.begin(), m_bursts.begin() + static_cast<std::ptrdiff_t>(m_first));
        m_first = 0;
    }
    m_bursts.push_back(burst);
}

void
AirLog::List::CutShort(const Burst& burst, int64_t end)
{
    for (Burst& logged : m_bursts)
    {
        if (logged.sender == burst.sender && logged.start == burst.start)
        {
            logged.end = end;
        }
    }
}

std::size_t
AirLog::Axis::ZoneOf(double coordinateM) const
{
    return zones == 1 ? 0
                      : static_cast<std::size_t>(
                            std::clamp((coordinateM - originM) * zonesPerM, 0.0, zones - 1.0));
}

void
AirLog::Divide(const std::vector<Vector>& positions)
{
    constexpr double RADIOS_A_ZONE = 128;
    const double zones = std::floor(positions.size() / RADIOS_A_ZONE);
    if (zones < 2)
    {
        return;
    }
    const auto span = [&](double Vector::*coordinate) {
        const auto [low, high] = std::minmax_element(
            positions.begin(),
            positions.end(),
            [&](const Vector& a, const Vector& b) { return a.*coordinate < b.*coordinate; });
        return std::pair((*low).*coordinate,
                         std::max(1.0, (*high).*coordinate - (*low).*coordinate));
    };
    const auto [leftM, widthM] = span(&Vector::x);
    const auto [bottomM, heightM] = span(&Vector::y);
    const double columns = std::clamp(std::round(std::sqrt(zones * widthM / heightM)), 1.0, zones);
    const double rows = std::round(zones / columns);
    m_x = {leftM, columns / widthM, static_cast<std::size_t>(columns)};
    m_y = {bottomM, rows / heightM, static_cast<std::size_t>(rows)};
    m_zones.resize(m_x.zones * m_y.zones);
}

template <typename Visit>
void
AirLog::ForEachList(const Burst& burst, const Visit& visit)
{
    visit(m_byCode[burst.code]);
    if (burst.noise)
    {
        visit(m_noise);
    }
    if (!IsDivided())
    {
        visit(m_zones.front());
        return;
    }
    const double radiusM = std::sqrt(burst.reachSquaredM2);
    const std::size_t left = m_x.ZoneOf(burst.origin.x - radiusM);
    const std::size_t right = m_x.ZoneOf(burst.origin.x + radiusM);
    const std::size_t top = m_y.ZoneOf(burst.origin.y + radiusM);
    for (std::size_t row = m_y.ZoneOf(burst.origin.y - radiusM); row <= top; ++row)
    {
        for (std::size_t column = left; column <= right; ++column)
        {
            visit(m_zones[row * m_x.zones + column]);
        }
    }
}

void
AirLog::Add(const Burst& burst)
{
    m_longest = std::max(m_longest, burst.end - burst.start);
    // No frame reaches back across a silence, such as the one between two slots.
    m_busySince = burst.start > m_busyUntil ? burst.start : m_busySince;
    m_busyUntil = std::max(m_busyUntil, burst.end);
    const int64_t forgetBefore = std::max(burst.start - m_longest, m_busySince);
    ForEachList(burst, [&](List& list) { list.Add(burst, forgetBefore); });
}

void
AirLog::CutShort(const Burst& burst, int64_t end)
{
    ForEachList(burst, [&](List& list) { list.CutShort(burst, end); });
}

const AirLog::List&
AirLog::Near(const Vector& position) const
{
    return m_zones[m_y.ZoneOf(position.y) * m_x.zones + m_x.ZoneOf(position.x)];
}

} // namespace ns3::wsn
