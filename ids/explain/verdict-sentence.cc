// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/explain/shapley.h"
#include "ids/preprocess/encoder.h"

#include "ns3/wsn-explanation.h"
#include "ns3/wsn-records.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{
namespace
{

constexpr std::size_t MOST_REASONS = 3;
/// A feature is named as a reason only if its value is at least this share of the largest.
constexpr double LEAST_WEIGHT = 0.1;

constexpr std::size_t USUAL_DIGITS = 4;
constexpr std::size_t MOST_DIGITS = 15;

/// The value with that many significant digits, or with all the digits before the point.
std::string
Rounded(double value, std::size_t digits)
{
    const std::size_t whole = fmt::formatted_size("{:.0f}", std::abs(value));
    return fmt::format("{:.{}g}", value, std::clamp(whole, digits, MOST_DIGITS));
}

std::string
WithUnit(const std::string& number, const Column& column)
{
    const std::string unit = number == "1" && column.unit == "packets" ? "packet" : column.unit;
    return unit.empty() ? number : number + " " + unit;
}

/// USUAL_DIGITS, or more if that is needed to show that the value differs from the median.
std::size_t
DigitsFor(double value, double median)
{
    for (std::size_t digits = USUAL_DIGITS; digits <= MOST_DIGITS; ++digits)
    {
        if (Rounded(value, digits) != Rounded(median, digits))
        {
            return digits;
        }
    }
    return USUAL_DIGITS;
}

std::string
DescribeValue(const Column& column, std::size_t row, const std::optional<NumberRule>& rule)
{
    const double value = column.values[row];
    if (std::isnan(value))
    {
        return column.name + " is missing";
    }
    if (!rule)
    {
        return fmt::format("{} is '{}'",
                           column.name,
                           column.categories[static_cast<std::size_t>(value)]);
    }
    const std::size_t digits = DigitsFor(value, rule->median);
    return fmt::format("{} is {} (training median: {})",
                       column.name,
                       WithUnit(Rounded(value, digits), column),
                       WithUnit(Rounded(rule->median, digits), column));
}

std::string
VerdictClause(const std::vector<std::string>& classes, std::size_t label)
{
    if (classes[label] == NORMAL_LABEL)
    {
        return "was not flagged: it is judged normal";
    }
    // Without a normal class, nothing says which classes are alarms.
    const bool isAlarm = std::count(classes.begin(), classes.end(), NORMAL_LABEL) > 0;
    return fmt::format("was {} as {}", isAlarm ? "flagged" : "classed", classes[label]);
}

} // namespace

std::string
DescribeVerdict(const Pipeline& pipeline,
                const Table& table,
                const Explanation& explanation,
                std::size_t i,
                const std::string& subject)
{
    const std::size_t label = BestClass(explanation.probabilities, i);
    const std::vector<double> values = explanation.ValuesOf(i, label);
    const std::vector<std::size_t> order = LargestFirst(values);
    std::vector<std::string> reasons;
    for (const std::size_t feature : order)
    {
        if (reasons.size() < MOST_REASONS && values[feature] > 0 &&
            values[feature] >= LEAST_WEIGHT * values[order.front()])
        {
            reasons.push_back(DescribeValue(table.Get(explanation.features[feature]),
                                            explanation.rows[i],
                                            pipeline.GetEncoder().RuleOf(feature)));
        }
    }

    std::string sentence = fmt::format("{} {}, with probability {:.2f}, ",
                                       subject,
                                       VerdictClause(explanation.classes, label),
                                       explanation.probabilities.Row(i)[label]);
    if (reasons.empty())
    {
        return sentence + "because the model leans that way: none of the row's values adds to it.";
    }
    sentence += "mainly because " + reasons.front();
    for (std::size_t reason = 1; reason < reasons.size(); ++reason)
    {
        sentence += (reason + 1 == reasons.size() ? " and " : ", ") + reasons[reason];
    }
    return sentence + ".";
}

} // namespace ns3::wsn
