// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/sqlite-table.h"
#include "datasets/table/names.h"
#include "results/report/pages/run.h"

#include <fmt/format.h>

#include <map>

namespace ns3::wsn::doc
{
namespace
{

constexpr std::size_t MOST_PLOTTED_ROUNDS = 500;

/// Figures against the round, from a table like `rounds`.
class Timeline
{
  public:
    /// Each with the name of its line.
    using Columns = std::vector<std::pair<std::string, std::string>>;

    /// `series` is a column of the table, or empty.
    Timeline(const StoredResults& results, std::string table, std::string series = "")
        : m_results(results),
          m_table(std::move(table)),
          m_series(std::move(series)),
          m_stride(
              StrideFor(results.Count("SELECT max(round) FROM " + m_table), MOST_PLOTTED_ROUNDS))
    {
    }

    Figure Of(const std::string& column,
              const char* title,
              const char* label,
              const char* caption) const
    {
        return Lines(fmt::format("{}{}", column, m_series.empty() ? "" : " by " + m_series),
                     title,
                     caption,
                     Rounds(m_series.empty() ? column : m_series + ", " + column),
                     {column, label, {0}},
                     m_series);
    }

    /// A line for each of several columns that count the same thing.
    Figure OfCounts(const char* name,
                    const char* title,
                    const char* caption,
                    const Columns& columns,
                    const Figure::Axis& y = {"readings", "Readings a round", {0}}) const
    {
        Table data;
        for (const auto& [fate, column] : columns)
        {
            data.Append(Rounds(fmt::format("? AS fate, {} AS {}", column, y.column), {fate}));
        }
        return Lines(name, title, caption, data, y, "fate");
    }

  private:
    /// Each series keeps its last round, however they are thinned.
    Table Rounds(const std::string& columns, const StoredResults::Values& values = {}) const
    {
        return m_results.Query(
            fmt::format("SELECT round, {0} FROM {1} WHERE round % {2} = 0 OR rowid IN (SELECT "
                        "max(rowid) FROM {1} {3}) ORDER BY rowid",
                        columns,
                        m_table,
                        m_stride,
                        m_series.empty() ? "" : "GROUP BY " + m_series),
            values);
    }

    Figure Lines(const std::string& name,
                 const char* title,
                 const char* caption,
                 Table data,
                 Figure::Axis y,
                 const std::string& series) const
    {
        const std::string thinned =
            m_stride > 1 ? fmt::format(" Thinned to one round in {}.", m_stride) : "";
        return {{name, title, caption + thinned, std::move(data)},
                Figure::Kind::Lines,
                {"round", "Round"},
                std::move(y),
                series};
    }

