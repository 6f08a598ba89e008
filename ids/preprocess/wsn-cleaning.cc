// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-cleaning.h"

#include "datasets/table/lists.h"
#include "datasets/table/quantile.h"
#include "support/choices.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ns3::wsn
{
namespace
{

// Constant, since ns-3 reads these names while it registers attributes, before main().
constexpr std::array SCALING_NAMES{"standard", "min-max", "quantile"};

// The rule for outliers of doi:10.1371/journal.pone.0356069.
constexpr double FENCE_IQRS = 1.5;
constexpr double CAPPED_SHARE = 0.01;

void
Standardise(const std::vector<double>& values, NumberRule& rule)
{
    // Sums about the median are exactly 0 for a constant column, which so keeps a scale of 1.
    double shift = 0;
    for (const double value : values)
    {
        shift += value - rule.median;
    }
    shift /= values.size();
    double squares = 0;
    for (const double value : values)
    {
        const double deviation = value - rule.median - shift;
        squares += deviation * deviation;
    }
    rule.offset = rule.median + shift;
    rule.scale = squares == 0 ? 1 : std::sqrt(squares / values.size());
}

} // namespace

Scaling
ParseScaling(const std::string& name)
{
    return ParseChoice<Scaling>("scaling", name, {SCALING_NAMES.begin(), SCALING_NAMES.end()});
}

std::string
NameOf(Scaling scaling)
{
    return SCALING_NAMES.at(static_cast<std::size_t>(scaling));
}

NumberRule
NumberRule::Fit(const std::vector<double>& training, const CleaningOptions& options)
{
    NumberRule rule;
    std::vector<double> values;
    std::remove_copy_if(training.begin(),
                        training.end(),
                        std::back_inserter(values),
                        [](double value) { return std::isnan(value); });
    if (values.empty())
    {
        return rule;
    }
    rule.median = Quantile(values, 0.5);
    if (options.capOutliers)
    {
        const double lower = Quantile(values, 0.25);
        const double upper = Quantile(values, 0.75);
        rule.lowFence = lower - FENCE_IQRS * (upper - lower);
        rule.highFence = upper + FENCE_IQRS * (upper - lower);
        rule.lowCap = Quantile(values, CAPPED_SHARE);
        rule.highCap = Quantile(values, 1 - CAPPED_SHARE);
    }

    values = Transformed(training, [&](double value) { return rule.Apply(value); });
    if (options.scaling == Scaling::Standard)
    {
        Standardise(values, rule);
    }
    else if (options.scaling == Scaling::MinMax)
    {
        const auto [least, most] = std::minmax_element(values.begin(), values.end());
        rule.offset = *least;
        rule.scale = *least == *most ? 1 : *most - *least;
    }
    return rule;
}

bool
NumberRule::Usable() const
{
    return std::isfinite(median) && lowFence <= highFence && lowCap <= highCap &&
           std::isfinite(offset) && std::isfinite(scale) && scale > 0;
}

double
NumberRule::Apply(double value) const
{
    if (std::isnan(value))
    {
        value = median;
    }
    else if (value < lowFence || value > highFence)
    {
        value = std::clamp(value, lowCap, highCap);
    }
    return (value - offset) / scale;
}

} // namespace ns3::wsn
