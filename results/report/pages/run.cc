// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/sqlite-table.h"
#include "results/report/pages.h"
#include "results/report/pages/detection.h"

#include "ns3/wsn-records.h"
#include "ns3/wsn-result-store.h"

#include <fmt/format.h>

#include <cmath>

namespace ns3::wsn::report
{
namespace
{

using Kind = Figure::Kind;

constexpr std::size_t MOST_PLOTTED_ROUNDS = 500;
constexpr std::size_t MOST_PLOTTED_SENSORS = 1000;

/// So that at most `most` of `count` are left.
std::size_t
StrideFor(std::size_t count, std::size_t most)
{
    return std::max<std::size_t>(1, (count + most - 1) / most);
}

/// The first detector that judged the running network; empty if none did.
std::string
LiveDetector(const StoredResults& results)
{
    const std::vector<std::string> models =
        results.Texts("SELECT model FROM scores WHERE subset = ? ORDER BY rowid", {ALL_ROWS});
    return models.empty() ? "" : models.front();
}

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

    /// A line for each of several columns that count readings.
    Figure OfReadings(const char* name,
                      const char* title,
                      const char* caption,
                      const Columns& columns) const
    {
        Table data;
        for (const auto& [fate, column] : columns)
        {
            data.Append(Rounds(fmt::format("? AS fate, {} AS readings", column), {fate}));
        }
        return Lines(name, title, caption, data, {"readings", "Readings a round", {0}}, "fate");
    }

  private:
    /// The last round stays, however they are thinned.
    Table Rounds(const std::string& columns, const StoredResults::Values& values = {}) const
    {
        return m_results.Query(fmt::format("SELECT round, {0} FROM {1} WHERE round % {2} = 0 OR "
                                           "round = (SELECT max(round) FROM {1}) ORDER BY rowid",
                                           columns,
                                           m_table,
                                           m_stride),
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
                Kind::Lines,
                {"round", "Round"},
                std::move(y),
                series};
    }

