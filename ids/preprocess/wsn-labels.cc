// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-labels.h"

#include "datasets/layouts/labels.h"
#include "datasets/table/lists.h"
#include "datasets/table/match-names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{
namespace
{

bool
IsAmongInAnyCase(const std::string& className, const std::vector<std::string>& names)
{
    return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
        return Folded(name) == Folded(className);
    });
}

} // namespace

Column
LabelsFor(Task task, Column labels)
{
    if (task == Task::Binary)
    {
        for (double& value : labels.values)
        {
            if (!std::isnan(value))
            {
                value = IsNormal(labels.categories[static_cast<std::size_t>(value)]) ? 0 : 1;
            }
        }
        labels.categories = {NORMAL_LABEL, ATTACK_LABEL};
    }
    return labels;
}

std::vector<std::string>
CategoriesWithRows(const Column& column)
{
    return Transformed(CountClassRows(column), [](const auto& count) { return count.first; });
}

Task
TaskToLearn(const Table& table, Task asked)
{
    const std::vector<std::string> classes = CategoriesWithRows(LabelsOf(table));
    if (classes.size() < 2)
    {
        throw Error(fmt::format("{}: {}, and a detector needs two classes to learn from. Use data "
                                "with both normal and attack rows.",
                                table.source,
                                classes.empty() ? "no row has a label"
                                                : "there is only one class, '" + classes[0] + "'"));
    }
    const auto normal =
        static_cast<std::size_t>(std::count_if(classes.begin(), classes.end(), IsNormal));
    if (asked == Task::Multiclass || (normal > 0 && normal < classes.size()))
    {
        return asked;
    }
    if (classes.size() > 2)
    {
        throw Error(
            fmt::format("{}: the binary task sets the class '{}' against the rest, but the "
                        "classes are {}. Pick two with --classes, or use --task multiclass.",
                        table.source,
                        NORMAL_LABEL,
                        fmt::join(classes, ", ")));
    }
    return Task::Multiclass;
}

void
RequireClasses(const Table& table, const std::vector<std::string>& classes)
{
    const std::vector<std::string> known = CategoriesWithRows(LabelsOf(table));
    for (const std::string& name : classes)
    {
        if (!IsAmongInAnyCase(name, known))
        {
            throw Error(table.source + ": " + DescribeUnknown("class", name, known));
        }
    }
}

Table
RowsOfClasses(Table table, const std::vector<std::string>& classes)
{
    const Column& labels = LabelsOf(table);
    if (classes.empty())
    {
        return table;
    }
    const std::vector<bool> wanted = Transformed(labels.categories, [&](const std::string& name) {
        return IsAmongInAnyCase(name, classes);
    });
    const std::vector<std::size_t> kept = RowsWhere(table.Rows(), [&](std::size_t row) {
        const double code = labels.values[row];
        return !std::isnan(code) && wanted[static_cast<std::size_t>(code)];
    });
    if (kept.empty())
    {
        throw Error(fmt::format("{}: no row has a class among {}. Use data that has such rows.",
                                table.source,
                                fmt::join(classes, ", ")));
    }
    return table.Select(kept);
}

} // namespace ns3::wsn
