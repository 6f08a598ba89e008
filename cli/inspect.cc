// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/terminal.h"
#include "cli/verb.h"
#include "datasets/audit/table-comparison.h"
#include "datasets/audit/table-summary.h"
#include "ids/audit/audit.h"

#include "ns3/wsn-table-io.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace ns3::wsn::cli
{
namespace
{

using Cells = std::vector<std::vector<std::string>>;

constexpr std::size_t SHOWN_RULES = 5;

template <typename T>
Json
OrNull(const std::optional<T>& value)
{
    return value ? Json(*value) : Json();
}

std::string
Percent(double share)
{
    return fmt::format("{:.2f}%", 100 * share);
}

Json
ToJson(const TableFile& file, const TableSummary& summary)
{
    Json json{{"format", file.format},
              {"layout", file.layout},
              {"rows", file.table.Rows()},
              {"labels", Json::object()},
              {"runs", OrNull(summary.runs)},
              {"columns", Json::array()},
              {"metadata", file.table.metadata}};
    for (const auto& [name, rows] : summary.labels)
    {
        json["labels"][name] = rows;
    }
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
Range(const Column& column, const ColumnSummary& summary)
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

std::string
ToText(const TableFile& file, const TableSummary& summary)
{
    const Table& table = file.table;
    std::string text =
        table.source + "\n" +
        AlignColumns({{"format", file.format},
                      {"layout", file.layout},
                      {"rows", fmt::to_string(table.Rows())},
                      {"runs", summary.runs ? fmt::to_string(*summary.runs) : "unknown"}});
    Cells labels{{"label", "rows", "share"}};
    for (const auto& [name, rows] : summary.labels)
    {
        labels.push_back({name, fmt::to_string(rows), Percent(1.0 * rows / table.Rows())});
    }
    Cells columns{{"column", "role", "type", "range", "missing"}};
    for (std::size_t i = 0; i < summary.columns.size(); ++i)
    {
        const Column& column = table.columns[i];
        columns.push_back({column.name,
                           ToString(column.role),
                           ToString(column.type),
                           Range(column, summary.columns[i]),
                           fmt::to_string(summary.columns[i].missing)});
    }
    return text + (summary.labels.empty() ? "" : "\n" + AlignColumns(labels)) + "\n" +
           AlignColumns(columns);
}

std::string
ToText(const ColumnRules& found)
{
    Cells cells{{fmt::format("not '{}' if", found.ordinary), "accuracy"}};
    for (std::size_t i = 0; i < std::min(SHOWN_RULES, found.rules.size()); ++i)
    {
        cells.push_back({found.rules[i].condition, Percent(found.rules[i].accuracy)});
    }
    cells.push_back({"(one answer for all rows)", Percent(found.baselineAccuracy)});
    return "\nThe best rules on one column\n" + AlignColumns(cells);
}

std::string
ToText(const Audit& audit, std::size_t rows)
{
    Cells cells;
    const auto count = [&](const char* what, std::optional<std::size_t> part) {
        if (part && rows > 0)
        {
            cells.push_back({what, fmt::to_string(*part), Percent(1.0 * *part / rows)});
        }
    };
    count("duplicates of an earlier row", audit.duplicates);
    count("rows with the features of an earlier row", audit.featureDuplicates);
    count("rows whose features also have another label", audit.conflictingRows);
    count("errors that no model can avoid", audit.unavoidableErrors);
    if (audit.imbalance)
    {
        cells.push_back({"largest class over smallest", fmt::format("{:.1f}", *audit.imbalance)});
    }
    if (audit.groups)
    {
        cells.push_back({"groups: runs without their repeats", fmt::to_string(*audit.groups)});
    }
    cells.push_back({"constant features", fmt::to_string(audit.constantColumns.size())});
    std::string text = "\nWhat could mislead\n" + AlignColumns(cells);
    for (const std::string& name : audit.constantColumns)
    {
        text += fmt::format("    {}\n", name);
    }
    return text + (audit.rules ? ToText(*audit.rules) : "");
}

std::string
ToText(const ClassComparison& comparison)
{
    const auto show = [](const std::optional<ColumnComparison::Quartiles>& quartiles) {
        return quartiles ? fmt::format("{:.4g}", fmt::join(*quartiles, ", ")) : "";
    };
    Cells cells{{"column", "quartiles", "against", "distance"}};
    for (const auto& [name, quartiles, distance] : comparison.columns)
    {
        if (distance.value_or(0) > 0)
        {
            cells.push_back(
                {name, show(quartiles[0]), show(quartiles[1]), fmt::format("{:.2f}", *distance)});
        }
    }
    return fmt::format("\n{}{}: {} rows against {}\n{}",
                       comparison.label,
                       comparison.part == "all" ? "" : ", " + comparison.part,
                       comparison.rows[0],
                       comparison.rows[1],
                       cells.size() > 1 ? AlignColumns(cells) : "");
}

class Inspect : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.Files("DATA",
                        m_data,
                        "A dataset, in one or more files: CSV, gzipped CSV, HDF5 or SQLite");
        arguments.Text("--label", m_options.label, "The label's column, by name or position");
        arguments.Text("--against",
                       m_other,
                       "Another dataset, to compare with class by class and column by column");
    }

    void Run(Json& json, std::string& text, Notes& notes) override
    {
        const TableFile file = ReadTableFiles(m_data, m_options, notes);
        const TableSummary summary = Summarise(file.table, notes);
        const Audit audit = AuditTable(file.table);
        json = ToJson(file, summary);
        json.update(ToJson(audit));
        text = ToText(file, summary) + ToText(audit, file.table.Rows());
        if (!m_other.empty())
        {
            const std::vector<ClassComparison> comparisons =
                CompareTables(file.table, ReadTable(m_other, m_options, notes), notes);
            json["against"] = ToJson(comparisons);
            text +=
                fmt::format("\nAgainst {}: the columns that differ, by a distance from 0 to 1\n",
                            m_other);
            for (const ClassComparison& comparison : comparisons)
            {
                text += ToText(comparison);
            }
        }
    }

  private:
    Paths m_data;
    std::string m_other;
    ReadOptions m_options;
};

const RegisterVerb<Inspect> g_inspect(
    "inspect",
    "Say what a dataset holds, and what would mislead a classifier",
    "inspect WSN-DS.csv");

} // namespace
} // namespace ns3::wsn::cli