    const StoredResults& m_results;
    std::string m_table;
    std::string m_series;
    std::size_t m_stride;
};

Table
JudgedRecords(const StoredResults& results, const std::string& detector)
{
    Table records =
        detector.empty()
            ? results.Query("SELECT *, NULL AS predicted, NULL AS probability FROM node_rounds "
                            "ORDER BY rowid")
            : results.Query(
                  "WITH judged AS MATERIALIZED (SELECT round, node, predicted, probability FROM "
                  "verdicts WHERE model = ? AND subset = ? AND round IN (SELECT round FROM "
                  "node_rounds)) SELECT * FROM node_rounds LEFT JOIN judged USING (round, node) "
                  "ORDER BY node_rounds.rowid",
                  {detector, ALL_ROWS});
    // The page lists the columns that have a description.
    for (const Column& known : EmptyRecords().columns)
    {
        if (Column* column = records.Find(known.name); column && known.role == Role::Feature)
        {
            column->unit = known.unit == "packets" ? "" : known.unit;
            column->description = known.description;
        }
    }
    return records;
}

Section
FieldSection(const StoredResults& results, const std::string& detector)
{
    Section section{"The field, round by round"};
    if (!results.Has("node_rounds"))
    {
        section.Say("These results do not hold the sensors' rounds. Run the scenario again to see "
                    "them here.");
        return section;
    }
    const std::string stride = results.Info("round_stride");
    std::string guide = "Lines join members to their heads. Click a sensor for its true counters";
    guide += detector.empty() ? "." : ", and for what " + detector + " made of it.";
    if (!detector.empty() && results.Info(VIEW_KEY) == REPORTED_VIEW)
    {
        guide += " Its reasons quote what came by radio, which may differ.";
    }
    if (stride != "1")
    {
        guide += fmt::format(" Thinned to one round in {}; records.h5 has them all.", stride);
    }
    section.Say(guide);
    section.blocks.emplace_back(
        Field{results.Query("SELECT node, x_m, y_m, attack, death_round FROM nodes ORDER BY node"),
              results.Query("SELECT x_m, y_m FROM stations ORDER BY rowid"),
              results.Query("SELECT node, first_round, last_round FROM bans"),
              JudgedRecords(results, detector),
              results.Query("SELECT round, node, sentence FROM reasons ORDER BY round, node")});
    return section;
}

Section
ComparisonSection(const StoredResults& results)
{
    Section section{"Clean, attacked and defended"};
    if (!results.Has("comparison"))
    {
        return section;
    }
    section.Say("One seed, run with idle attackers, with no defence, with the detector, and with "
                "two yardsticks: a watchdog of plain thresholds, and an oracle that knows the "
                "attackers.");
    const Timeline arms(results, "comparison_rounds", "arm");
    section.Add(
        arms.Of("delivered", "Delivery", "Readings a round", "Honest readings that arrived."));
    section.Add(arms.Of("alive", "Living sensors", "Sensors", "As each round ends."));
    section.Add(arms.Of("energy_left_j", "Energy left", "Energy (J)", "Of all sensors."));
    section.Add(
        Grid{{"comparison",
              "Side by side",
              fmt::format("The window is rounds {}. Recovery is the share of the attack's cost in "
                          "that window that was won back.",
                          results.Info("window")),
              results.Query("SELECT arm, delivery_ratio, window_delivery_ratio, recovery, delay_s, "
                            "first_death_round, alive, energy_spent_j, defence_energy_share, "
                            "harmful_attackers, harmful_attackers_isolated, rounds_to_detection, "
                            "honest_nodes_isolated FROM comparison ORDER BY rowid")},
             {{"Arm"},
              {"Delivery", Style::Percent},
              {"In the window", Style::Percent},
              {"Recovery", Style::Percent},
              {"Delay (s)", Style::Measure},
              {"First death (round)", Style::Count},
              {"Alive at the end", Style::Count},
              {"Energy spent (J)", Style::Measure},
              {"On the defence", Style::Percent},
              {"Harmful attackers", Style::Count},
              {"Of those, isolated", Style::Count},
              {"Median rounds to detection", Style::Measure},
              {"Honest sensors isolated", Style::Count}}});
    return section;
}

Section
TimeSection(const StoredResults& results)
{
    const Timeline rounds(results, "rounds");
    Section section{"Over time"};
    section.Say(results.Has("comparison") ? "From here on, the page is about the defended run."
                                          : "");
    section.Add(rounds.Of("alive", "Living sensors", "Sensors", "As each round ends."));
    section.Add(rounds.OfReadings("delivery",
                                  "Delivery",
                                  "Of honest sensors.",
                                  {{"delivered", "delivered"}, {"sensed", "sensed"}}));
    section.Add(rounds.Of("energy_left_j", "Energy left", "Energy (J)", "Of all sensors."));
    return section;
}

/// Those that cost any readings, the worst first.
Timeline::Columns
CausesOfLoss(const StoredResults& results)
{
    const Table columns =
        results.Query("SELECT name, replace(substr(name, 6), '_', ' ') AS cause FROM "
                      "pragma_table_info('rounds') WHERE name GLOB 'lost_*'");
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
            .OfReadings("losses-by-round", "Losses over time", "Stacked by cause.", causes);
    byRound.kind = Kind::Stack;
    section.Add(std::move(byRound));
    if (!results.Has("fates"))
    {
        return section;
    }
    section.Add(Figure{{"losses",
                        "Losses by cause",
                        "Over the whole run.",
                        results.Query("SELECT replace(substr(fate, 6), '_', ' ') AS cause, "
                                      "readings FROM fates WHERE fate GLOB 'lost_*' AND readings "
                                      "> 0 ORDER BY readings DESC")},
                       Kind::Bars,
                       {"readings", "Readings"},
                       {"cause"}});
    section.Add(Grid{{"fates",
                      "What became of the readings",
                      "Those of honest sensors. 'Dropped' is by a head that chose not to forward; "
                      "'pending' is on the way at the end.",
                      results.Query("SELECT replace(replace(fate, 'lost_', 'lost: '), '_', ' ') AS "
                                    "fate, readings, share FROM fates WHERE readings > 0 "
                                    "ORDER BY readings DESC")},
                     {{"Fate"}, {"Readings", Style::Count}, {"Share", Style::Percent}}});
    return section;
}

Figure
MapFigure(const StoredResults& results)
{
    const std::size_t stride =
        StrideFor(results.Count("SELECT count(*) FROM nodes"), MOST_PLOTTED_SENSORS);
    Figure figure{
        {"map",
         "The field at the end",
         stride > 1 ? fmt::format("Thinned to one sensor in {}.", stride) : "",
         results.Query(fmt::format(
             "SELECT kind, x_m, y_m FROM (SELECT iif(attack = 'none', 'honest', 'attacker') || "
             "iif(death_round > 0, ', dead', '') AS kind, x_m, y_m, attack != 'none' AS place "
             "FROM nodes WHERE node % {} = 0 {}) ORDER BY place, kind",
             stride,
             results.Has("stations") ? "UNION ALL SELECT 'base station', x_m, y_m, 2 FROM stations"
                                     : ""))},
        Kind::Map,
        {"x_m", "x (m)"},
        {"y_m", "y (m)"}};
    figure.series = "kind";
    return figure;
}

Section
SensorsSection(const StoredResults& results)
{
    Section section{"Sensors"};
    section.Add(MapFigure(results));
    section.Add(
        Grid{{"sensors",
              "Each sensor",
              "Those that were isolated come first, and then the other attackers.",
              results.Query(
                  "SELECT node, attack, energy_spent_j, nullif(death_round, 0) AS death_round, "
                  "first_ban_round FROM nodes LEFT JOIN (SELECT node, min(first_round) AS "
                  "first_ban_round FROM bans GROUP BY node) USING (node) ORDER BY "
                  "first_ban_round IS NULL, attack = 'none', node")},
             {{"Node"},
              {"Attack"},
              {"Energy spent (J)", Style::Measure},
              {"Died in round", Style::Count},
              {"First isolated in round", Style::Count}}});
    return section;
}

void
AddDetection(const StoredResults& results, Document& document)
{
    const Table tests = results.Query(
        "SELECT model, subset FROM scores WHERE subset != 'unseen attackers' ORDER BY rowid");
    if (tests.Rows() == 0)
    {
        return;
    }
    Section section{"Detection"};
    if (results.Count("SELECT count(*) FROM scores") > tests.Rows())
    {
        section.Say("'Unseen attackers' leaves out the nodes that attacked during the warm-up, "
                    "which a detector might know by heart.");
    }
    section.Add(ScoresGrid(results));
    document.Add(std::move(section));
    for (std::size_t row = 0; row < tests.Rows(); ++row)
    {
        const std::string model = Show(tests.Get("model"), row);
        const std::string subset = Show(tests.Get("subset"), row);
        document.Add(
            ModelSection(results,
                         model,
                         subset,
                         subset == ALL_ROWS ? model : fmt::format("{}, {}", model, subset)));
    }
}

std::string
Counted(const Row& row, const char* column, const char* noun)
{
    return fmt::format("{} {}{}",
                       row.Number(column) == 0 ? "no" : row.Show(column, Style::Count),
                       noun,
                       row.Number(column) == 1 ? "" : "s");
}

std::string
Answer(const StoredResults& results, const Row& run, const std::string& detector)
{
    if (std::isnan(run.Number("delivery_ratio")))
    {
        return "No honest sensor took a reading.";
    }
    if (results.Has("comparison"))
    {
        const auto delivery = [&](const char* arm) {
            return results.First("SELECT * FROM comparison WHERE arm = ?", {arm})
                .Show("delivery_ratio", Style::Percent);
        };
        return fmt::format("Delivery was {} without the attack, {} under it, and {} with the "
                           "defence, which isolated {} of {} and {}.",
                           delivery("clean"),
                           delivery("attacked"),
                           delivery("defended"),
                           run.Show("attackers_isolated", Style::Count),
                           Counted(run, "attackers", "attacker"),
                           Counted(run, "honest_nodes_isolated", "honest sensor"));
    }
    const std::string delivery = fmt::format("With {} among {}, {} of honest readings arrived",
                                             Counted(run, "attackers", "attacker"),
                                             Counted(run, "nodes", "sensor"),
                                             run.Show("delivery_ratio", Style::Percent));
    if (!detector.empty())
    {
        return fmt::format(
            "{}, and {} reached {}.",
            delivery,
            detector,
            Headline(results, detector, ALL_ROWS).Describe(ScoresOf(results, detector, ALL_ROWS)));
    }
    return fmt::format("{}, and {}.",
                       delivery,
                       std::isnan(run.Number("first_death_round"))
                           ? "no sensor died in " + Counted(run, "rounds", "round")
                           : "the first sensor died in round " +
                                 run.Show("first_death_round", Style::Count));
}

std::vector<KeyFigure>
KeyFigures(const StoredResults& results, const Row& run, const std::string& detector)
{
    std::vector<KeyFigure> figures{
        {run.Show("delivery_ratio", Style::Percent), "of honest readings delivered"},
        {run.Show("alive", Style::Count) + " of " + run.Show("nodes", Style::Count),
         "sensors alive after " + Counted(run, "rounds", "round")},
        {run.Show("energy_spent_j", Style::Measure) + " J", "spent by all sensors"}};
    if (!detector.empty())
    {
        const Headline headline(results, detector, ALL_ROWS);
        const Row scores = ScoresOf(results, detector, ALL_ROWS);
        figures.push_back(
            {scores.Show(headline.column, Style::Score),
             fmt::format("{} on {} counters", headline.label, results.Info(VIEW_KEY))});
        figures.push_back({scores.Show("honest_head_false_alarm_rate", Style::Percent),
                           "of honest heads' turns accused"});
    }
    if (results.Count("SELECT count(*) FROM bans") > 0)
    {
        figures.push_back({run.Show("attackers_isolated", Style::Count) + " of " +
                               run.Show("attackers", Style::Count),
                           "attackers isolated"});
    }
    return figures;
}

} // namespace

Document
RunPage(const StoredResults& results)
{
    const Row run = results.First("SELECT * FROM runs");
    const std::string detector = LiveDetector(results);
    const std::string name = results.Info("name");
    Document document{fmt::format("A run{}, with seed {}",
                                  name.empty() ? "" : " of " + name,
                                  results.Info("seed")),
                      Answer(results, run, detector),
                      KeyFigures(results, run, detector)};
    document.Add(FieldSection(results, detector));
    document.Add(ComparisonSection(results));
    document.Add(TimeSection(results));
    document.Add(LossSection(results));
    AddDetection(results, document);
    document.Add(SensorsSection(results));
    return document;
}

} // namespace ns3::wsn::report
