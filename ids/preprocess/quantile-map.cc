// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/preprocess/quantile-map.h"

#include "ids/models/classifier-checks.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{
namespace
{

constexpr std::size_t STEPS = QuantileMap::QUANTILES - 1;

} // namespace

void
QuantileMap::AddColumn(std::vector<double> values)
{
    std::sort(values.begin(), values.end());
    for (std::size_t step = 0; step <= STEPS; ++step)
    {
        const std::size_t place = step * (values.size() - 1);
        const double below = values[place / STEPS];
        const double above = values[(place + STEPS - 1) / STEPS];
        m_quantiles.push_back(below + (above - below) / STEPS * (place % STEPS));
    }
}

void
QuantileMap::Append(const QuantileMap& other)
{
    m_quantiles.insert(m_quantiles.end(), other.m_quantiles.begin(), other.m_quantiles.end());
}

double
QuantileMap::Rank(std::size_t column, double value) const
{
    const double* first = m_quantiles.data() + column * QUANTILES;
    if (value <= first[0])
    {
        return 0;
    }
    if (value >= first[STEPS])
    {
        return 1;
    }
    const auto [equal, above] = std::equal_range(first, first + QUANTILES, value);
    const auto stepBelow = static_cast<double>(above - first - 1);
    if (equal != above)
    {
        return (static_cast<double>(equal - first) + stepBelow) / 2 / STEPS;
    }
    return (stepBelow + (value - above[-1]) / (above[0] - above[-1])) / STEPS;
}

const std::vector<double>&
QuantileMap::Quantiles() const
{
    return m_quantiles;
}

void
QuantileMap::Save(Hdf5Group& group) const
{
    group.Write("quantiles", m_quantiles);
}

QuantileMap
QuantileMap::Load(const Hdf5Group& group, std::size_t columns)
{
    if (group.Size("quantiles") != columns * QUANTILES)
    {
        RefuseDamagedModel(group, "'quantiles' has the wrong length");
    }
    QuantileMap map;
    map.m_quantiles = group.Read<double>("quantiles");
    const std::vector<double>& all = map.m_quantiles;
    for (std::size_t i = 0; i < all.size(); ++i)
    {
        if (!std::isfinite(all[i]) || (i % QUANTILES != 0 && all[i] < all[i - 1]))
        {
            RefuseDamagedModel(group, "its quantiles are not finite numbers in ascending order");
        }
    }
    return map;
}

} // namespace ns3::wsn
