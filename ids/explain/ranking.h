// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RANKING_H
#define WSN_RANKING_H

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

namespace ns3::wsn
{

/// The places of `values` from the largest down; of equals, the first comes first.
inline std::vector<std::size_t>
LargestFirst(const std::vector<double>& values)
{
    std::vector<std::size_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return values[a] > values[b];
    });
    return order;
}

/// In that order of the `sizes`, entries of a name, its size, and its share of all sizes or 0.
template <typename Entry>
std::vector<Entry>
Rank(const std::vector<std::string>& names, const std::vector<double>& sizes)
{
    const double total = std::accumulate(sizes.begin(), sizes.end(), 0.0);
    std::vector<Entry> entries;
    for (const std::size_t i : LargestFirst(sizes))
    {
        entries.push_back({names[i], sizes[i], total > 0 ? sizes[i] / total : 0});
    }
    return entries;
}

} // namespace ns3::wsn

#endif // WSN_RANKING_H
