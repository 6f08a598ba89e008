// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/sqlite-table.h"
#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "results/report/pages/parts.h"
#include "results/run-figures.h"

#include <fmt/format.h>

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
              StrideFor(results.Count("SELECT max(round) FROM " + m_table), MOST_PLOTTED_ROUNDS)),
          m_thinned(m_stride > 1 ? fmt::format(" Thinned to one round in {}.", m_stride) : "")
    {
    }

    Figure Of(const std::string& column,
              const char* title,
              const char* label,
              const char* caption) const
    {
        return Lines(column,
                     title,
                     label,
                     caption + m_thinned,
                     Rounds(m_series.empty() ? column : m_series + ", " + column));
    }

    /// The same for a count of each series, which may jump from round to round, and so is averaged.
    Figure OfCount(const std::string& column,
                   const char* title,
                   const char* label,
                   const char* caption) const
    {
        return Lines(column,
                     title,
                     label,
                     caption + DescribeBins(false),
                     Bins(m_series, column, column, false));
    }

    /// A series for each of several columns that count the same thing. Its data is added here.
    Figure OfCounts(Exhibit exhibit,
                    const Columns& columns,
                    Figure::Kind kind = Figure::Kind::Lines,
                    Figure::Axis y = {"readings", "Readings a round", {0}}) const
    {
        // Counts may jump from round to round, so every round goes into a sum or a mean.
        const bool sums = kind == Figure::Kind::Stack;
        exhibit.caption += DescribeBins(sums);
        y.label = sums && m_stride > 1 ? fmt::format("Readings in {} rounds", m_stride) : y.label;
        for (const auto& [fate, column] : columns)
        {
            exhibit.data.Append(Bins("? AS fate", column, y.column, sums, {fate}));
        }
        return {std::move(exhibit), kind, {"round", "Round"}, y, "fate"};
    }

  private:
    Figure Lines(const std::string& column,
                 const char* title,
                 const char* label,
                 const std::string& caption,
                 Table data) const
    {
        const std::string name = m_series.empty() ? column : column + " by " + m_series;
        return {{name, title, caption, std::move(data)},
                Figure::Kind::Lines,
                {"round", "Round"},
                {column, label, {0}},
                m_series};
    }

    /// A count's sum or mean over each stretch of rounds, as the column `name`, after the `key`
    /// that names its series. A single round's count stays a whole number.
    Table Bins(const std::string& key,
               const std::string& count,
               const std::string& name,
               bool sums,
               const StoredResults::Values& values = {}) const
    {
        return m_results.Query(
            fmt::format("SELECT min(round) AS round, {}, {}({}) AS {} FROM {} GROUP BY 2, "
                        "(round - 1) / {} ORDER BY min(rowid)",
                        key,
                        sums || m_stride == 1 ? "sum" : "avg",
                        count,
                        name,
                        m_table,
                        m_stride),
            values);
    }

    std::string DescribeBins(bool sums) const
    {
        return m_stride == 1
                   ? ""
                   : fmt::format(" Each {} {} rounds, from the one named; the last may have fewer.",
                                 sums ? "bar is the sum of" : "point is the mean of",
                                 m_stride);
    }

    /// Each series keeps its last round, however they are thinned.
    Table Rounds(const std::string& columns) const
    {
        return m_results.Query(
            fmt::format("SELECT round, {0} FROM {1} WHERE round % {2} = 0 OR rowid IN (SELECT "
                        "max(rowid) FROM {1} {3}) ORDER BY rowid",
                        columns,
                        m_table,
                        m_stride,
                        m_series.empty() ? "" : "GROUP BY " + m_series));
    }

    const StoredResults& m_results;
    std::string m_table;
    std::string m_series;
    std::size_t m_stride;
    std::string m_thinned; ///< for the captions
};

/// Those that cost any readings, the worst first.
Timeline::Columns
CausesOfLoss(const StoredResults& results)
{
    std::multimap<std::size_t, Timeline::Columns::value_type, std::greater<>> byLoss;
    for (const ResultRow& lost :
         results.Rows("SELECT name, replace(substr(name, 6), '_', ' ') AS cause FROM "
                      "pragma_table_info('rounds') WHERE name GLOB 'lost_*'"))
    {
        const std::string column = QuoteName(lost.Show("name"));
        byLoss.emplace(results.Count(fmt::format("SELECT sum({}) FROM rounds", column)),
                       std::pair(lost.Show("cause"), column));
    }
    if (byLoss.empty())
    {
        results.Refuse("table 'rounds' has no column of lost readings");
    }
    byLoss.erase(0);
    return Transformed(byLoss, [](const auto& loss) { return loss.second; });
}

