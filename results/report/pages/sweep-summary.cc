// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "results/report/pages/parts.h"
#include "results/report/pages/sweep-means.h"
#include "results/run-figures.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace ns3::wsn::doc
{
namespace
{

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
        else if (figure != nullptr && figure->prominence == RunFigure::Prominence::Main &&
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
