// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/table-builder.h"

#include "datasets/layouts/keys.h"
#include "datasets/layouts/labels.h"
#include "datasets/table/numbers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

bool
IsPadding(const Column& column)
{
    return IsUnnamed(column.name) && IsAllMissing(column.values);
}

bool
HaveEqualCells(const Column& a, const Column& b)
{
    return a.categories == b.categories &&
           std::equal(a.values.begin(), a.values.end(), b.values.begin(), [](double x, double y) {
               return x == y || (std::isnan(x) && std::isnan(y));
           });
}

/// Leaves out a column that repeats an earlier one, name and cells.
void
RemoveTwins(Table& table, Notes& notes)
{
    for (auto column = table.columns.begin(); column != table.columns.end();)
    {
        const Column& first = table.Get(column->name);
        if (&first == &*column)
        {
            ++column;
            continue;
        }
        if (!HaveEqualCells(first, *column))
        {
            throw Error(fmt::format(
                "{}: two columns are named '{}', and they differ. Rename or remove one.",
                table.source,
                first.name));
        }
        notes.push_back(
            fmt::format("{} has the column '{}' twice. It counts once.", table.source, first.name));
        column = table.columns.erase(column);
    }
}

} // namespace

TableBuilder::TableBuilder(const std::string& source,
                           std::vector<std::string> names,
                           const ReadOptions& options,
                           const char* unit,
                           const std::vector<bool>& areTexts)
    : m_source(source),
      m_names(std::move(names)),
      m_layout(m_names),
      m_label(FindLabel(m_names, options.label, source))
{
    for (std::size_t i = 0; i < m_names.size(); ++i)
    {
        const Expect expect = i == m_label                         ? Expect::Labels
                              : m_layout.HoldsNumbers(m_names[i])  ? Expect::Numbers
                              : i < areTexts.size() && areTexts[i] ? Expect::Texts
                                                                   : Expect::Anything;
        columns.emplace_back(fmt::format("{}, {}", source, unit), m_names[i], expect, m_marks);
    }
}

PlainTable
TableBuilder::Finish(std::string format, Notes& notes, char separator)
{
    Table table{{}, {}, m_source};
    std::vector<std::string> infinities;
    for (CsvColumn& column : columns)
    {
        table.columns.push_back(column.Finish());
        if (column.Infinities() > 0)
        {
            infinities.push_back(
                fmt::format("{} in '{}'", column.Infinities(), table.columns.back().name));
        }
    }
    if (!infinities.empty())
    {
        notes.push_back(fmt::format("{}: infinite values count as missing: {}.",
                                    m_source,
                                    fmt::join(infinities, ", ")));
    }
    m_marks.Check(separator);
    if (m_label)
    {
        MakeLabel(table, *m_label);
    }
    RemoveTwins(table, notes);
    table.columns.erase(std::remove_if(table.columns.begin(), table.columns.end(), IsPadding),
                        table.columns.end());
    m_layout.Describe(table, notes);
    return {std::move(table), m_layout, m_names, std::move(format)};
}

} // namespace ns3::wsn
