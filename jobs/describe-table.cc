// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/describe-table.h"

#include "jobs/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{
namespace
{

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

Json
DescribeRules(const ColumnRules& found, doc::Section& section)
{
    constexpr std::size_t SHOWN = 5;
    Json rules = Json::array();
    std::vector<doc::Tabular::Row> rows;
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
    Json byClass = Json::object();
    rows.clear();
    for (const auto& [label, column, condition, f1] : found.byClass)
    {
        byClass[label] = {{"column", column}, {"condition", condition}, {"f1", f1}};
        rows.push_back({label, condition, Show(f1, Style::Score)});
    }
    doc::Tabular table = doc::Tabulate(
        fmt::format("The best such rule for each class, against '{}'", found.ordinary),
        {"Class", "If", "F1"},
        rows);
    table.isText[1] = true;
    section.Add(table);
    return {{"class", found.ordinary},
            {"baseline_accuracy", found.baselineAccuracy},
            {"rules", rules},
            {"by_class", byClass}};
}

} // namespace

doc::Tabular::Row
ShareRow(const std::string& name, std::size_t part, std::size_t whole)
{
    return {name, Show(part, Style::Count), Show(1.0 * part / whole, Style::Percent)};
}

Json
DescribeColumns(const Table& table,
                const TableSummary& summary,
                doc::Detail detail,
                doc::Section& section)
{
    Json json = Json::array();
    std::vector<doc::Tabular::Row> rows;
    doc::Tabular::Row headings{"Name", "Role", "Type", "Range", "Missing", "Unit", "Meaning"};
    headings.resize(headings.size() - (detail == doc::Detail::Whole ? 0 : 2));
    for (std::size_t i = 0; i < summary.columns.size(); ++i)
    {
        const Column& column = table.columns[i];
        json.push_back({{"name", column.name},
                        {"role", ToString(column.role)},
                        {"type", ToString(column.type)},
                        {"unit", column.unit},
                        {"description", column.description},
                        {"min", summary.columns[i].least},
                        {"max", summary.columns[i].most},
                        {"categories", column.categories.size()},
                        {"missing", summary.columns[i].missing}});
        rows.push_back({column.name,
                        ToString(column.role),
                        ToString(column.type),
                        DescribeRange(column, summary.columns[i]),
                        Show(summary.columns[i].missing, Style::Count),
                        column.unit,
                        column.description});
        rows.back().resize(headings.size());
    }
    doc::Tabular shown =
        doc::Tabulate(detail == doc::Detail::Whole ? "" : "Columns", headings, rows);
    std::fill(shown.isText.begin() + 5, shown.isText.end(), true);
    section.Add(shown);
    return json;
}

Json
DescribeAudit(const Audit& audit, std::size_t rows, doc::Section& section)
{
    Json json{{"groups", audit.groups}, {"imbalance", audit.imbalance}};
    std::vector<doc::Tabular::Row> findings;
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
    section.Add(doc::List{audit.constantColumns});
    json["constant_columns"] = audit.constantColumns;
    json["single_column"] = audit.rules ? DescribeRules(*audit.rules, section) : Json();
    return json;
}

} // namespace ns3::wsn
