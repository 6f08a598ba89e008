// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_HEAD_DISTANCES_H
#define WSN_HEAD_DISTANCES_H

#include "ids/provenance/decimals.h"

#include "ns3/wsn-table.h"

#include <algorithm>

namespace ns3::wsn
{

/**
 * Each member's distance to its head, and NaN for other rows; empty if all the distances are
 * rounded. Runs that have one in common to the last digit share their sensors' positions. That
 * tells the runs of one seed in rows that have lost their seed, as in the layout of WSN-DS.
 */
inline std::vector<double>
ExactHeadDistances(const Table& table)
{
    const Column* column = table.Find("dist_to_head_m");
    std::vector<double> distancesM = column != nullptr ? column->values : std::vector<double>();
    // Rounded numbers, such as those of reports and of the published WSN-DS, can agree by chance.
    const auto isRounded = [](double distanceM) {
        constexpr int MICROMETRE_DECIMALS = 6;
        return std::isnan(distanceM) || RoundTo(distanceM, MICROMETRE_DECIMALS) == distanceM ||
               static_cast<float>(distanceM) == distanceM;
    };
    if (std::all_of(distancesM.begin(), distancesM.end(), isRounded))
    {
        return {};
    }
    std::replace_if(distancesM.begin(), distancesM.end(), isRounded, NAN);
    return distancesM;
}

} // namespace ns3::wsn

#endif // WSN_HEAD_DISTANCES_H
