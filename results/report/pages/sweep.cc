// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "datasets/table/numbers.h"
#include "results/report/pages/parts.h"
#include "results/report/pages/sweep-means.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

namespace ns3::wsn::doc
{
namespace
{

constexpr std::size_t MOST_NAMES = 30;
constexpr std::size_t MOST_KEY_FIGURES = 3;

/// The range of an outcome that some runs lack would be biased. A detector's headline is not: it is
/// undefined by the nature of a run, whatever the detector does. No other constant leads.
bool
MayLead(const Sweep& sweep, const Outcome& outcome)
{
    return outcome.leads || (outcome.complete && (outcome.varies || sweep.settings == 1));
}

/// The campaign's headline; else the first outcome that varies, and is not biased; else null.
const Outcome*
FindLead(const Sweep& sweep, const std::string& headline)
{
    const auto lead =
        std::find_if(sweep.outcomes.begin(), sweep.outcomes.end(), [&](const Outcome& one) {
            return one.figure == headline || MayLead(sweep, one);
        });
    return lead == sweep.outcomes.end() ? nullptr : &*lead;
}

std::string
Answer(const Sweep& sweep, const Outcome* lead)
{
    if (lead == nullptr)
    {
        return "No outcome that every run has differs between them.";
    }
    const std::string subject =
        lead->HeadingText() + (!lead->complete ? ", as a mean over the runs in which it is defined,"
                               : sweep.seeds > 1 ? ", as a mean over the seeds,"
                                                 : "");
    if (!lead->varies)
    {
        return fmt::format("{} was {}.", subject, lead->MeanOf(lead->least));
    }
    return subject + DescribeBest(sweep, *lead);
}

std::vector<KeyFigure>
KeyFigures(const Sweep& sweep)
{
    std::vector<KeyFigure> figures;
    for (const Outcome& one : sweep.outcomes)
    {
        if (figures.size() < MOST_KEY_FIGURES && MayLead(sweep, one))
        {
            figures.push_back(
                {one.MeanOf(one.least) + (one.varies ? " to " + one.MeanOf(one.most) : ""),
                 one.HeadingText()});
        }
    }
    figures.push_back({Show(sweep.runs, Style::Count), "Runs"});
    return figures;
}

Figure
Against(const Sweep& sweep, const Column& axis, const Outcome& outcome)
{
    const bool named = axis.IsCategory();
    Column series{"series", Column::Type::Category};
    Column values{"value", axis.type};
    std::vector<std::size_t> shown;
    for (std::size_t row = 0; row < outcome.means.Rows(); ++row)
    {
        const std::size_t setting = outcome.Setting(row);
        series.values.push_back(series.Intern(sweep.DescribeRow(outcome, row, &axis)));
        values.values.push_back(named ? values.Intern(Show(axis, setting))
                                      : axis.values.at(setting));
        if (series.values[row] < MOST_SERIES && (!named || values.values[row] < MOST_NAMES))
        {
            shown.push_back(row);
        }
    }
    std::stable_sort(shown.begin(), shown.end(), [&](std::size_t a, std::size_t b) {
        return std::pair(series.values[a], values.values[a]) <
               std::pair(series.values[b], values.values[b]);
    });
    values.categories.resize(std::min(values.categories.size(), MOST_NAMES));
    // The two new columns take the places of those that they describe.
    Table data = outcome.means;
    data.Get("setting") = series;
    data.Get("model") = values;
    const std::string caption = fmt::format(
        "{}{}{}",
        outcome.complete ? "" : SOME_RUNS_LACK,
        IsAllMissing(data.Get("censored").values)
            ? ""
            : "Some runs ended first and are censored, so some means are lower "
              "bounds; the table says which. ",
        shown.size() < data.Rows() ? "Thinned to the first settings; the table has all." : "");
    const std::string name = fmt::format("{} {} by {}", outcome.figure, outcome.label, axis.name);
    const Exhibit exhibit{name, outcome.title, caption, data.Select(shown)};
    const Figure::Axis mean{"mean", outcome.TitleAndUnit()};
    return named ? Figure{exhibit, Figure::Kind::Dots, mean, {"value"}, "series"}
                 : Figure{exhibit, Figure::Kind::Lines, {"value", axis.name}, mean, "series"};
}

/// Lines that would lie flat beside a far higher one get a figure of their own.
std::vector<Figure>
PartBySize(const Figure& figure, bool mayPart)
{
    constexpr double MOST_RATIO = 10;
    const std::vector<double>& series = figure.data.Get("series").values;
    const std::vector<double>& means = figure.data.Get("mean").values;
    std::map<double, double> peaks;
    for (std::size_t row = 0; row < series.size(); ++row)
    {
        peaks[series[row]] = std::max(peaks[series[row]], mayPart ? means[row] : 0);
    }
    std::vector<Figure> panels;
    while (!peaks.empty())
    {
        const auto isLower = [](const auto& a, const auto& b) { return a.second < b.second; };
        const double highest = std::max_element(peaks.begin(), peaks.end(), isLower)->second;
        const std::vector<std::size_t> rows = RowsWhere(series.size(), [&](std::size_t row) {
            const auto own = peaks.find(series[row]);
            return own != peaks.end() && (own->second == 0 || own->second * MOST_RATIO >= highest);
        });
        Figure& panel = panels.emplace_back(figure);
        panel.data = figure.data.Select(rows);
        panel.title += panels.size() > 1 ? ", for the lower lines" : "";
        for (const std::size_t row : rows)
        {
            peaks.erase(series[row]);
        }
    }
    return panels;
}

Section
AxisSection(const Sweep& sweep, const Column& axis, const Outcome* lead)
{
    std::vector<std::string> others = sweep.axes.ColumnNames();
    others.erase(std::find(others.begin(), others.end(), axis.name));
    Section section{"Against " + axis.name};
    section.Say(fmt::format(
        "{}{} An outcome that is the same wherever it is defined is in the table alone.",
        sweep.seeds > 1 ? "Means over the seeds, with 95% intervals."
                        : "One seed to a setting, so there are no intervals.",
        others.empty() ? "" : fmt::format(" The key gives {}.", fmt::join(others, ", then "))));
    if (lead != nullptr && lead->varies && !others.empty())
    {
        section.Add(BestOfEachCase(sweep, axis, *lead));
    }
    for (const Outcome& outcome : sweep.outcomes)
    {
        if (outcome.varies)
        {
            for (Figure& panel : PartBySize(Against(sweep, axis, outcome),
                                            outcome.style == Style::Measure && !axis.IsCategory()))
            {
                section.Add(std::move(panel));
            }
        }
    }
    return section;
}

Tabular
AllMeans(const Sweep& sweep)
{
    Exhibit all{
        "means",
        "Every mean",
        "Over the runs in which the outcome is defined, with its 95% interval. A censored "
        "run ended before the event and counts with the time that it waited, so the true mean "
        "is at least this one."};
    std::vector<std::size_t> settings;
    for (const Outcome& outcome : sweep.outcomes)
    {
        Column titles{"outcome", Column::Type::Category, Role::Key};
        for (std::size_t row = 0; row < outcome.means.Rows(); ++row)
        {
            titles.values.push_back(titles.Intern(outcome.TitleAndUnit()));
            settings.push_back(outcome.Setting(row));
        }
        Table rows = outcome.means;
        rows.Get("setting") = titles;
        rows.Get("model").type = Column::Type::Category; // also where none is named
        all.data.Append(rows);
    }
    const std::vector<Column> axes = sweep.axes.Select(settings).columns;
    all.data.columns.insert(all.data.columns.begin() + 1, axes.begin(), axes.end());
    std::vector<Heading> headings{{"Outcome"}};
    for (const Column& axis : axes)
    {
        headings.push_back({axis.name});
    }
    headings.insert(headings.end(),
                    {{"Model"},
                     {"Runs", Style::Count},
                     {"Mean", Style::Measure},
                     {"From", Style::Measure},
                     {"To", Style::Measure},
                     {"Censored runs", Style::Count}});
    return Tabulate(std::move(all), headings);
}

} // namespace

Document
ComposeSweep(const StoredResults& results, Detail detail)
{
    const Sweep sweep(results);
    const Outcome* lead = FindLead(sweep, results.InfoOrEmpty("headline"));
    Document document{"A sweep of " + results.Info("name"), Answer(sweep, lead), KeyFigures(sweep)};
    const auto isHeadline = [&](const Outcome& one) {
        return one.figure == results.InfoOrEmpty("headline");
    };
    if (!results.InfoOrEmpty("headline").empty() &&
        std::none_of(sweep.outcomes.begin(), sweep.outcomes.end(), isHeadline))
    {
        document.answer = fmt::format("No run has the campaign's headline, {}. {}",
                                      results.Info("headline"),
                                      document.answer);
    }
    if (!sweep.views.empty())
    {
        document.answer +=
            fmt::format(" Detectors are scored on {} counters.", fmt::join(sweep.views, " and "));
    }
    if (detail == Detail::Brief)
    {
        document.Add(SweepSummarySection(results, sweep));
        return document;
    }
    document.Add(LifetimeSection(results, sweep));
    document.Add(SweepSummarySection(results, sweep));
    document.Add(ThresholdSection(results, sweep));
    for (const Column& axis : sweep.axes.columns)
    {
        document.Add(AxisSection(sweep, axis, lead));
    }
    document.Add({"Means", {AllMeans(sweep)}});
    return document;
}

} // namespace ns3::wsn::doc
