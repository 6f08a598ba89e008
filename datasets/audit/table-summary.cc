// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/audit/table-summary.h"

#include "datasets/layouts/labels.h"
#include "datasets/table/lists.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace ns3::wsn
{
namespace
{

ColumnSummary
SummariseColumn(const Column& column)
{
    ColumnSummary summary{0, NAN, NAN};
    for (const double value : column.values)
    {
        if (std::isnan(value))
        {
            ++summary.missing;
        }
        else if (!column.IsCategory())
        {
            summary.least = std::min(value, summary.least); // `value` while the other is NaN
            summary.most = std::max(value, summary.most);
        }
    }
    return summary;
}

} // namespace

TableSummary
Summarise(const Table& table, Notes& notes)
{
    TableSummary summary;
    summary.columns = Transformed(table.columns, SummariseColumn);
    if (const Column* run = table.Find("run"))
    {
        std::set<double> runs;
        std::copy_if(run->values.begin(),
                     run->values.end(),
                     std::inserter(runs, runs.end()),
                     [](double value) { return !std::isnan(value); });
        summary.runs = runs.size();
    }
    const Column* label = table.Find(LABEL_COLUMN);
    if (label == nullptr)
    {
        notes.push_back(fmt::format(
            "{} has no label column. To learn from it, name the column of classes with --label.",
            table.source));
        return summary;
    }
    summary.labels = CountClassRows(*label);
    if (summary.labels.size() == 1)
    {
        notes.push_back(fmt::format("{} has one class only, '{}'. Learning takes two or more.",
                                    table.source,
                                    summary.labels.front().first));
    }
    return summary;
}

} // namespace ns3::wsn
