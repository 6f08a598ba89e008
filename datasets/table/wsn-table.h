// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TABLE_H
#define WSN_TABLE_H

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace ns3::wsn
{

/// Only features reach a model.
enum class Role
{
    Key,
    Feature,
    Truth,
};

struct Column
{
    enum class Type
    {
        Integer,
        Real,
        Category, ///< each value is an index into `categories`
    };

    std::string name;
    Type type{Type::Real};
    Role role{Role::Feature};
    std::string unit{};
    std::string description{};
    std::vector<std::string> categories{};
    std::vector<double> values{}; ///< NaN where missing

    bool IsCategory() const
    {
        return type == Type::Category;
    }

    /// The index of a category, which is added at the end if it is new.
    std::size_t Intern(const std::string& category);
    /// Each category with its number of rows, in the column's order, empty ones included.
    std::vector<std::pair<std::string, std::size_t>> CountCategories() const;
};

/// The words for these in files and messages.
const char* ToString(Role role);
const char* ToString(Column::Type type);

/// Named columns of equal length, and what is known about the whole.
struct Table
{
    std::vector<Column> columns;
    std::map<std::string, std::string> metadata{};
    std::string source{}; ///< how messages name this table, usually its path

    std::size_t Rows() const;
    std::vector<std::string> ColumnNames() const;

    /// That entry of the metadata; empty if there is none.
    std::string Stated(const std::string& key) const;

    /// Null if there is no such column.
    const Column* Find(const std::string& name) const;
    Column* Find(const std::string& name);
    /// Throws, with the near matches, if there is no such column.
    const Column& Get(const std::string& name) const;
    Column& Get(const std::string& name);

    /// Those rows, in that order.
    Table Select(const std::vector<std::size_t>& rows) const;
    /// Adds the rows of `other`, which has at least these columns. Categories are matched by name.
    /// A table without columns becomes a copy.
    void Append(const Table& other);
};

} // namespace ns3::wsn

#endif // WSN_TABLE_H