    const StoredResults& m_results;
    std::string m_table;
    std::string m_series;
    std::size_t m_stride;
};

/// Those that cost any readings, the worst first.
Timeline::Columns
CausesOfLoss(const StoredResults& results)
{
    const Table columns =
        results.Query("SELECT name, replace(substr(name, 6), '_', ' ') AS cause FROM "
                      "pragma_table_info('rounds') WHERE name GLOB 'lost_*'");
    if (columns.Rows() == 0)
    {
        results.Refuse("table 'rounds' has no column of lost readings");
    }
    std::multimap<std::size_t, Timeline::Columns::value_type, std::greater<>> byLoss;
    for (std::size_t row = 0; row < columns.Rows(); ++row)
    {
        const std::string column = QuoteName(Show(columns.Get("name"), row));
        byLoss.emplace(results.Count(fmt::format("SELECT sum({}) FROM rounds", column)),
                       std::pair(Show(columns.Get("cause"), row), column));
    }
    byLoss.erase(0);
    Timeline::Columns causes;
    for (const auto& [readings, cause] : byLoss)
    {
        causes.push_back(cause);
    }
    return causes;
}

/// A column for each arm, and a row for each figure.
Tabular
ArmsTable(const StoredResults& results)
{
    std::string columns = "arm, window_delivery_ratio, recovery";
    std::vector<Heading> headings{{"Arm"},
                                  {"Delivery, rounds " + results.Info("window"), Style::Percent},
                                  {"Recovery in those rounds", Style::Percent}};
    for (const RunFigure& figure : RunFiguresByTopic(RunFigure::Prominence::Shown))
    {
        if (results.Has("comparison", figure.name))
        {
            columns += fmt::format(", {}", figure.name);
            headings.push_back(HeadingOf(figure));
        }
    }
    Tabular table =
        Tabulate({"comparison",
                  "Side by side",
                  "Recovery is the share of the attack's cost in delivery that was won back. The "
                  "later rows are of the whole run.",
                  results.Query(fmt::format("SELECT {} FROM comparison ORDER BY rowid", columns))},
                 headings);
    table.Transpose();
    return table;
}

Tabular
LifetimeTable(const StoredResults& results)
{
    const Table run = results.Query("SELECT first_death_round, half_death_round, last_death_round, "
                                    "packets_offered, packets_to_sink FROM runs");
    std::vector<Heading> headings;
    for (const Column& column : run.columns)
    {
        headings.push_back(HeadingOf(*FindRunFigure(Lower(column.name))));
    }
    return Tabulate({"lifetime",
                     "Lifetime and traffic",
                     "Over the whole run. A death that it did not reach is left out.",
                     run},
                    headings);
}

} // namespace

Section
ComparisonSection(const StoredResults& results, Detail detail)
{
    Section section{"Clean, attacked and defended"};
    if (!HasArms(results))
    {
        return section;
    }
    results.RequireRow("comparison");
    section.Add(ArmsTable(results));
    if (detail == Detail::Brief)
    {
        return section;
    }
    results.RequireKnown("comparison", "arm", "comparison_rounds");
    if (results.Count("SELECT count(*) FROM (SELECT 1 FROM comparison_rounds GROUP BY arm HAVING "
                      "min(round) != 1 OR max(round) != count(*))") > 0)
    {
        results.Refuse("table 'comparison_rounds' skips a round");
    }
    section.blocks.insert(
        section.blocks.begin(),
        Sentence{"One seed, run with idle attackers, with no defence, with the detector, and with "
                 "two yardsticks: a watchdog of plain thresholds, and an oracle that knows the "
                 "attackers. The rest of the page is about the defended run."});
    const Timeline arms(results, "comparison_rounds", "arm");
    section.Add(
        arms.Of("delivered", "Delivery", "Readings a round", "Honest readings that arrived."));
    section.Add(arms.Of("alive", "Living sensors", "Sensors", "As each round ends."));
    section.Add(arms.Of("energy_left_j", "Energy left", "Energy (J)", "Of all sensors."));
    return section;
}

Section
TimeSection(const StoredResults& results)
{
    const Timeline rounds(results, "rounds");
    Section section{"Over time"};
    section.Add(rounds.Of("alive", "Living sensors", "Sensors", "As each round ends."));
    section.Add(rounds.OfCounts("delivery",
                                "Delivery",
                                "Of honest sensors.",
                                {{"delivered", "delivered"}, {"sensed", "sensed"}}));
    section.Add(rounds.Of("energy_left_j", "Energy left", "Energy (J)", "Of all sensors."));

    section.Add(rounds.OfCounts(
        "packets",
        "Data packets",
        "A head fuses its cluster's packets into one.",
        {{"offered", "packets_offered"}, {"received by the base station", "packets_to_sink"}},
        {"packets", "Packets a round", {0}}));
    section.Add(LifetimeTable(results));
    return section;
}

Section
LossSection(const StoredResults& results)
{
    Section section{"Where readings were lost"};
    const Timeline::Columns causes = CausesOfLoss(results);
    if (causes.empty())
    {
        section.Say("No reading of an honest sensor was lost.");
        return section;
    }
    Figure byRound =
        Timeline(results, "rounds")
            .OfCounts("losses-by-round", "Losses over time", "Stacked by cause.", causes);
    byRound.kind = Figure::Kind::Stack;
    section.Add(std::move(byRound));
    section.Add(Figure{{"losses",
                        "Losses by cause",
                        "Over the whole run.",
                        results.Query("SELECT replace(substr(fate, 6), '_', ' ') AS cause, "
                                      "readings FROM fates WHERE fate GLOB 'lost_*' AND readings "
                                      "> 0 ORDER BY readings DESC")},
                       Figure::Kind::Bars,
                       {"readings", "Readings"},
                       {"cause"}});
    return section;
}

} // namespace ns3::wsn::doc
