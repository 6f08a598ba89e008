// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "results/report/pages/parts.h"
#include "results/report/pages/sweep-means.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace ns3::wsn::doc
{
namespace
{

constexpr const char* THRESHOLD_AXIS = "ids.evidence_threshold";

/// Of a group of runs. The delay is missing if any run listed too few attackers to have one.
constexpr const char* TRADE_OFF =
    "100.0 * sum(harmful_attackers_isolated) / sum(harmful_attackers) AS caught_percent, "
    "100.0 * sum(honest_nodes_isolated) / sum(nodes - attackers) AS banned_percent, "
    "CASE WHEN count(rounds_to_detection) = count(*) THEN avg(rounds_to_detection) END AS delay, "
    "avg(suspended_rounds) AS suspended";

/// `data` has a `series`, an `evidence_threshold` and the columns of TRADE_OFF.
Section
DrawTradeOff(const Table& data, bool hasSeries)
{
    const std::string series = hasSeries ? "series" : "";
    const auto rowsWith = [&](const char* column) {
        const std::vector<double>& values = data.Get(column).values;
        return data.Select(
            RowsWhere(data.Rows(), [&](std::size_t row) { return !std::isnan(values[row]); }));
    };
    const Figure::Axis caught{"caught_percent", "Harmful attackers blacklisted (%)", {0, 100}};
    return {"The threshold of evidence",
            {Sentence{"A lower threshold catches more attackers, and sooner, but also bans more "
                      "honest sensors. If it makes suspects of most, the blacklist is suspended. "
                      "Each point comes from runs of its own."},
             Figure{{"caught-against-banned",
                     "Attackers caught against honest sensors banned",
                     "A point for each threshold.",
                     rowsWith("caught_percent")},
                    Figure::Kind::Lines,
                    {"banned_percent", "Honest sensors blacklisted (%)", {0, 1}},
                    caught,
                    series},
             Figure{{"delay-by-threshold",
                     "Detection delay",
                     "A threshold at which too few attackers were blacklisted has no point.",
                     rowsWith("delay")},
                    Figure::Kind::Lines,
                    {"evidence_threshold", "Evidence threshold"},
                    {"delay", "Median rounds until blacklisted", {0}},
                    series},
             Tabulate({"thresholds", "By threshold", "", data},
                      {{"Setting"},
                       {"Threshold", Style::Measure},
                       {caught.label, Style::Measure},
                       {"Honest sensors blacklisted (%)", Style::Measure},
                       {"Delay (rounds)", Style::Measure},
                       {"Rounds with the blacklist suspended", Style::Measure}})}};
}

} // namespace

Section
ThresholdSection(const StoredResults& results)
{
    if (!results.Has("thresholds"))
    {
        return {};
    }
    return DrawTradeOff(
        results.Query(fmt::format(
            "SELECT NULL AS series, evidence_threshold, {} FROM thresholds GROUP BY 2 ORDER BY 2",
            TRADE_OFF)),
        false);
}

Section
ThresholdSection(const StoredResults& results, const Sweep& sweep)
{
    const Column* axis = sweep.axes.Find(THRESHOLD_AXIS);
    if (axis == nullptr || axis->IsCategory())
    {
        return {};
    }
    Table data =
        results.Query(fmt::format("SELECT setting AS series, \"{}\" AS evidence_threshold, {} FROM "
                                  "runs JOIN settings USING (setting) GROUP BY 1 ORDER BY 2, 1",
                                  THRESHOLD_AXIS,
                                  TRADE_OFF));
    Column series{"series", Column::Type::Category};
    for (const double setting : data.Get("series").values)
    {
        series.values.push_back(series.Intern(fmt::to_string(
            fmt::join(sweep.Describe(static_cast<std::size_t>(setting), axis, true), ", "))));
    }
    data.Get("series") = series;
    std::vector<std::size_t> rows =
        RowsWhere(data.Rows(), [&](std::size_t row) { return series.values[row] < MOST_SERIES; });
    std::stable_sort(rows.begin(), rows.end(), [&](std::size_t a, std::size_t b) {
        return series.values[a] < series.values[b];
    });
    return DrawTradeOff(data.Select(rows), sweep.axes.columns.size() > 1);
}

} // namespace ns3::wsn::doc
