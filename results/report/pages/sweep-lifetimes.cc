// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages/parts.h"
#include "results/report/pages/sweep-means.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ns3::wsn::doc
{
namespace
{

constexpr std::size_t MOST_FIGURES = 12;
constexpr std::size_t MOST_POINTS = 200; ///< of a line, besides its first

/// The axis whose values are the lines of a figure: the protocol, or else the longest.
const Column*
LinesAxis(const Table& axes)
{
    const auto rank = [](const Column& axis) {
        return std::pair(axis.name == "protocol.name", CountValues(axis));
    };
    const auto best =
        std::max_element(axes.columns.begin(),
                         axes.columns.end(),
                         [&](const Column& a, const Column& b) { return rank(a) < rank(b); });
    return best == axes.columns.end() ? nullptr : &*best;
}

/// The settings of each figure, as far as the page has room. They agree on the other axes, whose
/// values name them.
std::vector<RowGroup>
Panels(const Sweep& sweep, const Column* lines)
{
    std::vector<RowGroup> panels = GroupRows(sweep.settings, [&](std::size_t setting) {
        return fmt::to_string(fmt::join(sweep.Describe(setting, lines, true), ", "));
    });
    panels.resize(std::min(panels.size(), MOST_FIGURES));
    for (RowGroup& panel : panels)
    {
        panel.rows.resize(std::min(panel.rows.size(), MOST_SERIES));
    }
    return panels;
}

Figure
Living(const StoredResults& results, const RowGroup& panel, const Column* lines)
{
    // A mean only falls, so it takes its last value in the round of its last death.
    const std::size_t lastDeath = results.Count(
        fmt::format("SELECT max(round) FROM (SELECT min(round) AS round FROM alive_means WHERE "
                    "setting IN ({}) GROUP BY setting, mean)",
                    fmt::join(panel.rows, ", ")));
    // Survivors' level lines would squeeze the deaths into a corner.
    const std::size_t edge = lastDeath > 0 ? lastDeath + lastDeath / 10 + 1 : SIZE_MAX;
    Table data;
    std::size_t longest = 0;
    for (const std::size_t setting : panel.rows)
    {
        const std::string rows = fmt::format("FROM alive_means WHERE setting = {}", setting);
        const std::size_t rounds = results.Count("SELECT max(round) " + rows);
        const std::size_t last = std::min(rounds, edge);
        longest = std::max(longest, rounds);
        data.Append(results.Query(
            fmt::format("SELECT ? AS series, round, mean, low, high {0} AND round <= {1} AND "
                        "(round % {2} = 0 OR round = {1}) ORDER BY round",
                        rows,
                        last,
                        StrideFor(last, MOST_POINTS)),
            {lines == nullptr ? "alive" : Show(*lines, setting)}));
    }
    std::string caption = "As each round ends.";
    if (std::min(longest, edge) > MOST_POINTS)
    {
        caption += fmt::format(" Thinned to at most {} rounds of each line.", MOST_POINTS);
    }
    if (longest > edge)
    {
        caption += fmt::format(" The lines are level after round {}; the longest goes on to {}.",
                               Show(lastDeath, Style::Count),
                               Show(longest, Style::Count));
    }
    const std::string title =
        panel.name.empty() ? "Living sensors" : "Living sensors, with " + panel.name;
    const Exhibit exhibit{"living sensors " + panel.name, title, caption, std::move(data)};
    return {exhibit, Figure::Kind::Bands, {"round", "Round"}, {"mean", "Sensors", {0}}, "series"};
}

} // namespace

Section
LifetimeSection(const StoredResults& results, const Sweep& sweep)
{
    Section section{"Lifetime"};
    if (!results.Has("alive_means") ||
        results.Count("SELECT count(*) FROM runs WHERE alive < nodes") == 0)
    {
        return section;
    }
    results.RequireKnown("settings", "setting", "alive_means");
    const Column* lines = LinesAxis(sweep.axes);
    const std::vector<RowGroup> panels = Panels(sweep, lines);
    std::size_t shown = 0;
    for (const RowGroup& panel : panels)
    {
        shown += panel.rows.size();
    }
    section.Say(
        fmt::format("{}{}{}{}",
                    sweep.runs > sweep.settings
                        ? "Means over the seeds, with 95% intervals as bands. A network that has "
                          "died counts as 0 from then on."
                        : "One seed to a setting, so there are no bands.",
                    results.Count("SELECT count(*) FROM runs WHERE alive > 0") > 0
                        ? " A line ends as soon as one of its runs was stopped with sensors alive."
                        : "",
                    lines == nullptr ? "" : " The key gives " + lines->name + ".",
                    shown < sweep.settings
                        ? fmt::format(" Thinned to {} settings; results.sqlite has all.", shown)
                        : ""));
    for (const RowGroup& panel : panels)
    {
        section.Add(Living(results, panel, lines));
    }
    return section;
}

} // namespace ns3::wsn::doc
