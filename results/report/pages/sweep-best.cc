// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "datasets/table/row-writer.h"
#include "results/report/pages/parts.h"
#include "results/report/pages/sweep-means.h"

#include "ns3/wsn-statistics.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace ns3::wsn::doc
{
namespace
{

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

/// Whether two rows' true means may be the same. Seeds that all agree do not show how much others
/// might not, so their mean is taken to be as uncertain as the other.
bool
MayCoincide(const Sweep& sweep, const Outcome& outcome, std::size_t one, std::size_t other)
{
    // With fewer, chance alone puts all of one setting's runs above the other's too often.
    constexpr double LEAST_AGREEING_RUNS = 4;
    const ValueRange a = PlausibleMeans(sweep, outcome, one);
    const ValueRange b = PlausibleMeans(sweep, outcome, other);
    const auto [narrow, wide] = std::minmax({a.most - a.least, b.most - b.least});
    const std::vector<double>& runs = outcome.means.Get("runs").values;
    if (wide == 0)
    {
        return sweep.seeds > 1 && std::min(runs[one], runs[other]) < LEAST_AGREEING_RUNS;
    }
    const std::vector<double>& means = outcome.means.Get("mean").values;
    return (a.least <= b.most && a.most >= b.least) ||
           (narrow == 0 && std::isfinite(wide) && std::abs(means[one] - means[other]) <= wide);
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
        for (const std::size_t row : rows)
        {
            if (!Differ(means[row], means[best]))
            {
                tied.push_back(row);
                continue;
            }
            hasRival = hasRival || MayCoincide(sweep, outcome, best, row);
        }
    }

    std::size_t best;
    std::size_t worst;
    std::vector<std::size_t> tied; ///< the best, and its equals
    bool hasRival{false};          ///< a row with a worse mean may truly be the better
};

} // namespace

std::string
DescribeBest(const Sweep& sweep, const Outcome& outcome)
{
    constexpr std::size_t MOST_NAMED = 3;
    const Contest contest(sweep, outcome, NumbersBelow(outcome.means.Rows()));
    std::vector<std::string> names =
        Transformed(contest.tied, [&](std::size_t row) { return sweep.DescribeRow(outcome, row); });
    if (names.size() > MOST_NAMED)
    {
        names = {names[0], fmt::format("{} other settings", names.size() - 1)};
    }
    return fmt::format(" was best with {}: {}. It was worst with {}: {}.{}",
                       fmt::join(names, " and with "),
                       outcome.MeanOf(contest.best),
                       sweep.DescribeRow(outcome, contest.worst),
                       outcome.MeanOf(contest.worst),
                       contest.hasRival
                           ? " These runs do not tell the best from every other setting."
                       : sweep.seeds < 2 ? " With one seed, that may be chance."
                                         : "");
}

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
                    {{lead.HeadingText(), lead.style},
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
                          "its case, and no censored mean could pass it. A lone run, or a few "
                          "seeds that all agree, count as uncertain.");
    Tabular table = Tabulate({"best " + axis.name, title, caption, data}, headings);
    for (std::size_t i = 0; i < bests.size(); ++i)
    {
        table.rows[i][meanColumn] = lead.MeanOf(bests[i]);
    }
    return table;
}

} // namespace ns3::wsn::doc
