// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/neighbours/distinct-rows.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <numeric>

namespace ns3::wsn
{

DistinctRows::DistinctRows(const Matrix& x, const std::vector<uint32_t>& rows)
    : members(rows)
{
    const auto firstDifference = [&](uint32_t a, uint32_t b) {
        return std::mismatch(x.Row(a), x.Row(a + 1), x.Row(b));
    };
    boost::sort::pdqsort(members.begin(), members.end(), [&](uint32_t a, uint32_t b) {
        const auto [inA, inB] = firstDifference(a, b);
        return inA == x.Row(a + 1) ? a < b : *inA < *inB;
    });
    for (std::size_t i = 0; i < members.size(); ++i)
    {
        if (i == 0 || firstDifference(members[i], members[i - 1]).first != x.Row(members[i] + 1))
        {
            starts.push_back(i);
        }
    }
    points = Matrix(starts.size(), x.columns);
    for (std::size_t point = 0; point < points.rows; ++point)
    {
        std::copy_n(x.Row(members[starts[point]]), x.columns, points.Row(point));
    }
    starts.push_back(members.size());
}

} // namespace ns3::wsn
