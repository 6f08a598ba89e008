// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/sqlite-table.h"
#include "results/report/pages/parts.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>

namespace ns3::wsn::doc
{
namespace
{

constexpr std::size_t MOST_PLOTTED_SENSORS = 1000;

/// What became of a row with a `label` and a `predicted`; NULL if it was not judged. A detector of
/// two classes calls every attack "attack".
constexpr const char* VERDICT_KIND = R"(CASE
  WHEN label = 'normal' AND predicted = 'normal' THEN 'cleared'
  WHEN label = 'normal' AND predicted != 'normal' THEN 'false alarm'
  WHEN predicted = 'normal' THEN 'missed'
  WHEN predicted IN (label, 'attack') THEN 'caught'
  WHEN predicted IS NOT NULL THEN 'misnamed' END)";

Table
JudgedRecords(const StoredResults& results, const std::string& detector)
{
    // What a sensor counted or measured, as against what says who it is, where and when.
    const Table measured = results.Query(
        "SELECT name, iif(unit = 'packets', '', ifnull(unit, '')) AS unit, ifnull(description, "
        "name) AS description FROM record_columns WHERE name NOT IN ('run', 'round', 'node', "
        "'time_s', 'head_id', 'label', 'compromised') ORDER BY rowid");
    std::string columns = "round, node, head_id, label, x_m, y_m";
    for (const std::string& name : measured.Get("name").categories)
    {
        columns += ", " + QuoteName(name);
    }
    Table records = detector.empty()
                        ? results.Query(fmt::format(
                              "SELECT {}, NULL AS predicted, NULL AS attack_probability FROM "
                              "node_rounds ORDER BY round, node",
                              columns))
                        : results.Query(fmt::format(R"(
WITH judged AS MATERIALIZED (
  SELECT round, node, predicted, attack_probability FROM verdicts
  WHERE model = ? AND subset = ? AND round IN (SELECT round FROM node_rounds))
SELECT {}, predicted, attack_probability FROM node_rounds LEFT JOIN judged USING (round, node)
ORDER BY round, node)",
                                                    columns),
                                        {detector, ALL_ROWS});
    if (records.Rows() != results.Count("SELECT count(*) FROM node_rounds"))
    {
        results.Refuse("table 'verdicts' judges a record twice");
    }
    // The page lists the columns that have a description.
    for (std::size_t row = 0; row < measured.Rows(); ++row)
    {
        Column& column = records.Get(Show(measured.Get("name"), row));
        column.unit = Show(measured.Get("unit"), row);
        column.description = Show(measured.Get("description"), row);
    }
    return records;
}

/// Heads, attacks, and verdicts other than a right "normal", in every round.
Table
ListEvents(const StoredResults& results, const std::string& detector)
{
    if (detector.empty())
    {
        return results.Query("SELECT round, node, is_head, label, NULL AS predicted, NULL AS "
                             "verdict FROM node_events ORDER BY round, node");
    }
    return results.Query(fmt::format(R"(
WITH judged AS MATERIALIZED (SELECT * FROM verdicts WHERE model = ? AND subset = ?),
noted AS (
  SELECT round, node, is_head, label, NULL AS predicted, NULL AS chance FROM node_events UNION ALL
  SELECT round, node, 0, label, predicted, attack_probability FROM judged
  WHERE predicted != 'normal' OR label != 'normal' OR (round, node) IN (SELECT round, node FROM node_events)),
merged AS (
  SELECT round, node, max(is_head) AS is_head, max(label) AS label, max(predicted) AS predicted,
         max(chance) AS attack_probability
  FROM noted GROUP BY round, node)
SELECT *, {} AS verdict FROM merged ORDER BY round, node)",
                                     VERDICT_KIND),
                         {detector, ALL_ROWS});
}

