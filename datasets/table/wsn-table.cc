// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-table.h"

#include "datasets/table/categories.h"
#include "datasets/table/lists.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{

std::size_t
Column::Intern(const std::string& category)
{
    const auto index = static_cast<std::size_t>(
        std::find(categories.begin(), categories.end(), category) - categories.begin());
    if (index == categories.size())
    {
        categories.push_back(category);
    }
    return index;
}

std::vector<std::pair<std::string, std::size_t>>
Column::CountCategories() const
{
    auto counts = Transformed(categories, [](const std::string& category) {
        return std::pair(category, std::size_t{0});
    });
    for (const double value : values)
    {
        if (!std::isnan(value))
        {
            ++counts.at(static_cast<std::size_t>(value)).second;
        }
    }
    return counts;
}

const char*
ToString(Role role)
{
    return role == Role::Key ? "key" : role == Role::Feature ? "feature" : "truth";
}

const char*
ToString(Column::Type type)
{
    return type == Column::Type::Integer ? "integer"
           : type == Column::Type::Real  ? "real"
                                         : "category";
}

std::size_t
Table::Rows() const
{
    return columns.empty() ? 0 : columns.front().values.size();
}

std::vector<std::string>
Table::ColumnNames() const
{
    return Transformed(columns, &Column::name);
}

const Column*
Table::Find(const std::string& name) const
{
    const auto found = std::find_if(columns.begin(), columns.end(), [&](const Column& column) {
        return column.name == name;
    });
    return found == columns.end() ? nullptr : &*found;
}

Column*
Table::Find(const std::string& name)
{
    return const_cast<Column*>(std::as_const(*this).Find(name));
}

const Column&
Table::Get(const std::string& name) const
{
    if (const Column* column = Find(name))
    {
        return *column;
    }
    throw Error((source.empty() ? "" : source + ": ") +
                DescribeUnknown("column", name, ColumnNames()));
}

Column&
Table::Get(const std::string& name)
{
    return const_cast<Column&>(std::as_const(*this).Get(name));
}

Table
Table::Select(const std::vector<std::size_t>& rows) const
{
    Table result{{}, metadata, source};
    for (const Column& from : columns)
    {
        Column to{from.name, from.type, from.role, from.unit, from.description, from.categories};
        to.values = Transformed(rows, [&](std::size_t row) { return from.values[row]; });
        result.columns.push_back(std::move(to));
    }
    return result;
}

std::string
Table::Stated(const std::string& key) const
{
    const auto found = metadata.find(key);
    return found == metadata.end() ? "" : found->second;
}

void
Table::Append(const Table& other)
{
    if (columns.empty())
    {
        *this = other;
        return;
    }
    for (const Column& to : columns)
    {
        if (to.IsCategory() != other.Get(to.name).IsCategory())
        {
            throw Error(
                fmt::format("column '{}' holds text in one of {} and {}, and numbers in the "
                            "other. Make the two agree.",
                            to.name,
                            source,
                            other.source));
        }
    }
    for (Column& to : columns)
    {
        const Column& from = other.Get(to.name);
        std::vector<double> values = from.values;
        if (to.IsCategory())
        {
            Recode(values, InternAll(to, from.categories));
        }
        to.type = from.type == Column::Type::Real ? from.type : to.type;
        to.values.insert(to.values.end(), values.begin(), values.end());
    }
}

} // namespace ns3::wsn
