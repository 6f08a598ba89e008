// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "results/report/pages/parts.h"
#include "results/run-figures.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace ns3::wsn::doc
{
namespace
{

using Prominence = RunFigure::Prominence;

/// The figures of which less is better.
constexpr std::array COSTS{"defence_energy_share",
                           "delay_s",
                           "energy_spent_j",
                           "false_positive_rate",
                           "honest_head_false_alarm_rate",
                           "honest_nodes_isolated",
                           "rounds_to_detection"};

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
                outcomes.push_back({figure.name, figure.title, figure.unit, style});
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
    for (const auto& [name, title, unit, style] : SCORE_TITLES)
    {
        outcomes.push_back({name, title, unit, style, "", headlines.count(name) > 0});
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
    for (Outcome& outcome : outcomes)
    {
        outcome.lessIsBetter = IsAmong(outcome.figure, COSTS);
    }
    for (const std::string& label :
         results.Texts("SELECT DISTINCT class FROM means WHERE class != ?", {NORMAL_LABEL}))
    {
        outcomes.push_back({"recall", "Recall of " + label, "fraction", Style::Score, label});
    }
    return outcomes;
}

/// A mean is shown with more digits than one run's value needs.
std::string
ShowMean(double value, const std::string& name)
{
    const RunFigure* figure = FindRunFigure(name);
    if (figure == nullptr)
    {
        return Show(value, Style::Score);
    }
    switch (figure->quantity)
    {
    case RunFigure::Quantity::Count:
        return value < 10 ? fmt::format("{:.2g}", value) : fmt::format("{:.0f}", value);
    case RunFigure::Quantity::Round:
        return fmt::format("{:.1f}", value);
    case RunFigure::Quantity::Share:
        return fmt::format("{:.3f}", value);
    default:
        return value < 1 ? Show(value, Style::Measure) : fmt::format("{:.3f}", value);
    }
}

/// Such as "27.0 (17.0 to 43.2)".
std::string
DescribeMean(const Outcome& outcome, std::size_t row, double seeds)
{
    const auto number = [&](const char* column) { return outcome.means.Get(column).values[row]; };
    const auto show = [&](const char* column) { return ShowMean(number(column), outcome.figure); };
    if (number("censored") > 0)
    {
        return fmt::format("at least {} ({} of {} censored)",
                           show("mean"),
                           number("censored"),
                           number("runs"));
    }
    return show("mean") +
           (std::isnan(number("low")) ? ""
                                      : fmt::format(" ({} to {})", show("low"), show("high"))) +
           (number("runs") < seeds ? fmt::format(" in {} of {}", number("runs"), seeds) : "");
}

/// A row for each setting, and a column for each of these outcomes and its models.
Tabular
MeansTable(const char* title,
           const Table& settings,
           const std::vector<const Outcome*>& shown,
           const std::vector<double>& runsOf)
{
    if (shown.empty())
    {
        return {};
    }
    const auto headingOf = [](const Column& axis) { return Heading{axis.name}; };
    Tabular table = Tabulate({"", title, "", settings}, Transformed(settings.columns, headingOf));
    for (const Outcome* outcome : shown)
    {
        const Column& models = outcome->means.Get("model");
        const auto headingOfRow = [&](std::size_t row) {
            return (models.IsCategory() ? Show(models, row) + " " : "") + outcome->figure;
        };
        for (const auto& [heading, rows] : GroupRows(outcome->means.Rows(), headingOfRow))
        {
            table.headings.push_back(heading);
            table.isText.push_back(false);
            for (Tabular::Row& row : table.rows)
            {
                row.emplace_back(MISSING_VALUE);
            }
            for (const std::size_t row : rows)
            {
                table.rows[outcome->Setting(row)].back() =
                    DescribeMean(*outcome, row, runsOf[outcome->Setting(row)]);
            }
        }
    }
    return table;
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

Section
SweepSummarySection(const StoredResults& results, const Sweep& sweep)
{
    Section section{"Summary"};
    section.Say(
        fmt::format("{} runs, {}{} to a setting: {} records, {} frames sent",
                    Show(sweep.runs, Style::Count),
                    sweep.runs < sweep.seeds * sweep.settings ? "up to " : "",
                    sweep.seeds,
                    Show(results.Count("SELECT total(records) FROM runs"), Style::Count),
                    Show(results.Count("SELECT total(frames_sent) FROM runs"), Style::Count)));
    section.Add(LabelsTable(results));
    const std::string views =
        fmt::format("; scores are in the {} view", fmt::join(sweep.views, " and "));
    section.Say((sweep.seeds > 1 ? "Means, with 95% confidence intervals" : "Figures") +
                (sweep.views.empty() ? "" : views));

    std::vector<const Outcome*> scores;
    std::vector<const Outcome*> defence;
    const bool anyListed =
        results.Count(
            "SELECT count(*) FROM runs WHERE attackers_isolated + honest_nodes_isolated > 0") > 0;
    std::vector<const Outcome*> deaths;
    std::vector<const Outcome*> traffic;
    for (const Outcome& outcome : sweep.outcomes)
    {
        const RunFigure* figure = FindRunFigure(outcome.figure);
        if (outcome.leads)
        {
            scores.push_back(&outcome);
        }
        else if (outcome.figure == "attackers_isolated" ||
                 outcome.figure == "honest_nodes_isolated")
        {
            defence.insert(defence.end(), anyListed ? 1 : 0, &outcome);
        }
        else if (figure != nullptr && figure->prominence == Prominence::Main &&
                 (outcome.varies || sweep.settings == 1))
        {
            (figure->topic == RunFigure::Topic::Lifetime ? deaths : traffic).push_back(&outcome);
        }
    }
    std::stable_partition(traffic.begin(), traffic.end(), [](const Outcome* outcome) {
        return FindRunFigure(outcome->figure)->topic != RunFigure::Topic::Energy;
    });
    const Table settings = results.Query("SELECT * FROM settings ORDER BY setting");
    section.Add(MeansTable("Detection", settings, scores, sweep.runsOf));
    section.Add(MeansTable("Defence", settings, defence, sweep.runsOf));
    section.Add(MeansTable("Lifetime", settings, deaths, sweep.runsOf));
    section.Add(MeansTable("Traffic and energy", settings, traffic, sweep.runsOf));
    return section;
}

} // namespace ns3::wsn::doc
