// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/explain/shapley.h"

#include "ns3/wsn-error.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3::wsn
{

Players
Players::OfInputs(std::size_t inputs)
{
    Players players{inputs, std::vector<uint32_t>(inputs)};
    std::iota(players.ofInput.begin(), players.ofInput.end(), 0);
    return players;
}

std::vector<double>
ShapleyValues::MeanAbsolute() const
{
    std::vector<double> sizes(values.columns / base.size());
    for (std::size_t first = 0; first < values.values.size(); first += sizes.size())
    {
        for (std::size_t player = 0; player < sizes.size(); ++player)
        {
            sizes[player] += std::abs(values.values[first + player]);
        }
    }
    for (double& size : sizes)
    {
        size /= std::max<std::size_t>(values.rows, 1) * base.size();
    }
    return sizes;
}

void
RequireRoomForValues(std::size_t rows,
                     std::size_t classes,
                     std::size_t players,
                     const std::string& remedy)
{
    constexpr std::size_t MOST_VALUES = 500'000'000;
    if (rows * classes * players > MOST_VALUES)
    {
        throw Error(fmt::format("{} rows, {} classes and {} features make more than {} SHAP "
                                "values, which is the limit. {}",
                                rows,
                                classes,
                                players,
                                MOST_VALUES,
                                remedy));
    }
}

} // namespace ns3::wsn
