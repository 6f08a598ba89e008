// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/audit/audit.h"
#include "datasets/audit/table-comparison.h"
#include "datasets/audit/table-summary.h"
#include "datasets/table/lists.h"
#include "jobs/data-jobs.h"
#include "jobs/describe-table.h"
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

/// Each function of this name adds to the section, and returns the same as JSON.
Json
Describe(const TableFile& file, const TableSummary& summary, doc::Section& section)
{
    const Table& table = file.table;
    const std::string checksum = ChecksumOfValues(table);
    Json json{{"format", file.format},
              {"layout", file.layout},
              {"rows", table.Rows()},
              {"labels", ClassRowsJson(summary.labels)},
              {"runs", summary.runs},
              {"checksum", checksum},
              {"columns", Json::array()},
              {"metadata", table.metadata}};
    section.Add(doc::Facts{table.source,
                           {{"format", file.format},
                            {"layout", file.layout},
                            {"rows", Show(table.Rows(), Style::Count)},
                            {"runs", summary.runs ? Show(*summary.runs, Style::Count) : "unknown"},
                            {"checksum", checksum}}});
    TextRows labels;
    for (const auto& [name, rows] : summary.labels)
    {
        labels.push_back(ShareRow(name, rows, table.Rows()));
    }
    section.Add(doc::Tabulate("Classes", {"Label", "Rows", "Share"}, labels));
    json["columns"] = DescribeColumns(table, summary, doc::Detail::Brief, section);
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
    json.update(DescribeAudit(AuditTable(file.table), file.table.Rows(), section));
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
