// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DECIMALS_H
#define WSN_DECIMALS_H

#include <array>
#include <cmath>
#include <vector>

namespace ns3::wsn
{

/// Numbers with this many decimals, or more, count as never rounded.
inline constexpr int ALL_DECIMALS = 10;

inline double
RoundTo(double value, int decimals)
{
    constexpr std::array<double, ALL_DECIMALS>
        SCALES{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    return decimals < ALL_DECIMALS ? std::round(value * SCALES[decimals]) / SCALES[decimals]
                                   : value;
}

/// The fewest decimals that hold every one of the values, up to ALL_DECIMALS.
inline int
CountDecimals(const std::vector<double>& values)
{
    int decimals = 0;
    for (const double value : values)
    {
        while (!std::isnan(value) && RoundTo(value, decimals) != value)
        {
            ++decimals;
        }
    }
    return decimals;
}

} // namespace ns3::wsn

#endif // WSN_DECIMALS_H
