// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEIGHBOUR_SCAN_H
#define WSN_NEIGHBOUR_SCAN_H

#include "ids/numeric/neighbour.h"

namespace ns3::wsn
{

/// Merges those rows of `x` into the places of the queries that `chosen` numbers, by comparing all
/// pairs in matrix products. That is the fastest way where no tree can prune.
void ScanNeighbours(const Matrix& x,
                    const std::vector<uint32_t>& rows,
                    NeighbourQueries& queries,
                    const std::vector<std::size_t>& chosen);

} // namespace ns3::wsn

#endif // WSN_NEIGHBOUR_SCAN_H
