// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-learning-data.h"

#include "ns3/wsn-context.h"
#include "ns3/wsn-labels.h"
#include "ns3/wsn-table-io.h"

#include <algorithm>

namespace ns3::wsn
{

Table
ReadAllRows(const DataSource& source, bool context, Notes& notes)
{
    Table table = ReadTable(source.path, {source.label}, notes);
    if (context)
    {
        table = ContextStage().Apply(std::move(table));
    }
    return table;
}

Table
ReadTrainingRows(const DataSource& source, bool context, Notes& notes)
{
    Table table = ReadAllRows(source, context, notes);
    RequireClasses(table, source.classes);
    return RowsOfClasses(std::move(table), source.classes);
}

Table
ReadTestRows(const std::filesystem::path& path,
             const DataSource& source,
             bool context,
             Notes& notes)
{
    return RowsOfClasses(ReadAllRows({path, source.label}, context, notes), source.classes);
}

ClassRows
CountClassRows(const Column& labels)
{
    ClassRows counts = labels.CountCategories();
    counts.erase(std::remove_if(counts.begin(),
                                counts.end(),
                                [](const auto& one) { return one.second == 0; }),
                 counts.end());
    return counts;
}

} // namespace ns3::wsn
