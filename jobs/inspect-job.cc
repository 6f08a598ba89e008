// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/audit/audit.h"
#include "datasets/audit/table-comparison.h"
#include "datasets/audit/table-summary.h"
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

Json
ToJson(const TableFile& file, const TableSummary& summary)
{
    Json json{{"format", file.format},
              {"layout", file.layout},
              {"rows", file.table.Rows()},
              {"labels", ClassRowsJson(summary.labels)},
              {"runs", OrNull(summary.runs)},
              {"columns", Json::array()},
              {"metadata", file.table.metadata}};

    for (std::size_t i = 0; i < summary.columns.size(); ++i)
    {
        const Column& column = file.table.columns[i];
        json["columns"].push_back({{"name", column.name},
                                   {"role", ToString(column.role)},
                                   {"type", ToString(column.type)},
                                   {"unit", column.unit},
                                   {"min", summary.columns[i].least},
                                   {"max", summary.columns[i].most},
                                   {"categories", column.categories.size()},
                                   {"missing", summary.columns[i].missing}});
    }
    return json;
}

Json
ToJson(const Audit& audit)
{
    Json json{{"groups", OrNull(audit.groups)},
              {"imbalance", OrNull(audit.imbalance)},
              {"duplicates", audit.duplicates},
              {"feature_duplicates", OrNull(audit.featureDuplicates)},
              {"conflicting_rows", OrNull(audit.conflictingRows)},
              {"unavoidable_errors", OrNull(audit.unavoidableErrors)},
              {"constant_columns", audit.constantColumns},
              {"single_column", nullptr}};
    if (audit.rules)
    {
        Json rules = Json::array();
        for (const ColumnRule& rule : audit.rules->rules)
        {
            rules.push_back({{"column", rule.column},
                             {"condition", rule.condition},
                             {"accuracy", rule.accuracy}});
        }
        json["single_column"] = {{"class", audit.rules->ordinary},
                                 {"baseline_accuracy", audit.rules->baselineAccuracy},
                                 {"rules", rules}};
    }
    return json;
}

Json
ToJson(const std::vector<ClassComparison>& comparisons)
{
    Json classes = Json::array();
    for (const ClassComparison& comparison : comparisons)
    {
        Json columns = Json::object();
        for (const auto& [name, quartiles, distance] : comparison.columns)
        {
            columns[name] = {{"quartiles", OrNull(quartiles[0])},
                             {"other_quartiles", OrNull(quartiles[1])},
                             {"distance", OrNull(distance)}};
        }
        classes.push_back({{"class", comparison.label},
                           {"part", comparison.part},
                           {"rows", comparison.rows[0]},
                           {"other_rows", comparison.rows[1]},
                           {"columns", columns}});
    }
    return classes;
}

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

void
Describe(const TableFile& file, const TableSummary& summary, doc::Section& section)
{
    const Table& table = file.table;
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
        columns.push_back({column.name,
                           ToString(column.role),
                           ToString(column.type),
                           DescribeRange(column, summary.columns[i]),
                           Show(summary.columns[i].missing, Style::Count)});
    }
    section.Add(doc::Tabulate("Columns", {"Name", "Role", "Type", "Range", "Missing"}, columns));
}

doc::Tabular
RulesTable(const ColumnRules& found)
{
    constexpr std::size_t SHOWN = 5;
    TextRows rows;
    for (std::size_t i = 0; i < std::min(SHOWN, found.rules.size()); ++i)
    {
        rows.push_back({found.rules[i].condition, Show(found.rules[i].accuracy, Style::Percent)});
    }
    rows.push_back({"(one answer for all rows)", Show(found.baselineAccuracy, Style::Percent)});
    return doc::Tabulate("The best rules on one column",
                         {fmt::format("Not '{}' if", found.ordinary), "Accuracy"},
                         rows);
}

void
Describe(const Audit& audit, std::size_t rows, doc::Section& section)
{
    TextRows findings;
    const auto count = [&](const char* what, std::optional<std::size_t> part) {
        if (part && rows > 0)
        {
            findings.push_back(ShareRow(what, *part, rows));
        }
    };
    count("duplicates of an earlier row", audit.duplicates);
    count("rows with the features of an earlier row", audit.featureDuplicates);
    count("rows whose features also have another label", audit.conflictingRows);
    count("errors that no model can avoid", audit.unavoidableErrors);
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
    if (audit.rules)
    {
        section.Add(RulesTable(*audit.rules));
    }
}

void
Describe(const ClassComparison& comparison, doc::Section& section)
{
    const auto show = [](const std::optional<ColumnComparison::Quartiles>& quartiles) {
        return quartiles ? fmt::format("{:.4g}", fmt::join(*quartiles, ", ")) : "";
    };
    TextRows rows;
    for (const auto& [name, quartiles, distance] : comparison.columns)
    {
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
}

} // namespace

JobOutput
InspectJob::Run(Notes& notes) const
{
    const TableFile file = ReadTableFiles(data, options, notes);
    const TableSummary summary = Summarise(file.table, notes);
    const Audit audit = AuditTable(file.table);
    Json json = ToJson(file, summary);
    json.update(ToJson(audit));
    doc::Section section{"A dataset"};
    Describe(file, summary, section);
    Describe(audit, file.table.Rows(), section);
    if (!against.empty())
    {
        const std::vector<ClassComparison> classes =
            CompareTables(file.table, ReadTable(against, options, notes), notes);
        json["against"] = ToJson(classes);
        section.Say(fmt::format("Against {}: the columns that differ, by a distance from 0 to 1",
                                against.string()));
        for (const ClassComparison& one : classes)
        {
            Describe(one, section);
        }
    }
    return JobOutput(json, section);
}

} // namespace ns3::wsn
