// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/reproduce.h"
#include "cli/scores.h"
#include "cli/terminal.h"
#include "datasets/formats/formats.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ns3::wsn::cli
{
namespace
{

using dcnnsa::ComparisonTable;
using dcnnsa::Part;
using TextRows = std::vector<std::vector<std::string>>;

constexpr std::size_t SHOWN_FEATURES = 5;

void
AddTable(Json& json, const ComparisonTable& table)
{
    json["conclusion"] = table.conclusion;
    for (const dcnnsa::Line& line : table.lines)
    {
        Json& entry = json["comparison"].emplace_back(Json{{"part", NameOf(line.part)},
                                                           {"cell", line.of.CellName()},
                                                           {"model", line.of.model},
                                                           {"status", line.Status()}});
        AddFigures(entry, {{"select_share", line.of.share}});
        AddFigures(entry, line.Figures());
    }
    json["cells"] = Json::object();
    for (const auto& [name, cell] : table.cells)
    {
        AddModelResult(json["cells"][name], cell.result);
    }
    json["paired_tests"] = PairedTestsJson(table.tests);
    json["outcome_features"] = Json::array();
    for (const dcnnsa::OutcomeFeature& one : table.outcomeFeatures)
    {
        json["outcome_features"].push_back({{"outcome", one.outcome},
                                            {"rows", one.rows},
                                            {"feature", one.feature},
                                            {"mean_shap", one.mean},
                                            {"mean_abs_shap", one.meanSize}});
    }
}

std::vector<std::string>
RowOf(const dcnnsa::Line& line)
{
    const NamedFigures named = line.Figures();
    std::map<std::string, std::optional<double>> figures(named.begin(), named.end());
    if (!line.cell)
    {
        return {line.of.CellName(), Fraction(figures["published_mcc"]), line.Status()};
    }
    const Scores& scores = line.cell->result.pooled.scores;
    return {line.of.CellName(),
            Fraction(figures["published_mcc"]),
            Fraction(scores.mcc),
            Fraction(figures["mean_mcc"]),
            Interval(figures["low"], figures["high"]),
            Fraction(scores.auc),
            Fraction(scores.auprc),
            fmt::format("{:.1f}", figures["inputs"].value_or(0)),
            fmt::format("{:.0f}", scores.modelBytes.value_or(0) / 1e3),
            fmt::format("{:.1f}", scores.predictUsPerRow.value_or(0))};
}

std::string
DescribeParts(const ComparisonTable& table)
{
    TextRows rows;
    std::optional<Part> part;
    for (const dcnnsa::Line& line : table.lines)
    {
        if (line.part != part)
        {
            part = line.part;
            rows.emplace_back();
            rows.push_back({NameOf(line.part),
                            "published",
                            "MCC",
                            "fold mean",
                            "95% interval",
                            "AUC",
                            "AUPRC",
                            "inputs",
                            "kB",
                            "us/row"});
        }
        rows.push_back(RowOf(line));
    }
    return AlignColumns(rows);
}

std::string
DescribeErrors(const ComparisonTable& table, const std::string& outcome)
{
    TextRows rows;
    for (const dcnnsa::OutcomeFeature& one : table.outcomeFeatures)
    {
        if (one.outcome == outcome && rows.size() <= SHOWN_FEATURES)
        {
            if (rows.empty())
            {
                rows.push_back({fmt::format("{}: {} rows explained", outcome, one.rows),
                                "mean SHAP towards attack",
                                "mean size"});
            }
            rows.push_back({one.feature, fmt::format("{:+.4f}", one.mean), Fraction(one.meanSize)});
        }
    }
    return rows.empty() ? "" : "\n" + AlignColumns(rows);
}

} // namespace

std::string
Present(const dcnnsa::Job& job, const dcnnsa::Job::Outcome& outcome, Json& json)
{
    const ComparisonTable& table = outcome.table;
    json["held_out"] = outcome.heldOut;
    json["groups"] = outcome.groups ? Json(*outcome.groups) : Json(nullptr);
    AddTable(json, table);

    std::string text = fmt::format("{}: {} rows\nHeld out: {}\n{}",
                                   NameOfFiles(job.data.paths),
                                   outcome.rows,
                                   outcome.groups ? fmt::format("{} folds of {} groups ({})",
                                                                job.folds.count,
                                                                *outcome.groups,
                                                                outcome.heldOut)
                                                  : NameOfFiles(job.test),
                                   DescribeParts(table) + DescribePairedTests(table.tests));
    if (table.main)
    {
        const ModelResult& result = table.main->result;
        text += "\n" + DescribeScores(result.model, result.pooled.scores, result.pooled.fitS) +
                DescribeErrors(table, "false alarm") + DescribeErrors(table, "miss");
    }
    return text + "\n" + table.conclusion + "\n";
}

} // namespace ns3::wsn::cli
