// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CLUSTER_SIZES_H
#define WSN_CLUSTER_SIZES_H

#include <cstdint>
#include <vector>

namespace ns3::wsn
{

/// How a round's sensors are expected to be shared out among clusters. The shares add up to 1.
struct ClusterSizes
{
    /// For sensors that are spread evenly, each of which is head with that chance.
    ClusterSizes(uint32_t sensors, double headFraction);

    /// Sensors in a round without heads, and heads without members.
    double alone{0};
    /// By the number of members, from 1: sensors in such a cluster, its head among them.
    std::vector<double> shares;
};

} // namespace ns3::wsn

#endif // WSN_CLUSTER_SIZES_H
