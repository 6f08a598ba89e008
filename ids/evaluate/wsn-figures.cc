// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-figures.h"

#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>
#include <array>
#include <map>

namespace ns3::wsn
{
namespace
{

/// By how a name ends. Every other figure is a count or an amount, from 0 upwards.
constexpr std::array<std::pair<const char*, ValueRange>, 12> RANGES{{{"mcc", {-1, 1}},
                                                                     {"accuracy", {0, 1}},
                                                                     {"precision", {0, 1}},
                                                                     {"recall", {0, 1}},
                                                                     {"specificity", {0, 1}},
                                                                     {"f1", {0, 1}},
                                                                     {"auc", {0, 1}},
                                                                     {"auprc", {0, 1}},
                                                                     {"_rate", {0, 1}},
                                                                     {"_ratio", {0, 1}},
                                                                     {"_share", {0, 1}},
                                                                     {"_round", {1}}}};

/// These cannot pass the sum of those.
const std::map<std::string, std::vector<std::string>> CEILINGS{
    {"alive", {"nodes"}},
    {"attackers", {"nodes"}},
    {"honest_nodes_isolated", {"nodes"}},
    {"attackers_isolated", {"attackers"}},
    {"harmful_attackers", {"attackers"}},
    {"harmful_attackers_isolated", {"attackers"}},
    {"energy_spent_j", {"energy_spent_j", "energy_left_j"}},
    {"energy_left_j", {"energy_spent_j", "energy_left_j"}}};

const std::map<std::string, std::string> CENSORING_TIMES{
    {"first_death_round", "rounds"},
    {"half_death_round", "rounds"},
    {"last_death_round", "rounds"},
    {"rounds_to_detection", "rounds_undetected"},
    {"harmful_rounds_to_detection", "harmful_rounds_undetected"}};

} // namespace

std::optional<double>
FindFigure(const NamedFigures& figures, const std::string& name)
{
    const auto found = std::find_if(figures.begin(), figures.end(), [&](const auto& figure) {
        return figure.first == name;
    });
    return found == figures.end() ? std::nullopt : found->second;
}

ValueRange
RangeOf(const std::string& name, const NamedFigures& beside)
{
    if (const auto ceiling = CEILINGS.find(name); ceiling != CEILINGS.end())
    {
        double most = 0;
        for (const std::string& part : ceiling->second)
        {
            most += FindFigure(beside, part).value_or(INFINITY);
        }
        return {0, most};
    }
    for (const auto& [ending, range] : RANGES)
    {
        if (boost::ends_with(name, ending))
        {
            return range;
        }
    }
    return {0};
}

std::string
CensoringTimeOf(const std::string& name)
{
    const auto found = CENSORING_TIMES.find(name);
    return found == CENSORING_TIMES.end() ? "" : found->second;
}

HeadlineScore
HeadlineOf(const NamedFigures& scores, bool twoClasses)
{
    const auto lead = [&](const char* name, const char* label, std::optional<double> baseline) {
        return HeadlineScore{name, label, FindFigure(scores, name), baseline};
    };
    if (FindFigure(scores, "baseline_accuracy") == 1)
    {
        const HeadlineScore alarms = lead("false_positive_rate", "false-positive rate", {});
        return alarms.value ? alarms : lead("accuracy", "accuracy", {});
    }
    return twoClasses ? lead("mcc", "MCC", 0)
                      : lead("macro_f1", "macro-F1", FindFigure(scores, "baseline_macro_f1"));
}

} // namespace ns3::wsn
