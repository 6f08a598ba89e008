// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DISTINCT_ROWS_H
#define WSN_DISTINCT_ROWS_H

#include "ns3/wsn-matrix.h"

namespace ns3::wsn
{

/// Rows with their twins collapsed. A k-d tree cannot part twins, and would compare every pair.
struct DistinctRows
{
    /// `rows` of `x`, in ascending order.
    DistinctRows(const Matrix& x, const std::vector<uint32_t>& rows);

    Matrix points;                 ///< [points][columns]
    std::vector<uint32_t> starts;  ///< [points + 1], into `members`
    std::vector<uint32_t> members; ///< the rows at each point, in ascending order
};

} // namespace ns3::wsn

#endif // WSN_DISTINCT_ROWS_H
