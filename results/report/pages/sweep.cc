// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "datasets/table/numbers.h"
#include "datasets/table/row-writer.h"
#include "results/report/pages/parts.h"

#include "ns3/wsn-statistics.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace ns3::wsn::doc
{
namespace
{

constexpr std::size_t MOST_NAMES = 30;
constexpr std::size_t MOST_KEY_FIGURES = 3;
constexpr const char* SOME_RUNS_LACK = "Some runs lack this outcome, and are left out. ";

std::string
TitleAndUnit(const Outcome& outcome)
{
    return fmt::format("{} ({})", outcome.title, outcome.unit);
}

/// Scores and shares need no unit.
std::string
HeadingText(const Outcome& outcome)
{
    return outcome.style == Style::Measure ? TitleAndUnit(outcome) : outcome.title;
}

/// With "at least" if it is censored.
std::string
MeanOf(const Outcome& outcome, std::size_t row)
{
    return (outcome.means.Get("censored").values[row] > 0 ? "at least " : "") +
           Show(outcome.means.Get("mean"), row, outcome.style);
}

/// The range of an outcome that some runs lack would be biased. A detector's headline is not: it is
/// undefined by the nature of a run, whatever the detector does. No other constant leads.
bool
MayLead(const Sweep& sweep, const Outcome& outcome)
{
    return outcome.leads || (outcome.complete && (outcome.varies || sweep.settings == 1));
}

/// What sets a row apart. Beside an axis that shows one setting, the others need no names.
std::string
DescribeRow(const Sweep& sweep,
            const Outcome& outcome,
            std::size_t row,
            const Column* beside = nullptr)
{
    std::vector<std::string> parts =
        sweep.Describe(outcome.Setting(row), beside, beside == nullptr);
    if (const Column& models = outcome.means.Get("model"); models.categories.size() > 1)
    {
        parts.push_back(Show(models, row));
    }
    return fmt::to_string(fmt::join(parts, ", "));
}

/// Where a row's true mean may lie. A censored mean has no upper bound, and that of a lone run
/// among several seeds has none at all.
ValueRange
PlausibleMeans(const Sweep& sweep, const Outcome& outcome, std::size_t row)
{
    const auto value = [&](const char* column) { return outcome.means.Get(column).values[row]; };
    if (sweep.seeds > 1 && value("runs") < 2)
    {
        return {-HUGE_VAL, HUGE_VAL};
    }
    return {std::fmin(value("low"), value("mean")),
            value("censored") > 0 ? HUGE_VAL : std::fmax(value("high"), value("mean"))};
}

/// For two means that lie `gap` apart. Seeds that all agree do not show how much others might not,
/// so their mean is taken to be as uncertain as the other.
bool
MayCoincide(const ValueRange& a, const ValueRange& b, double gap)
{
    const auto [narrow, wide] = std::minmax({a.most - a.least, b.most - b.least});
    return (a.least <= b.most && a.most >= b.least) ||
           (narrow == 0 && std::isfinite(wide) && gap <= wide);
}

/// Some rows of an outcome's means, set against each other.
struct Contest
{
    Contest(const Sweep& sweep, const Outcome& outcome, const std::vector<std::size_t>& rows)
    {
        const std::vector<double>& means = outcome.means.Get("mean").values;
        const auto [least, most] =
            std::minmax_element(rows.begin(), rows.end(), [&](auto a, auto b) {
                return means[a] < means[b];
            });
        best = outcome.lessIsBetter ? *least : *most;
        worst = outcome.lessIsBetter ? *most : *least;
        const ValueRange lead = PlausibleMeans(sweep, outcome, best);
        for (const std::size_t row : rows)
        {
            if (!Differ(means[row], means[best]))
            {
                tied.push_back(row);
                continue;
            }
            hasRival = hasRival || MayCoincide(lead,
                                               PlausibleMeans(sweep, outcome, row),
                                               std::abs(means[row] - means[best]));
        }
    }

    std::size_t best;
    std::size_t worst;
    std::vector<std::size_t> tied; ///< the best, and its equals
    bool hasRival{false};          ///< a row with a worse mean may truly be the better
};

/// The rest of a sentence about an outcome that varies.
std::string
DescribeBest(const Sweep& sweep, const Outcome& outcome)
{
    constexpr std::size_t MOST_NAMED = 3;
    const Contest contest(sweep, outcome, RowsWhere(outcome.means.Rows(), [](std::size_t) {
                              return true;
                          }));
    std::vector<std::string> names = Transformed(contest.tied, [&](std::size_t row) {
        return DescribeRow(sweep, outcome, row);
    });
    if (names.size() > MOST_NAMED)
    {
        names = {names[0], fmt::format("{} other settings", names.size() - 1)};
    }
    return fmt::format(" was best with {}: {}. It was worst with {}: {}.{}",
                       fmt::join(names, " and with "),
                       MeanOf(outcome, contest.best),
                       DescribeRow(sweep, outcome, contest.worst),
                       MeanOf(outcome, contest.worst),
                       contest.hasRival
                           ? " These runs do not tell the best from every other setting."
                       : sweep.seeds < 2 ? " With one seed, that may be chance."
                                         : "");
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
        HeadingText(*lead) + (!lead->complete ? ", as a mean over the runs in which it is defined,"
                              : sweep.seeds > 1 ? ", as a mean over the seeds,"
                                                : "");
    if (!lead->varies)
    {
        return fmt::format("{} was {}.", subject, MeanOf(*lead, lead->least));
    }
    return subject + DescribeBest(sweep, *lead);
}

/// The best value of one axis, for each setting of the others in which it has several.
Tabular
BestOfEachCase(const Sweep& sweep, const Column& axis, const Outcome& lead)
{
    // A model that changes with the settings is no case of its own.
    const bool modelsShareRuns = CountValues(lead.means.Get("setting")) < lead.means.Rows();
    const auto caseOf = [&](std::size_t row) {
        return fmt::format("{} {}",
                           fmt::join(sweep.Describe(lead.Setting(row), &axis, true), ", "),
                           modelsShareRuns ? Show(lead.means.Get("model"), row) : "");
    };
    std::vector<std::size_t> bests;
    RowWriter leads;
    for (const RowGroup& group : GroupRows(lead.means.Rows(), caseOf))
    {
        const Contest contest(sweep, lead, group.rows);
        for (const std::size_t row :
             group.rows.size() > 1 ? contest.tied : std::vector<std::size_t>())
        {
            bests.push_back(row);
            leads.Text("clear",
                       sweep.seeds < 2                               ? ""
                       : contest.hasRival || contest.tied.size() > 1 ? "no"
                                                                     : "yes");
        }
    }
    if (bests.empty())
    {
        return {};
    }
    Table data = sweep.axes.Select(Transformed(bests, [&](auto row) { return lead.Setting(row); }));
    const std::size_t meanColumn = data.columns.size();
    std::stable_partition(data.columns.begin(), data.columns.end(), [&](const Column& column) {
        return column.name != axis.name;
    });
    std::vector<Heading> headings =
        Transformed(data.columns, [](const Column& column) { return Heading{column.name}; });
    const Table means = lead.means.Select(bests);
    data.columns.insert(
        data.columns.end(),
        {means.Get("mean"), means.Get("model"), means.Get("censored"), leads.Rows().Get("clear")});
    headings.insert(headings.end(),
                    {{HeadingText(lead), lead.style},
                     {"Model"},
                     {"Censored runs", Style::Count},
                     {"Clear lead"}});
    const std::string title = fmt::format("{}: the {} with the {} mean in each case",
                                          lead.title,
                                          axis.name,
                                          lead.lessIsBetter ? "lowest" : "highest");
    const std::string caption = fmt::format(
        "{}Values that tie each have a row.{}",
        lead.complete ? "" : SOME_RUNS_LACK,
        sweep.seeds < 2 ? ""
                        : " A lead is clear if the 95% intervals tell it from every other value of "
                          "its case, and no censored mean could pass it.");
    Tabular table = Tabulate({"best " + axis.name, title, caption, data}, headings);
    for (std::size_t i = 0; i < bests.size(); ++i)
    {
        table.rows[i][meanColumn] = MeanOf(lead, bests[i]);
    }
    return table;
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
                {MeanOf(one, one.least) + (one.varies ? " to " + MeanOf(one, one.most) : ""),
                 HeadingText(one)});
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
        series.values.push_back(series.Intern(DescribeRow(sweep, outcome, row, &axis)));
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
    const Figure::Axis mean{"mean", TitleAndUnit(outcome)};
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
            titles.values.push_back(titles.Intern(TitleAndUnit(outcome)));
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
