// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "results/report/pages/parts.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

// Scores on one test, with their intervals, track by track.

namespace ns3::wsn::doc
{
namespace
{

constexpr std::array<ScoreTitle, 5> TRACK_SCORES{
    {{"macro_f1", "Macro-F1", "", Style::Score},
     {"detection_mcc", "Detection MCC", "", Style::Score},
     {"detection_rate", "Attacks flagged", "", Style::Percent},
     {"false_positive_rate", "False-positive rate", "", Style::Percent},
     {"honest_head_false_alarm_rate", "Honest heads accused", "", Style::Percent}}};

constexpr const char* DETECTION_CAPTION =
    "Macro-F1 asks for the right class. The other scores ask only whether a row was flagged as "
    "some attack, which is all that can be asked of an attack that was not in training.";

std::string
ShowWithInterval(const ResultRow& score, Style style)
{
    return score.Show("value", style) +
           (std::isnan(score.Number("low"))
                ? ""
                : fmt::format(" ({} to {})", score.Show("low", style), score.Show("high", style)));
}

/// A row for each model. With two classes MCC leads, and a macro-F1 would not compare with others'.
Tabular
SubsetTable(const StoredResults& results, const std::string& subset)
{
    const ResultRow first = results.First("intervals", "subset = ?", {subset});
    Tabular table = Tabulate(
        fmt::format("{}: {} rows, with 95% intervals over {} {}",
                    subset == ALL_ROWS ? "All test rows" : "The " + subset,
                    results.First("scores", "subset = ?", {subset}).Show("rows", Style::Count),
                    first.Show("groups", Style::Count),
                    first.Show("grouped_by")),
        {"Model"},
        Transformed(ScoredModels(results), [](auto& model) { return Tabular::Row{model}; }));
    table.name = "intervals " + subset;
    table.data = results.Query(
        "SELECT model, score, value, low, high FROM intervals WHERE subset = ? ORDER BY rowid",
        {subset});
    for (const ScoreTitle& score : TRACK_SCORES)
    {
        const std::vector<std::string> cells =
            Transformed(table.rows, [&](const Tabular::Row& row) {
                const std::vector<ResultRow> found =
                    results.Rows("SELECT * FROM intervals JOIN scores USING (model, subset) WHERE "
                                 "model = ? AND subset = ? "
                                 "AND score = ?3 AND (?3 != 'macro_f1' OR NOT two_classes OR "
                                 "positive_class != 'attack')",
                                 {row[0], subset, score.name});
                return found.empty() ? MISSING_VALUE : ShowWithInterval(found[0], score.style);
            });
        if (std::any_of(cells.begin(), cells.end(), [](auto& cell) {
                return cell != MISSING_VALUE;
            }))
        {
            table.headings.emplace_back(score.title);
            table.isText.push_back(false);
            for (std::size_t i = 0; i < cells.size(); ++i)
            {
                table.rows[i].push_back(cells[i]);
            }
        }
    }
    return table;
}

std::vector<std::string>
ListSubsets(const StoredResults& results)
{
    return results.Texts("SELECT subset FROM intervals GROUP BY subset ORDER BY min(rowid)");
}

} // namespace

Section
TracksSection(const StoredResults& results)
{
    if (!results.Has("intervals"))
    {
        return {};
    }
    const std::vector<std::string> subsets = ListSubsets(results);
    Section section{subsets.size() > 1 ? "Track by track" : "How sure the scores are"};
    section.Say(DETECTION_CAPTION);
    for (const std::string& subset : subsets)
    {
        section.Add(SubsetTable(results, subset));
    }
    return section;
}

Document
ComposeBenchmark(const StoredResults& results, Detail detail)
{
    Document document{"The table to beat", ""};
    Section figures{"Detection"};
    std::vector<std::string> leaders;
    for (const std::string& subset : ListSubsets(results))
    {
        const Table scores =
            results.Query("SELECT model, value, low, high FROM intervals WHERE subset = ? "
                          "AND score = 'detection_mcc' ORDER BY value DESC",
                          {subset});
        if (scores.Rows() > 0 && subset != ALL_ROWS)
        {
            const ResultRow best(scores.Select({0}));
            leaders.push_back(fmt::format("{} on the {} ({})",
                                          best.Show("value", Style::Score),
                                          subset,
                                          best.Show("model")));
            document.keyFigures.push_back({best.Show("value", Style::Score),
                                           fmt::format("{}: {}", subset, best.Show("model"))});
            figures.Add(
                Figure{{"detection " + subset, "The " + subset, "With 95% intervals.", scores},
                       Figure::Kind::Dots,
                       {"value", "MCC of attack against normal (1 is perfect)", {0, 1}},
                       {"model"}});
        }
    }
    document.answer = leaders.empty() ? "No track has both attacks and normal rows."
                                      : fmt::format("The best MCC of attack against normal is {}.",
                                                    fmt::join(leaders, ", "));
    Facts facts;
    facts.Add("View", results.InfoOrEmpty(VIEW_KEY));
    facts.Add("Recipe", "default settings, context features, quantile scaling and no resampling");
    document.Add({"The data", {Sentence{DescribeData(results)}, facts}});
    document.Add(TracksSection(results));
    document.Add(detail == Detail::Whole ? figures : Section());
    document.Add(
        {"Costs",
         {Tabulate(
             {"costs",
              "What each model learned from, and took",
              "",
              results.Query(
                  "SELECT model, training_rows.rows, fit_s, predict_us_per_row, model_bytes FROM "
                  "training_rows JOIN scores USING (model) WHERE subset = ?",
                  {ALL_ROWS})},
             {{"Model"},
              {"Training rows", Style::Count},
              {"Fit (s)", Style::Measure},
              {"Microseconds a row", Style::Measure},
              {"File (bytes)", Style::Count}})}});
    return document;
}

} // namespace ns3::wsn::doc
