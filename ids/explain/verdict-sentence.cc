// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/explain/shapley.h"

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
/// A reason is named only if it weighs this much of the first.
constexpr double LEAST_WEIGHT = 0.1;

std::string
WithUnit(double value, const Column& column)
{
    const std::string unit = value == 1 && column.unit == "packets" ? "packet" : column.unit;
    return fmt::format("{:.7g}{}{}", value, unit.empty() ? "" : " ", unit);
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
    return fmt::format("{} is {} (training median: {})",
                       column.name,
                       WithUnit(value, column),
                       WithUnit(rule->median, column));
}

std::string
Verdict(const std::vector<std::string>& classes, std::size_t label)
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
                                       Verdict(explanation.classes, label),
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
