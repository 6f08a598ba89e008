// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages/run.h"
#include "results/report/pages/scores.h"
#include "results/report/pages/sweep.h"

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

std::vector<Outcome>
OutcomesOf(const StoredResults& results)
{
    std::vector<Outcome> outcomes;
    const auto addFigures = [&](Prominence prominence) {
        for (const RunFigure& figure : RunFiguresByTopic(prominence))
        {
            if (figure.prominence == prominence)
            {
                outcomes.push_back({figure.name,
                                    figure.title,
                                    figure.unit,
                                    figure.quantity == RunFigure::Quantity::Share
                                        ? Style::Percent
                                        : Style::Measure});
            }
        }
    };
    addFigures(Prominence::Main);
    std::set<std::string> headlines;
    const Table scores = results.Query("SELECT * FROM run_scores WHERE subset = ?", {ALL_ROWS});
    for (std::size_t row = 0; row < scores.Rows(); ++row)
    {
        headlines.insert(StoredHeadline(ResultRow(scores.Select({row}))).name);
    }
    for (const auto& [name, title, unit, style] : SCORE_TITLES)
    {
        outcomes.push_back({name, title, unit, style, "", headlines.count(name) > 0});
    }
    addFigures(Prominence::Plotted);
    std::stable_partition(outcomes.begin(), outcomes.end(), [](const Outcome& outcome) {
        return outcome.leads;
    });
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
        return fmt::format("{:.0f}", value);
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
DescribeMean(const Means& means, std::size_t row, std::size_t seeds)
{
    const auto number = [&](const char* column) { return means.rows.Get(column).values[row]; };
    const auto show = [&](const char* column) { return ShowMean(number(column), means.of.figure); };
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
           const std::vector<const Means*>& shown,
           std::size_t seeds)
{
    if (shown.empty())
    {
        return {};
    }
    std::vector<Heading> headings;
    headings.reserve(settings.columns.size());
    for (const Column& axis : settings.columns)
    {
        headings.push_back({axis.name});
    }
    Tabular table = Tabulate({"", title, "", settings}, headings);
    for (const Means* means : shown)
    {
        const Column& models = means->rows.Get("model");
        const std::size_t first = table.headings.size();
        for (const std::string& model : models.categories)
        {
            table.headings.push_back(model + " " + means->of.figure);
        }
        if (models.categories.empty())
        {
            table.headings.push_back(means->of.figure);
        }
        for (Tabular::Row& row : table.rows)
        {
            row.resize(table.headings.size(), MISSING_VALUE);
        }
        for (std::size_t row = 0; row < means->rows.Rows(); ++row)
        {
            const double model = std::isnan(models.values[row]) ? 0 : models.values[row];
            table.rows[means->Setting(row)][first + static_cast<std::size_t>(model)] =
                DescribeMean(*means, row, seeds);
        }
    }
    table.isText.resize(table.headings.size());
    return table;
}

} // namespace

std::size_t
Means::Setting(std::size_t row) const
{
    return static_cast<std::size_t>(rows.Get("setting").values[row]);
}

std::string
Means::Mean(std::size_t row) const
{
    return (rows.Get("censored").values[row] > 0 ? "at least " : "") +
           Show(rows.Get("mean"), row, of.style);
}

bool
Means::IsCensored() const
{
    const std::vector<double>& runs = rows.Get("censored").values;
    return std::any_of(runs.begin(), runs.end(), [](double count) { return count > 0; });
}

std::pair<std::size_t, std::size_t>
Means::Extremes() const
{
    const std::vector<double>& means = rows.Get("mean").values;
    const auto [least, most] = std::minmax_element(means.begin(), means.end());
    return {least - means.begin(), most - means.begin()};
}

bool
Means::Varies() const
{
    const auto [least, most] = Extremes();
    return Differ(rows.Get("mean").values[least], rows.Get("mean").values[most]);
}

bool
Means::IsComplete(std::size_t settings, std::size_t seeds) const
{
    const std::vector<double>& own = rows.Get("setting").values;
    const std::vector<double>& runs = rows.Get("runs").values;
    return std::set(own.begin(), own.end()).size() == settings &&
           *std::min_element(runs.begin(), runs.end()) >= seeds;
}

bool
Means::HasSeveralModels() const
{
    return rows.Get("model").categories.size() > 1;
}

std::vector<Means>
ReadMeans(const StoredResults& results)
{
    std::vector<Means> all;
    for (const Outcome& outcome : OutcomesOf(results))
    {
        Table rows = results.Query("SELECT setting, model, runs, mean, low, high, nullif(censored, "
                                   "0) AS censored FROM means WHERE figure = ?1 AND ifnull(class, "
                                   "'') = ?2 AND ifnull(subset, ?3) = ?3 ORDER BY rowid",
                                   {outcome.figure, outcome.label, ALL_ROWS});
        if (rows.Rows() > 0)
        {
            all.push_back({outcome, std::move(rows)});
        }
    }
    if (all.empty())
    {
        results.Refuse("table 'means' has no outcome");
    }
    return all;
}

Section
SweepSummarySection(const StoredResults& results, const std::vector<Means>& all, std::size_t seeds)
{
    const ResultRow totals(results.Query("SELECT count(*) AS runs, total(records) AS records, "
                                         "total(frames_sent) AS frames FROM runs"));
    Section section{"Summary"};
    section.Say(fmt::format("{} runs, {} to a setting: {} records, {} frames sent",
                            totals.Show("runs", Style::Count),
                            seeds,
                            totals.Show("records", Style::Count),
                            totals.Show("frames", Style::Count)));
    section.Add(LabelsTable(results));
    const std::vector<std::string> views =
        results.Texts("SELECT DISTINCT view FROM run_views ORDER BY 1");
    section.Say(fmt::format(
        "{}{}",
        seeds > 1 ? "Means, with 95% confidence intervals" : "Figures",
        views.empty() ? ""
                      : fmt::format("; scores are in the {} view", fmt::join(views, " and "))));

    std::vector<const Means*> scores;
    std::vector<const Means*> deaths;
    std::vector<const Means*> traffic;
    for (const Means& means : all)
    {
        const RunFigure* figure = FindRunFigure(means.of.figure);
        if (means.of.leads)
        {
            scores.push_back(&means);
        }
        else if (figure != nullptr && figure->prominence == Prominence::Main)
        {
            (figure->topic == RunFigure::Topic::Lifetime ? deaths : traffic).push_back(&means);
        }
    }
    std::stable_partition(traffic.begin(), traffic.end(), [](const Means* means) {
        return FindRunFigure(means->of.figure)->topic != RunFigure::Topic::Energy;
    });
    const Table settings = results.Query("SELECT * FROM settings ORDER BY setting");
    section.Add(MeansTable("Detection", settings, scores, seeds));
    section.Add(MeansTable("Lifetime", settings, deaths, seeds));
    section.Add(MeansTable("Traffic and energy", settings, traffic, seeds));
    return section;
}

} // namespace ns3::wsn::doc