Tabular
MistakesTable(const StoredResults& results, const std::string& detector)
{
    const Table mistakes = results.Query(fmt::format(R"(
SELECT round, node, {} AS mistake, label, predicted, attack_probability FROM verdicts
WHERE model = ? AND subset = ? AND mistake NOT IN ('cleared', 'caught') ORDER BY round, node)",
                                                     VERDICT_KIND),
                                         {detector, ALL_ROWS});
    return Tabulate({"mistakes",
                     "The mistakes of " + detector,
                     "A node's number leads to that round in the field.",
                     mistakes},
                    {{"Round"},
                     {"Node"},
                     {"Mistake"},
                     {"Truth"},
                     {"Verdict"},
                     {"Chance of an attack", Style::Percent}});
}

Figure
MapFigure(const StoredResults& results)
{
    const std::size_t stride =
        StrideFor(results.Count("SELECT count(*) FROM nodes"), MOST_PLOTTED_SENSORS);
    const std::string caption =
        stride > 1 ? fmt::format("Thinned to one sensor in {}.", stride) : "";
    const Table places = results.Query(fmt::format(
        "SELECT kind, x_m, y_m FROM (SELECT iif(attack = 'none', 'honest', 'attacker') || "
        "iif(death_round > 0, ', dead', '') AS kind, x_m, y_m, attack != 'none' AS place "
        "FROM nodes WHERE node % {} = 0 UNION ALL SELECT 'base station', x_m, y_m, 2 FROM "
        "stations) ORDER BY place, kind",
        stride));
    const Exhibit exhibit{"map", "The field at the end", caption, places};
    return {exhibit, Figure::Kind::Map, {"x_m", "x (m)"}, {"y_m", "y (m)"}, "kind"};
}

} // namespace

Section
FieldSection(const StoredResults& results, const std::string& detector)
{
    Section section{"The field, round by round"};
    if (!results.Has("node_rounds") && results.InfoOrEmpty("round_stride").empty())
    {
        section.Say("These results do not hold the sensors' rounds. Run the scenario again without "
                    "--no-report to see them here.");
        return section;
    }
    // The page's script looks sensors up by their numbers.
    results.RequireRow("node_rounds");
    for (const char* table : {"node_rounds", "reasons", "node_events"})
    {
        results.RequireKnown(table, "node", "nodes");
        results.RequireKnown(table, "round", "rounds");
    }
    if (!detector.empty() && results.Count("SELECT count(*) FROM verdicts WHERE subset = ? AND "
                                           "node NOT IN (SELECT node FROM nodes)",
                                           {ALL_ROWS}) > 0)
    {
        results.Refuse("table 'verdicts' judges a node that table 'nodes' lacks");
    }
    const std::string stride = results.InfoCount("round_stride");
    std::string guide = "Lines join members to their heads. ";
    if (results.Has("node_rounds", "parent_id"))
    {
        guide += "Grey arrows lead to each sensor's next hop, and dotted arcs are tunnels. ";
    }
    guide += "Click a sensor, or type its number, for its story round by round";
    guide += detector.empty() ? "." : ", and for what " + detector + " made of it.";
    if (!detector.empty() && results.InfoOrEmpty(VIEW_KEY) == REPORTED_VIEW)
    {
        guide += " Its reasons quote what came by radio, which may differ from the true counters.";
    }
    if (stride != "1")
    {
        guide += fmt::format(
            " Counters and clusters are thinned to one round in {}; records.h5 has them all.",
            stride);
    }
    const std::string until = results.InfoOrEmpty(EVENTS_UNTIL_KEY);
    if (!until.empty())
    {
        guide += fmt::format(
            " {}, a sensor's story lacks turns as head, and attacks that no detector judged.",
            until == "0" ? "In the other rounds"
                         : "After round " + results.InfoCount(EVENTS_UNTIL_KEY));
    }
    Table span =
        detector.empty()
            ? results.Query("SELECT rounds, NULL AS first_judged, NULL AS last_judged FROM runs")
            : results.Query("SELECT rounds, min(round) AS first_judged, max(round) AS last_judged "
                            "FROM runs, verdicts WHERE model = ? AND subset = ?",
                            {detector, ALL_ROWS});
    span.columns.push_back(
        {"whole", Column::Type::Integer, Role::Key, "", "", {}, {until.empty() ? 1.0 : 0.0}});
    section.Say(guide);
    section.Add(FieldView{
        results.Query("SELECT node, x_m, y_m, attack, death_round FROM nodes ORDER BY node"),
        results.Query("SELECT x_m, y_m FROM stations ORDER BY rowid"),
        results.Query("SELECT node, first_round, last_round FROM bans"),
        JudgedRecords(results, detector),
        results.Query("SELECT round, node, sentence FROM reasons ORDER BY round, node"),
        ListEvents(results, detector),
        span});
    if (!detector.empty())
    {
        const Tabular mistakes = MistakesTable(results, detector);
        mistakes.rows.empty()
            ? section.Say(
                  detector +
                  " missed no attack and raised no false alarm in the rounds that it judged.")
            : section.Add(mistakes);
    }
    return section;
}

