// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/audit/audit.h"
#include "datasets/audit/class-rules.h"
#include "datasets/layouts/labels.h"
#include "datasets/table/features.h"
#include "datasets/table/lists.h"
#include "support/parallel-for.h"

#include "ns3/wsn-records.h"

#include <boost/sort/pdqsort/pdqsort.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace ns3::wsn
{
namespace
{

/// Longer sets of values are given by their number.
constexpr std::size_t MAX_NAMED_VALUES = 4;

/// What a rule gains by picking some rows: 1 for each that is not ordinary, -1 for each that is.
using Gain = int64_t;

struct Pick
{
    std::string condition{};
    Gain gain{0};
};

/// In ascending order of value.
using GainByValue = std::vector<std::pair<double, Gain>>;

Pick
PickThreshold(const Column& column, const GainByValue& gains)
{
    Gain total = 0;
    for (const auto& entry : gains)
    {
        total += entry.second;
    }
    Pick best = total > 0 ? Pick{column.name + " is known", total} : Pick{};
    Gain below = 0;
    const char* sign = nullptr;
    double threshold = 0;
    for (const auto& [value, gain] : gains)
    {
        below += gain;
        const Gain above = total - below;
        if (std::max(below, above) > best.gain)
        {
            best.gain = std::max(below, above);
            sign = above > below ? ">" : "<=";
            threshold = value;
        }
    }
    if (sign != nullptr)
    {
        best.condition = fmt::format("{} {} {}", column.name, sign, threshold);
    }
    return best;
}

Pick
PickValues(const Column& column, const GainByValue& gains)
{
    Pick pick;
    std::vector<std::string> names;
    for (const auto& [code, gain] : gains)
    {
        if (gain > 0)
        {
            pick.gain += gain;
            names.push_back(column.categories[static_cast<std::size_t>(code)]);
        }
    }
    if (names.size() > MAX_NAMED_VALUES)
    {
        pick.condition = fmt::format("{} is one of {} values", column.name, names.size());
    }
    else if (!names.empty())
    {
        pick.condition = fmt::format("{} is '{}'", column.name, fmt::join(names, "' or '"));
    }
    return pick;
}

ClassByValue
SortRows(const Column& column, const Column& labels)
{
    ClassByValue rows;
    rows.reserve(column.values.size());
    for (std::size_t row = 0; row < column.values.size(); ++row)
    {
        if (!std::isnan(column.values[row]) && !std::isnan(labels.values[row]))
        {
            rows.emplace_back(column.values[row], static_cast<uint32_t>(labels.values[row]));
        }
    }
    boost::sort::pdqsort_branchless(rows.begin(), rows.end(), [](const auto& a, const auto& b) {
        return a.first < b.first;
    });
    return rows;
}

/// `total` is the gain of picking every row, also those whose value is missing.
Pick
BestPick(const Column& column, const ClassByValue& rows, std::size_t ordinary, Gain total)
{
    Gain missing = total;
    GainByValue gains;
    for (const auto& [value, code] : rows)
    {
        const Gain gain = code == ordinary ? -1 : 1;
        const bool isNew = gains.empty() || gains.back().first != value;
        (isNew ? gains.emplace_back(value, 0) : gains.back()).second += gain;
        missing -= gain;
    }

    Pick pick = column.IsCategory() ? PickValues(column, gains) : PickThreshold(column, gains);
    if (missing > 0)
    {
        pick.condition += pick.condition.empty() ? column.name + " is missing" : " or missing";
        pick.gain += missing;
    }
    return pick;
}

std::size_t
OrdinaryClass(const Column& labels)
{
    const auto counts = labels.CountCategories();
    const auto rank = [](const auto& count) {
        return std::pair(count.second > 0 && IsNormal(count.first), count.second);
    };
    return std::max_element(counts.begin(),
                            counts.end(),
                            [&](const auto& a, const auto& b) { return rank(a) < rank(b); }) -
           counts.begin();
}

} // namespace

std::optional<ColumnRules>
FindColumnRules(const Table& table)
{
    const Column* labels = table.Find(LABEL_COLUMN);
    if (labels == nullptr || CountClassRows(*labels).size() < 2)
    {
        return std::nullopt;
    }
    const std::size_t ordinary = OrdinaryClass(*labels);
    const std::vector<double> sizes =
        Transformed(labels->CountCategories(),
                    [](const auto& count) -> double { return count.second; });
    const double rows = std::accumulate(sizes.begin(), sizes.end(), 0.0);
    const double ordinaryRows = sizes[ordinary];
    const double otherRows = rows - ordinaryRows;

    std::vector<Pick> picks(table.columns.size());
    std::vector<std::vector<ClassRule>> classRules(picks.size());
    ParallelFor(picks.size(), [&](std::size_t i) {
        if (const Column& column = table.columns[i]; IsFeature(column))
        {
            const ClassByValue sorted = SortRows(column, *labels);
            picks[i] =
                BestPick(column, sorted, ordinary, static_cast<Gain>(otherRows - ordinaryRows));
            classRules[i] = FindClassRules(column, sorted, sizes, ordinary);
        }
    });
    ColumnRules found{labels->categories[ordinary], std::max(ordinaryRows, otherRows) / rows};
    for (std::size_t i = 0; i < picks.size(); ++i)
    {
        const double accuracy = (ordinaryRows + picks[i].gain) / rows;
        if (accuracy > found.baselineAccuracy)
        {
            found.rules.push_back({table.columns[i].name, picks[i].condition, accuracy});
        }
    }
    std::stable_sort(found.rules.begin(), found.rules.end(), [](const auto& a, const auto& b) {
        return a.accuracy > b.accuracy;
    });
    for (std::size_t code = 0; code < sizes.size(); ++code)
    {
        ClassRule best;
        for (const std::vector<ClassRule>& ofColumn : classRules)
        {
            best = !ofColumn.empty() && ofColumn[code].f1 > best.f1 ? ofColumn[code] : best;
        }
        if (code != ordinary && best.f1 > 0)
        {
            found.byClass.emplace_back(std::move(best)).label = labels->categories[code];
        }
    }
    return found;
}

} // namespace ns3::wsn
