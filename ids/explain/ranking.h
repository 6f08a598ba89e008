// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RANKING_H
#define WSN_RANKING_H

#include "ns3/wsn-selection.h"

#include <numeric>
#include <string>
#include <vector>

namespace ns3::wsn
{

/// The places of `values` from the largest down; of equals, the first comes first.
std::vector<std::size_t> LargestFirst(const std::vector<double>& values);

/// An Entry{name, size, share} for each of the `sizes`, the largest first. The share is of the sum
/// of all sizes, or 0 if that is 0.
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

/// The ranking model learns from every row, and is explained on at most this many, drawn by the
/// seed.
inline constexpr std::size_t RANKING_ROWS = 20'000;

/// [inputs]: the mean absolute TreeSHAP value of each, in a model with its default settings.
std::vector<double> ShapImportances(const Samples& samples, RankingModel model, uint64_t seed);

/// The fewest inputs whose importances reach that share of the total, the most important first.
/// None if the total is 0.
std::vector<std::size_t> MostImportant(const std::vector<double>& importances, double share);

} // namespace ns3::wsn

#endif // WSN_RANKING_H
