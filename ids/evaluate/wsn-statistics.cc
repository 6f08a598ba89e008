// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-statistics.h"

#include <boost/math/distributions/normal.hpp>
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

/// The two values of x for which (x - mean)^2 = margin^2 V(x) / V(mean), where
/// V(x) = (x - least) (most - x). An infinite end drops out of that ratio.
ValueRange
ScoreInterval(double mean, double margin, ValueRange range)
{
    if (mean <= range.least || mean >= range.most)
    {
        return {mean, mean};
    }
    // With x = mean + margin z, that is z^2 = (1 + below z) (1 - above z).
    const double below = margin / (mean - range.least);
    const double above = margin / (range.most - mean);
    const double root = std::hypot(below + above, 2);
    // Rounding must not carry an end past its limit.
    return {std::max(range.least, mean - 2 * margin / (root + (below - above))),
            std::min(range.most, mean + 2 * margin / (root - (below - above)))};
}

/// `shared` is the part of the values' variance that no number of them averages out.
MeanEstimate
Estimate(std::vector<double> values, ValueRange range, double shared)
{
    values.erase(
        std::remove_if(values.begin(), values.end(), [](double v) { return std::isnan(v); }),
        values.end());
    const std::size_t count = values.size();
    if (count == 0)
    {
        return {};
    }
    // The sum's rounding must not move the mean of equal values.
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    const double mean =
        std::clamp(std::accumulate(values.begin(), values.end(), 0.0) / count, *least, *most);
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
                          std::sqrt(variance * (1.0 / count + shared));
    const auto [low, high] = ScoreInterval(mean, margin, range);
    return {count, mean, std::sqrt(variance), low, high};
}

} // namespace

MeanEstimate
EstimateMean(std::vector<double> values, ValueRange range)
{
    return Estimate(std::move(values), range, 0);
}

MeanEstimate
EstimateMeanOfFolds(std::vector<double> values, ValueRange range)
{
    const double testToTraining = values.size() > 1 ? 1.0 / (values.size() - 1) : 0;
    return Estimate(std::move(values), range, testToTraining);
}

double
ValueAtShare(std::vector<double> values, double share)
{
    const auto nth = values.begin() + static_cast<std::ptrdiff_t>(share * (values.size() - 1));
    std::nth_element(values.begin(), nth, values.end());
    return *nth;
}

double
ShortfallScore(double successes, double trials, double chance)
{
    if (!(successes < trials * chance))
    {
        return 0;
    }
    const double tail =
        boost::math::ibetac(std::max(0.0, successes) + 1, trials - successes, chance);
    return std::max(0.0, -quantile(boost::math::normal(), std::clamp(tail, 1e-300, 0.5)));
}

std::optional<double>
MedianTime(std::vector<double> events, const std::vector<double>& censored)
{
    constexpr double ROUNDING = 1e-9;
    std::sort(events.begin(), events.end());
    double survival = 1;
    for (std::size_t i = 0; i < events.size(); ++i)
    {
        const auto watched = std::count_if(censored.begin(), censored.end(), [&](double time) {
            return time >= events[i];
        });
        survival *= 1 - 1.0 / (events.size() - i + watched);
        if (survival < 0.5 + ROUNDING)
        {
            // It is exactly a half until the next event, as between a sample's two middle values.
            const bool level = survival > 0.5 - ROUNDING && i + 1 < events.size();
            return level ? (events[i] + events[i + 1]) / 2 : events[i];
        }
    }
    return std::nullopt;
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
