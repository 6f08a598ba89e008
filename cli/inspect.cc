// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/terminal.h"
#include "cli/verb.h"

#include "ns3/wsn-table-io.h"
#include "ns3/wsn-table-summary.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace ns3::wsn::cli
{
namespace
{

using Cells = std::vector<std::vector<std::string>>;

Json
ToJson(const TableFile& file, const TableSummary& summary)
{
    Json json{{"format", file.format},
              {"layout", file.layout},
              {"rows", file.table.Rows()},
              {"labels", Json::object()},
              {"runs", summary.runs ? Json(*summary.runs) : Json()},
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
        labels.push_back(
            {name, fmt::to_string(rows), fmt::format("{:.2f}%", 100.0 * rows / table.Rows())});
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

class Inspect : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.Required("DATA", m_data, "A dataset: CSV, gzipped CSV, HDF5 or SQLite");
        arguments.Text("--label", m_options.label, "The label's column, by name or position");
    }

    void Run(Json& json, std::string& text, Notes& notes) override
    {
        const TableFile file = ReadTableFile(m_data, m_options, notes);
        const TableSummary summary = Summarise(file.table, notes);
        json = ToJson(file, summary);
        text = ToText(file, summary);
    }

  private:
    std::string m_data;
    ReadOptions m_options;
};

const RegisterVerb<Inspect> g_inspect("inspect",
                                      "Say what a dataset holds, as wsn-ids reads it",
                                      "inspect WSN-DS.csv");

} // namespace
} // namespace ns3::wsn::cli
