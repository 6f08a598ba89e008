// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CLEANING_H
#define WSN_CLEANING_H

#include <limits>
#include <string>
#include <vector>

namespace ns3::wsn
{

enum class Scaling
{
    Standard, ///< to a mean of 0 and a standard deviation of 1
    MinMax,   ///< the training values' range becomes 0 to 1
    Quantile, ///< to the rank among the training values, from 0 to 1
};

/// From the name on the command line. An unknown one throws, with the near matches.
Scaling ParseScaling(const std::string& name);
std::string NameOf(Scaling scaling);

struct CleaningOptions
{
    Scaling scaling{Scaling::Standard};
    bool capOutliers{false};
};

/// What the training rows of one numeric feature say about filling, capping and scaling it.
struct NumberRule
{
    static constexpr double FAR = std::numeric_limits<double>::infinity();

    /// A missing value is NaN. Under quantile scaling the rule leaves the scale as it is.
    static NumberRule Fit(const std::vector<double>& training, const CleaningOptions& options);

    /// False if the values were too large to measure, or a file is damaged.
    bool Usable() const;
    /// Filled, capped and scaled.
    double Apply(double value) const;

    double median{0};
    /// A value beyond a fence is an outlier. If it is beyond that side's cap too, it becomes the
    /// cap.
    double lowFence{-FAR};
    double highFence{FAR};
    double lowCap{-FAR};
    double highCap{FAR};
    double offset{0};
    double scale{1};
};

} // namespace ns3::wsn

#endif // WSN_CLEANING_H
