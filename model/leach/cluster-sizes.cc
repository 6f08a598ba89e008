// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/cluster-sizes.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ns3::wsn
{
namespace
{

double
LogBeta(double a, double b)
{
    return std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b);
}

double
LogChoose(double n, double k)
{
    return -std::log(n + 1) - LogBeta(k + 1, n - k + 1);
}

/// The chance that one of `heads` heads gets `members` of the `others`: a beta-binomial one.
double
ChanceOfMembers(uint32_t members, uint32_t others, uint32_t heads)
{
    if (heads == 1)
    {
        return members == others ? 1 : 0;
    }
    // The areas of random Voronoi cells are close to a gamma distribution of this shape.
    constexpr double SHAPE = 3.5;
    const double rest = SHAPE * (heads - 1);
    return std::exp(LogChoose(others, members) + LogBeta(members + SHAPE, others - members + rest) -
                    LogBeta(SHAPE, rest));
}

} // namespace

ClusterSizes::ClusterSizes(uint32_t sensors, double headFraction)
{
    constexpr double AMPLE_HEADS = 40; // a field with more has clusters of the same sizes
    constexpr double NEGLIGIBLE = 1e-7;
    const double fraction = std::min(headFraction, 1 - NEGLIGIBLE);
    const auto all = static_cast<uint32_t>(std::min<double>(sensors, AMPLE_HEADS / fraction));
    shares.resize(all);
    alone = std::pow(1 - fraction, all);
    for (uint32_t heads = 1; heads <= all; ++heads)
    {
        const uint32_t others = all - heads;
        const double chance = std::exp(LogChoose(all, heads) + heads * std::log(fraction) +
                                       others * std::log1p(-fraction));
        for (uint32_t members = 0; chance > NEGLIGIBLE && members <= others; ++members)
        {
            shares[members] +=
                chance * heads * ChanceOfMembers(members, others, heads) * (members + 1) / all;
        }
    }
    alone += std::exchange(shares.front(), 0);
}

} // namespace ns3::wsn
