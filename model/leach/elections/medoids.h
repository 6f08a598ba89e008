// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_MEDOIDS_H
#define WSN_MEDOIDS_H

#include "ns3/random-variable-stream.h"
#include "ns3/vector.h"

#include <vector>

namespace ns3::wsn
{

/// `count` of the `eligible` points, or all if they are fewer, chosen by simulated annealing for a
/// small sum of squared distances from every point to the nearest of them.
std::vector<std::size_t> AnnealMedoids(const std::vector<Vector>& points,
                                       std::vector<std::size_t> eligible,
                                       std::size_t count,
                                       UniformRandomVariable& random);

} // namespace ns3::wsn

#endif // WSN_MEDOIDS_H
