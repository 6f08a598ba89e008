// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-figures.h"

#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>
#include <array>

namespace ns3::wsn
{
namespace
{

/// By how a score's name ends. Every other score is an amount, from 0 upwards.
constexpr std::array<std::pair<const char*, ValueRange>, 9> RANGES{{{"mcc", {-1, 1}},
                                                                    {"accuracy", {0, 1}},
                                                                    {"precision", {0, 1}},
                                                                    {"recall", {0, 1}},
                                                                    {"specificity", {0, 1}},
                                                                    {"f1", {0, 1}},
                                                                    {"auc", {0, 1}},
                                                                    {"auprc", {0, 1}},
                                                                    {"_rate", {0, 1}}}};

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
RangeOf(const std::string& name)
{
    for (const auto& [ending, range] : RANGES)
    {
        if (boost::ends_with(name, ending))
        {
            return range;
        }
    }
    return {0};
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