/// For a column of the figure's values.
Heading
HeadingOf(const RunFigure& figure)
{
    const bool hasUnit = figure.quantity == RunFigure::Quantity::Amount ||
                         figure.quantity == RunFigure::Quantity::Round;
    return {hasUnit ? fmt::format("{} ({})", figure.title, figure.unit) : figure.title,
            figure.GetStyle()};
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
    Tabular table = Tabulate(
        {"comparison",
         "Side by side",
         "Recovery is the share of the attack's cost in delivery that was won back. It is above "
         "100% where rerouting also saves readings that the clean network loses. The "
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
    const auto headings = Transformed(run.columns, [](const Column& column) {
        return HeadingOf(*FindRunFigure(Lower(column.name)));
    });
    const char* caption = "Over the whole run. A death that it did not reach is left out.";
    return Tabulate({"lifetime", "Lifetime and traffic", caption, run}, headings);
}

} // namespace

Section
ComparisonSection(const StoredResults& results, Detail detail)
{
    const char* title = "Clean, attacked and defended";
    results.RequireRow("comparison");
    if (detail == Detail::Brief)
    {
        return {title, {ArmsTable(results)}};
    }
    results.RequireKnown("comparison", "arm", "comparison_rounds");
    if (results.Count("SELECT count(*) FROM (SELECT 1 FROM comparison_rounds GROUP BY arm HAVING "
                      "min(round) != 1 OR max(round) != count(*))") > 0)
    {
        results.Refuse("table 'comparison_rounds' skips a round");
    }
    const Timeline arms(results, "comparison_rounds", "arm");
    return {
        title,
        {Sentence{"One seed, run with idle attackers, with no defence, with the detector, and with "
                  "two yardsticks: a watchdog of plain thresholds, and an oracle that knows the "
                  "attackers. The rest of the page is about the defended run."},
         ArmsTable(results),
         arms.OfCount("delivered", "Delivery", "Readings a round", "Honest readings that arrived."),
         arms.Of("alive", "Living sensors", "Sensors", "As each round ends."),
         arms.Of("energy_left_j", "Energy left", "Energy (J)", "Of all sensors.")}};
}

Section
TimeSection(const StoredResults& results)
{
    const Timeline rounds(results, "rounds");
    Section section{
        "Over time",
        {rounds.Of("alive", "Living sensors", "Sensors", "As each round ends."),
         rounds.OfCounts({"delivery",
                          "Delivery",
                          "Of honest sensors. A reading counts as delivered in the round in which "
                          "it arrives, which may be later than it was sensed. So more may be "
                          "delivered in a round than were sensed."},
                         {{"delivered", "delivered"}, {"sensed", "sensed"}}),
         rounds.Of("energy_left_j", "Energy left", "Energy (J)", "Of all sensors."),
         rounds.OfCounts(
             {"packets", "Data packets", "A head fuses its cluster's packets into one."},
             {{"offered", "packets_offered"}, {"received by the base station", "packets_to_sink"}},
             Figure::Kind::Lines,
             {"packets", "Packets a round", {0}}),
         LifetimeTable(results)}};
    if (results.Count("SELECT count(*) FROM nodes WHERE death_round > 0") > 0)
    {
        section.blocks.insert(section.blocks.begin() + 1, DeathMap(results));
    }
    return section;
}

Section
LossSection(const StoredResults& results)
{
    const char* title = "Where readings were lost";
    const Timeline::Columns causes = CausesOfLoss(results);
    if (causes.empty())
    {
        return {title, {Sentence{"No reading of an honest sensor was lost."}}};
    }
    const Exhibit byRound{"losses-by-round", "Losses over time", "Stacked by cause."};
    const Table totals =
        results.Query("SELECT replace(substr(fate, 6), '_', ' ') AS cause, readings FROM fates "
                      "WHERE fate GLOB 'lost_*' AND readings > 0 ORDER BY readings DESC");
    return {title,
            {Timeline(results, "rounds").OfCounts(byRound, causes, Figure::Kind::Stack),
             Figure{{"losses", "Losses by cause", "Over the whole run.", totals},
                    Figure::Kind::Bars,
                    {"readings", "Readings"},
                    {"cause"}}}};
}

} // namespace ns3::wsn::doc
