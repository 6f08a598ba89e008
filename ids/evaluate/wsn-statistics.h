// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_STATISTICS_H
#define WSN_STATISTICS_H

#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

namespace ns3::wsn
{

/// Of every test. Intervals have the matching confidence, 95%.
inline constexpr double SIGNIFICANCE_LEVEL = 0.05;

struct ValueRange
{
    double least{-HUGE_VAL};
    double most{HUGE_VAL};
};

/// A sample's mean, with its interval. What the sample is too small for is empty.
struct MeanEstimate
{
    std::size_t count{0};
    std::optional<double> mean{};
    std::optional<double> deviation{}; ///< the sample's: over n - 1
    std::optional<double> low{};
    std::optional<double> high{};
};

/**
 * The interval is Wilson's score interval, with the sample's own dispersion and Student's
 * quantile: the variance is taken to shrink in proportion to the distance from each end of `range`.
 * So it lies inside the range, and tends to Student's interval far from the ends. A NaN is a
 * missing value, and is passed over.
 */
MeanEstimate EstimateMean(std::vector<double> values, ValueRange range = {});

/// The same for one value from each fold of a cross-validation. Folds share training rows, so the
/// variance has the correction of Nadeau and Bengio 2003, doi:10.1023/A:1024068626366.
MeanEstimate EstimateMeanOfFolds(std::vector<double> values, ValueRange range);

/// The Kaplan-Meier median of the times until an event. `censored` are the times for which the
/// cases without one were watched. Nothing if the estimated survival stays above a half.
std::optional<double> MedianTime(std::vector<double> events, const std::vector<double>& censored);

/// The value that this share of the others do not exceed. There must be some.
double ValueAtShare(std::vector<double> values, double share);

/// By how many standard deviations the `successes` fall short, if each trial succeeds with a
/// `chance` between 0 and 1: the normal score of the exact binomial tail. 0 if they do not.
double ShortfallScore(double successes, double trials, double chance);

/// Wilcoxon's signed-rank test, two-sided.
struct SignedRankTest
{
    std::size_t pairs{0}; ///< those that differ; the others are dropped
    double statistic{0};  ///< the smaller of the two signs' sums of ranks
    double p{1};
    double leastP{1}; ///< what `p` would be if every pair differed in the same direction

    /// Then no outcome could be significant, so a large `p` says nothing.
    bool HasTooFewPairs() const;
};

/// Exact, also with ties: equal sizes share their mean rank, and all choices of signs are counted.
/// The time grows with the cube of the number of differences, which must be finite.
SignedRankTest TestSignedRanks(std::vector<double> differences);

} // namespace ns3::wsn

#endif // WSN_STATISTICS_H