Figure
DeathMap(const StoredResults& results)
{
    const std::size_t stride =
        StrideFor(results.Count("SELECT count(*) FROM nodes"), MOST_PLOTTED_SENSORS);
    // A base station far outside the field would squeeze the sensors into a corner.
    const char* isNear = R"((
  SELECT max(s.x_m - max(n.x_m), min(n.x_m) - s.x_m, s.y_m - max(n.y_m), min(n.y_m) - s.y_m) <=
         max(max(n.x_m) - min(n.x_m), max(n.y_m) - min(n.y_m)) / 2 OR count(*) = 1
  FROM nodes n))";
    const std::vector<ResultRow> far =
        results.Rows(fmt::format("SELECT x_m, y_m FROM stations s WHERE NOT {}", isNear));
    // Sensors that died in one round stay in one group.
    const Table places = results.Query(fmt::format(R"(
WITH dead AS (
  SELECT *, 4 * (rank() OVER (ORDER BY death_round) - 1) / count(*) OVER () AS place
  FROM nodes WHERE death_round > 0),
named AS (
  SELECT *, 'rounds ' || min(death_round) OVER own || ' to ' || max(death_round) OVER own AS died
  FROM dead WINDOW own AS (PARTITION BY place))
SELECT died, x_m, y_m FROM (
  SELECT died, x_m, y_m, place FROM named WHERE node % {0} = 0 UNION ALL
  SELECT 'alive', x_m, y_m, 4 FROM nodes WHERE death_round = 0 AND node % {0} = 0 UNION ALL
  SELECT 'base station', x_m, y_m, 5 FROM stations s WHERE {1}) ORDER BY place)",
                                                   stride,
                                                   isNear));
    const std::string caption = fmt::format(
        "The dead in four groups, by the round of their death.{}{}",
        far.empty()
            ? ""
            : fmt::format(" The base station at x = {} m, y = {} m lies outside this map{}.",
                          far.front().Show("x_m", Style::Measure),
                          far.front().Show("y_m", Style::Measure),
                          far.size() > 1 ? ", as do others" : ""),
        stride > 1 ? fmt::format(" Thinned to one sensor in {}.", stride) : "");
    return {{"deaths", "Where sensors died first", caption, places},
            Figure::Kind::Map,
            {"x_m", "x (m)"},
            {"y_m", "y (m)"},
            "died"};
}

Section
SensorsSection(const StoredResults& results)
{
    const Table sensors = results.Query(R"(
WITH listed AS (SELECT node, min(first_round) AS first_ban_round FROM bans GROUP BY node)
SELECT node, attack, energy_spent_j, nullif(death_round, 0) AS death_round, first_ban_round
FROM nodes LEFT JOIN listed USING (node) ORDER BY first_ban_round IS NULL, attack = 'none', node)");
    const char* caption = "Any that were blacklisted come first, and then the other attackers. A "
                          "node's number leads to it in the field.";
    return {"Sensors",
            {MapFigure(results),
             Tabulate({"sensors", "Each sensor", caption, sensors},
                      {{"Node"},
                       {"Attack"},
                       {"Energy spent (J)", Style::Measure},
                       {"Died in round", Style::Count},
                       {"First blacklisted in round", Style::Count}})}};
}

} // namespace ns3::wsn::doc
