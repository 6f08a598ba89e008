// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages/sweep-means.h"

#include "datasets/table/lists.h"
#include "results/report/pages/parts.h"
#include "results/run-figures.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace ns3::wsn::doc
{
namespace
{

using Prominence = RunFigure::Prominence;

std::vector<Outcome>
OutcomesOf(const StoredResults& results)
{
    std::vector<Outcome> outcomes;
    const auto addFigures = [&](Prominence prominence) {
        for (const RunFigure& figure : RunFiguresByTopic(prominence))
        {
            if (figure.prominence == prominence)
            {
                const Style style =
                    figure.quantity == RunFigure::Quantity::Share ? Style::Percent : Style::Measure;
                outcomes.push_back({figure.name,
                                    figure.title,
                                    figure.unit,
                                    style,
                                    figure.better == RunFigure::Better::Less});
            }
        }
    };
    addFigures(Prominence::Main);
    std::set<std::string> headlines;
    for (const ResultRow& run :
         results.Rows("SELECT * FROM run_scores WHERE subset = ?", {ALL_ROWS}))
    {
        headlines.insert(StoredHeadline(run).name);
    }
    for (const auto& [name, title, unit, style, lessIsBetter] : SCORE_TITLES)
    {
        outcomes.push_back({name, title, unit, style, lessIsBetter, "", headlines.count(name) > 0});
    }
    addFigures(Prominence::Plotted);
    std::stable_partition(outcomes.begin(), outcomes.end(), [](const Outcome& outcome) {
        return outcome.leads;
    });
    // A campaign that is not about detectors is about lifetime if every network lost sensors, or if
    // some did and none was attacked.
    const bool aboutLifetime =
        results.Count("SELECT min(alive < nodes) OR (max(alive < nodes) AND max(attackers) = 0) "
                      "FROM runs") > 0;
    const bool allJudged =
        results.Count("SELECT count(*) FROM runs WHERE run NOT IN (SELECT run FROM run_scores)") ==
        0;
    const std::string named = results.InfoOrEmpty("headline");
    const std::string first = !named.empty() || allJudged ? named
                              : aboutLifetime             ? "first_death_round"
                                                          : "delivery_ratio";
    std::stable_partition(outcomes.begin(), outcomes.end(), [&](const Outcome& one) {
        return one.figure == first;
    });
    for (const std::string& label :
         results.Texts("SELECT DISTINCT class FROM means WHERE class != ?", {NORMAL_LABEL}))
    {
        outcomes.push_back(
            {"recall", "Recall of " + label, "fraction", Style::Score, false, label});
    }
    return outcomes;
}

} // namespace

std::size_t
CountValues(const Column& column)
{
    return std::set(column.values.begin(), column.values.end()).size();
}

std::size_t
Outcome::Setting(std::size_t row) const
{
    return static_cast<std::size_t>(means.Get("setting").values[row]);
}

std::string
Outcome::TitleAndUnit() const
{
    return fmt::format("{} ({})", title, unit);
}

std::string
Outcome::HeadingText() const
{
    return style == Style::Measure ? TitleAndUnit() : title;
}

std::string
Outcome::MeanOf(std::size_t row) const
{
    return (means.Get("censored").values[row] > 0 ? "at least " : "") +
           Show(means.Get("mean"), row, style);
}

Sweep::Sweep(const StoredResults& results)
    : axes(results.Query("SELECT * FROM settings ORDER BY setting")),
      settings(axes.Rows()),
      runs(results.Count("SELECT count(*) FROM runs")),
      views(results.Texts("SELECT DISTINCT view FROM run_views ORDER BY 1"))
{
    results.RequireRow("settings");
    results.RequireNumbered("settings", "setting", 0, settings);
    results.RequireKnown("means", "setting", "settings");
    results.RequireKnown("settings", "setting", "runs");
    results.RequireKnown("runs", "setting", "settings");
    runsOf = results.Query("SELECT count(*) AS n FROM runs GROUP BY setting ORDER BY setting")
                 .Get("n")
                 .values;
    seeds = static_cast<std::size_t>(*std::max_element(runsOf.begin(), runsOf.end()));

    const auto isNoAxis = [](const Column& column) {
        return column.name == "setting" || CountValues(column) < 2;
    };
    std::vector<Column>& columns = axes.columns;
    columns.erase(std::remove_if(columns.begin(), columns.end(), isNoAxis), columns.end());

    for (Outcome& outcome : OutcomesOf(results))
    {
        outcome.means = results.Query(
            "SELECT setting, model, runs, mean, low, high, nullif(censored, 0) AS censored "
            "FROM means WHERE figure = ?1 AND ifnull(class, '') = ?2 AND ifnull(subset, ?3) = ?3 "
            "ORDER BY rowid",
            {outcome.figure, outcome.label, ALL_ROWS});
        const std::vector<double>& means = outcome.means.Get("mean").values;
        const std::vector<double>& counts = outcome.means.Get("runs").values;
        if (!means.empty())
        {
            const auto [least, most] = std::minmax_element(means.begin(), means.end());
            outcome.least = least - means.begin();
            outcome.most = most - means.begin();
            outcome.varies = Differ(*least, *most);
            outcome.complete = CountValues(outcome.means.Get("setting")) == settings &&
                               RowsWhere(counts.size(), [&](std::size_t row) {
                                   return counts[row] < runsOf[outcome.Setting(row)];
                               }).empty();
            outcomes.push_back(std::move(outcome));
        }
    }
    if (outcomes.empty())
    {
        results.Refuse("table 'means' has no outcome");
    }
}

std::vector<std::string>
Sweep::Describe(std::size_t setting, const Column* except, bool named) const
{
    std::vector<std::string> parts;
    for (const Column& axis : axes.columns)
    {
        if (&axis != except)
        {
            parts.push_back((named ? axis.name + " = " : "") + Show(axis, setting));
        }
    }
    return parts;
}

std::string
Sweep::DescribeRow(const Outcome& outcome, std::size_t row, const Column* beside) const
{
    std::vector<std::string> parts = Describe(outcome.Setting(row), beside, beside == nullptr);
    if (const Column& models = outcome.means.Get("model"); models.categories.size() > 1)
    {
        parts.push_back(Show(models, row));
    }
    return fmt::to_string(fmt::join(parts, ", "));
}

} // namespace ns3::wsn::doc
