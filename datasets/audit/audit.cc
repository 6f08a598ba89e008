// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/audit/audit.h"

#include "datasets/layouts/labels.h"
#include "datasets/table/features.h"
#include "datasets/table/groups.h"
#include "datasets/table/lists.h"

#include "ns3/wsn-records.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{
namespace
{

bool
IsConstant(const std::vector<double>& values)
{
    return std::all_of(values.begin(), values.end(), [&](double value) {
        return value == values.front() || (std::isnan(value) && std::isnan(values.front()));
    });
}

std::optional<double>
Imbalance(const Column& labels)
{
    const auto sizes = Transformed(CountClassRows(labels),
                                   [](const auto& count) -> double { return count.second; });
    if (sizes.size() < 2)
    {
        return std::nullopt;
    }
    const auto [least, most] = std::minmax_element(sizes.begin(), sizes.end());
    return *most / *least;
}

void
CountConflicts(const Groups& twins, const Column& labels, Audit& audit)
{
    std::vector<std::pair<uint32_t, double>> rows; // group and class
    for (std::size_t row = 0; row < labels.values.size(); ++row)
    {
        if (!std::isnan(labels.values[row]))
        {
            rows.emplace_back(twins.ofRow[row], labels.values[row]);
        }
    }
    std::sort(rows.begin(), rows.end());

    std::vector<std::size_t> sizes(twins.count);
    std::vector<std::size_t> majorities(twins.count);
    std::size_t alike = 0;
    for (std::size_t i = 0; i < rows.size(); ++i)
    {
        const uint32_t group = rows[i].first;
        alike = i > 0 && rows[i] == rows[i - 1] ? alike + 1 : 1;
        ++sizes[group];
        majorities[group] = std::max(majorities[group], alike);
    }
    std::size_t conflicting = 0;
    std::size_t errors = 0;
    for (std::size_t group = 0; group < twins.count; ++group)
    {
        conflicting += majorities[group] < sizes[group] ? sizes[group] : 0;
        errors += sizes[group] - majorities[group];
    }
    audit.conflictingRows = conflicting;
    audit.unavoidableErrors = errors;
}

} // namespace

Audit
AuditTable(const Table& table)
{
    Audit audit;
    audit.duplicates = table.Rows() - RepeatedRows(table).count;
    const Column* labels = table.Find(LABEL_COLUMN);
    if (labels != nullptr)
    {
        audit.imbalance = Imbalance(*labels);
    }
    if (std::any_of(table.columns.begin(), table.columns.end(), IsFeature))
    {
        const Groups twins = IdenticalRows(table);
        audit.featureDuplicates = table.Rows() - twins.count;
        if (labels != nullptr)
        {
            CountConflicts(twins, *labels, audit);
        }
    }
    for (const Column& column : table.columns)
    {
        if (IsFeature(column) && IsConstant(column.values))
        {
            audit.constantColumns.push_back(column.name);
        }
    }
    if (const Column* run = table.Find(RUN_COLUMN))
    {
        audit.groups = JoinRepeats(table, GroupBy(*run)).count;
    }
    audit.rules = FindColumnRules(table);
    return audit;
}

} // namespace ns3::wsn
