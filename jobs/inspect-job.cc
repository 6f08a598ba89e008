// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/audit/audit.h"
#include "datasets/audit/table-comparison.h"
#include "datasets/audit/table-summary.h"
#include "datasets/table/lists.h"
#include "jobs/data-jobs.h"
#include "jobs/json.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{
namespace
{

using TextRows = std::vector<doc::Tabular::Row>;

std::string
DescribeRange(const Column& column, const ColumnSummary& summary)
{
    if (column.type == Column::Type::Category)
    {
        return fmt::format("{} values", column.categories.size());
    }
    const int digits = column.type == Column::Type::Integer ? 16 : 6;
    return std::isnan(summary.least)
               ? "none"
               : fmt::format("{:.{}g} to {:.{}g}", summary.least, digits, summary.most, digits);
}

doc::Tabular::Row
ShareRow(const std::string& name, std::size_t part, std::size_t whole)
{
    return {name, Show(part, Style::Count), Show(1.0 * part / whole, Style::Percent)};
}

/// Each function of this name adds to the section, and returns the same as JSON.
Json
Describe(const TableFile& file, const TableSummary& summary, doc::Section& section)
{
    const Table& table = file.table;
    Json json{{"format", file.format},
              {"layout", file.layout},
              {"rows", table.Rows()},
              {"labels", ClassRowsJson(summary.labels)},
              {"runs", summary.runs},
              {"columns", Json::array()},
              {"metadata", table.metadata}};
    section.Add(
        doc::Facts{table.source,
                   {{"format", file.format},
                    {"layout", file.layout},
                    {"rows", Show(table.Rows(), Style::Count)},
                    {"runs", summary.runs ? Show(*summary.runs, Style::Count) : "unknown"}}});
    TextRows labels;
    for (const auto& [name, rows] : summary.labels)
    {
        labels.push_back(ShareRow(name, rows, table.Rows()));
    }
    section.Add(doc::Tabulate("Classes", {"Label", "Rows", "Share"}, labels));
    TextRows columns;
    for (std::size_t i = 0; i < summary.columns.size(); ++i)
    {
        const Column& column = table.columns[i];
        json["columns"].push_back({{"name", column.name},
                                   {"role", ToString(column.role)},
                                   {"type", ToString(column.type)},
                                   {"unit", column.unit},
                                   {"min", summary.columns[i].least},
                                   {"max", summary.columns[i].most},
                                   {"categories", column.categories.size()},
                                   {"missing", summary.columns[i].missing}});
        columns.push_back({column.name,
                           ToString(column.role),
                           ToString(column.type),
                           DescribeRange(column, summary.columns[i]),
                           Show(summary.columns[i].missing, Style::Count)});
    }
    section.Add(doc::Tabulate("Columns", {"Name", "Role", "Type", "Range", "Missing"}, columns));
    return json;
}

Json
Describe(const ColumnRules& found, doc::Section& section)
{
    constexpr std::size_t SHOWN = 5;
    Json rules = Json::array();
    TextRows rows;
    for (const ColumnRule& rule : found.rules)
    {
        rules.push_back(
            {{"column", rule.column}, {"condition", rule.condition}, {"accuracy", rule.accuracy}});
        rows.push_back({rule.condition, Show(rule.accuracy, Style::Percent)});
    }
    rows.resize(std::min(SHOWN, rows.size()));
    rows.push_back({"(one answer for all rows)", Show(found.baselineAccuracy, Style::Percent)});
    const std::string heading = fmt::format("Not '{}' if", found.ordinary);
    section.Add(doc::Tabulate("The best rules on one column", {heading, "Accuracy"}, rows));
    return {{"class", found.ordinary},
            {"baseline_accuracy", found.baselineAccuracy},
            {"rules", rules}};
}

Json
Describe(const Audit& audit, std::size_t rows, doc::Section& section)
{
    Json json{{"groups", audit.groups}, {"imbalance", audit.imbalance}};
    TextRows findings;
    const auto count = [&](const char* key, std::optional<std::size_t> part, const char* what) {
        json[key] = part;
        if (part && rows > 0)
        {
            findings.push_back(ShareRow(what, *part, rows));
        }
    };
    count("duplicates", audit.duplicates, "duplicates of an earlier row");
    count("feature_duplicates",
          audit.featureDuplicates,
          "rows with the features of an earlier row");
    count("conflicting_rows", audit.conflictingRows, "rows whose features also have another label");
    count("unavoidable_errors", audit.unavoidableErrors, "errors that no model can avoid");
    if (audit.imbalance)
    {
        findings.push_back(
            {"largest class over smallest", fmt::format("{:.1f}", *audit.imbalance)});
    }
    if (audit.groups)
    {
        findings.push_back({"groups: runs without their repeats", fmt::to_string(*audit.groups)});
    }
    findings.push_back({"constant features", fmt::to_string(audit.constantColumns.size())});
    section.Add(doc::Tabulate("What could mislead", {}, findings));
    section.blocks.emplace_back(doc::List{audit.constantColumns});
    json["constant_columns"] = audit.constantColumns;
    json["single_column"] = audit.rules ? Describe(*audit.rules, section) : Json();
    return json;
}

Json
Describe(const ClassComparison& comparison, doc::Section& section)
{
    const auto show = [](const std::optional<ColumnComparison::Quartiles>& quartiles) {
        return quartiles ? fmt::format("{:.4g}", fmt::join(*quartiles, ", ")) : "";
    };
    Json columns = Json::object();
    TextRows rows;
    for (const auto& [name, quartiles, distance] : comparison.columns)
    {
        columns[name] = {{"quartiles", quartiles[0]},
                         {"other_quartiles", quartiles[1]},
                         {"distance", distance}};
        if (distance.value_or(0) > 0)
        {
            rows.push_back(
                {name, show(quartiles[0]), show(quartiles[1]), fmt::format("{:.2f}", *distance)});
        }
    }
    section.Say(fmt::format("{}{}: {} rows against {}",
                            comparison.label,
                            comparison.part == "all" ? "" : ", " + comparison.part,
                            comparison.rows[0],
                            comparison.rows[1]));
    section.Add(doc::Tabulate("", {"Column", "Quartiles", "Against", "Distance"}, rows));
    return {{"class", comparison.label},
            {"part", comparison.part},
            {"rows", comparison.rows[0]},
            {"other_rows", comparison.rows[1]},
            {"columns", columns}};
}

} // namespace

JobOutput
InspectJob::Run(Notes& notes) const
{
    const TableFile file = ReadTableFiles(data, options, notes);
    doc::Section section{"A dataset"};
    Json json = Describe(file, Summarise(file.table, notes), section);
    json.update(Describe(AuditTable(file.table), file.table.Rows(), section));
    if (!against.empty())
    {
        const std::vector<ClassComparison> classes =
            CompareTables(file.table, ReadTable(against, options, notes), notes);
        section.Say(fmt::format("Against {}: the columns that differ, by a distance from 0 to 1",
                                against.string()));
        json["against"] =
            Transformed(classes, [&](const auto& one) { return Describe(one, section); });
    }
    return JobOutput(json, section);
}

} // namespace ns3::wsn
