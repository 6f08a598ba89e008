// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-statistics.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3::wsn
{
namespace
{

/// Twice each difference's rank by size, which is whole even where ties share a rank.
std::vector<std::size_t>
DoubledRanks(const std::vector<double>& differences)
{
    std::vector<std::size_t> ranks;
    for (const double own : differences)
    {
        std::size_t& rank = ranks.emplace_back(1);
        for (const double other : differences)
        {
            rank += std::abs(other) < std::abs(own) ? 2 : std::abs(other) == std::abs(own) ? 1 : 0;
        }
    }
    return ranks;
}

/// The chance that the ranks that win a coin toss add up to `most` or less.
double
ChanceOfSum(const std::vector<std::size_t>& ranks, std::size_t most)
{
    std::vector<double> chances(most + 1);
    chances[0] = 1;
    for (const std::size_t rank : ranks)
    {
        for (std::size_t sum = most + 1; sum-- > 0;)
        {
            chances[sum] = (chances[sum] + (sum >= rank ? chances[sum - rank] : 0)) / 2;
        }
    }
    return std::accumulate(chances.begin(), chances.end(), 0.0);
}

} // namespace

MeanEstimate
EstimateMean(std::vector<double> values)
{
    values.erase(
        std::remove_if(values.begin(), values.end(), [](double v) { return std::isnan(v); }),
        values.end());
    const std::size_t count = values.size();
    if (count == 0)
    {
        return {};
    }
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    if (count == 1)
    {
        return {count, mean};
    }
    double variance = 0;
    for (const double value : values)
    {
        variance += (value - mean) * (value - mean) / (count - 1);
    }
    const double margin = quantile(boost::math::students_t(count - 1), 1 - SIGNIFICANCE_LEVEL / 2) *
                          std::sqrt(variance / count);
    return {count, mean, std::sqrt(variance), mean - margin, mean + margin};
}

bool
SignedRankTest::HasTooFewPairs() const
{
    return leastP > SIGNIFICANCE_LEVEL;
}

SignedRankTest
TestSignedRanks(std::vector<double> differences)
{
    differences.erase(std::remove(differences.begin(), differences.end(), 0.0), differences.end());
    const std::vector<std::size_t> ranks = DoubledRanks(differences);
    std::size_t positive = 0;
    std::size_t negative = 0;
    for (std::size_t i = 0; i < ranks.size(); ++i)
    {
        (differences[i] > 0 ? positive : negative) += ranks[i];
    }
    const std::size_t smaller = std::min(positive, negative);
    const auto twoSided = [&](std::size_t sum) {
        return std::min(1.0, 2 * ChanceOfSum(ranks, sum));
    };
    return {ranks.size(), smaller / 2.0, twoSided(smaller), twoSided(0)};
}

} // namespace ns3::wsn
