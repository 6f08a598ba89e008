// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/layouts/labels.h"
#include "datasets/layouts/layouts.h"
#include "datasets/table/lists.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <set>

namespace ns3::wsn
{
namespace
{

using Rows = std::vector<std::size_t>;

/// In a smaller table, or with fewer rows to a value, a column can follow the label by chance.
constexpr std::size_t LEAST_ROWS_TO_JUDGE = 20;
constexpr std::size_t LEAST_ROWS_A_CLASS = 2;
constexpr std::size_t LEAST_ROWS_A_TEXT = 10;

/// The rows that SMOTE did not make. It fills no column of truth but the label.
Rows
RealRows(const Table& table)
{
    const Column* marks = table.Find(SYNTHETIC_COLUMN);
    return RowsWhere(table.Rows(),
                     [&](std::size_t row) { return marks == nullptr || marks->values[row] != 1; });
}

/// Whether each class has one value, and they are not all the same. An empty cell is passed over,
/// unless its class has nothing else.
bool
FollowsFromLabel(const Column& column, const Column& label, const Rows& rows)
{
    struct ClassValues
    {
        double value{NAN};
        std::size_t filled{0};
        std::size_t empty{0};
    };

    std::vector<ClassValues> ofClass(label.categories.size());
    for (const std::size_t row : rows)
    {
        ClassValues& seen = ofClass[static_cast<std::size_t>(label.values[row])];
        const double value = column.values[row];
        if (std::isnan(value))
        {
            ++seen.empty;
        }
        else if (seen.filled++ == 0)
        {
            seen.value = value;
        }
        else if (value != seen.value)
        {
            return false;
        }
    }
    std::set<double> values;
    for (const ClassValues& seen : ofClass)
    {
        if (seen.filled >= LEAST_ROWS_A_CLASS && seen.filled > seen.empty)
        {
            values.insert(seen.value);
        }
        else if (seen.filled == 0 && seen.empty >= LEAST_ROWS_A_CLASS)
        {
            values.insert(HUGE_VAL);
        }
    }
    return values.size() > 1;
}

/// Whether each text, and the empty cell, occurs in one class only. Numbers that do so are left
/// alone, since a good measurement may part the classes too.
bool
NamesSubclasses(const Column& column, const Column& label, const Rows& rows)
{
    const std::size_t texts = column.categories.size();
    if (!column.IsCategory() || texts * LEAST_ROWS_A_TEXT > rows.size())
    {
        return false;
    }
    std::vector<double> classOf(texts + 1, -1);
    bool several = false;
    for (const std::size_t row : rows)
    {
        const double code = column.values[row];
        double& known = classOf[std::isnan(code) ? texts : static_cast<std::size_t>(code)];
        if (known >= 0 && known != label.values[row])
        {
            return false;
        }
        known = label.values[row];
        several = several || known != label.values[rows.front()];
    }
    return several;
}

} // namespace

void
LeaveOutLabelLeaks(Table& table, Notes& notes)
{
    const Column* label = table.Find(LABEL_COLUMN);
    const Rows rows = RealRows(table);
    if (label == nullptr || rows.size() < LEAST_ROWS_TO_JUDGE)
    {
        return;
    }
    const CsvLayout layout(table.ColumnNames());
    std::vector<std::string> names;
    for (Column& column : table.columns)
    {
        if (column.role == Role::Feature && layout.Known(column.name) == nullptr &&
            (FollowsFromLabel(column, *label, rows) || NamesSubclasses(column, *label, rows)))
        {
            column.role = Role::Truth;
            names.push_back(column.name);
        }
    }
    if (!names.empty())
    {
        notes.push_back(fmt::format("{}: left out of the features, as it only restates the label: "
                                    "'{}'.",
                                    table.source,
                                    fmt::join(names, "', '")));
    }
}

} // namespace ns3::wsn
