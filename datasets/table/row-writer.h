// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ROW_WRITER_H
#define WSN_ROW_WRITER_H

#include "ns3/wsn-table.h"

#include <cmath>
#include <optional>

namespace ns3::wsn
{

/// Builds a table row by row. The first row names the columns.
class RowWriter
{
  public:
    /// What a dataset says about a column.
    struct About
    {
        Role role;
        const char* unit;
        const char* description;
    };

    RowWriter() = default;

    /// Goes on below those rows.
    explicit RowWriter(Table rows)
        : m_table(std::move(rows))
    {
    }

    /// An empty text is missing.
    void Text(const std::string& name, const std::string& text, const About& about = PLAIN)
    {
        Column& column = Named(name, Column::Type::Category, about);
        column.values.push_back(text.empty() ? NAN : static_cast<double>(column.Intern(text)));
    }

    void Integer(const std::string& name, double value, const About& about = PLAIN)
    {
        Named(name, Column::Type::Integer, about).values.push_back(value);
    }

    void Real(const std::string& name, std::optional<double> value, const About& about = PLAIN)
    {
        Named(name, Column::Type::Real, about).values.push_back(value.value_or(NAN));
    }

    const Table& Rows() const&
    {
        return m_table;
    }

    Table Rows() &&
    {
        return std::move(m_table);
    }

  private:
    static constexpr About PLAIN{Role::Feature, "", ""};

    Column& Named(const std::string& name, Column::Type type, const About& about)
    {
        Column* column = m_table.Find(name);
        return column != nullptr
                   ? *column
                   : m_table.columns.emplace_back(
                         Column{name, type, about.role, about.unit, about.description});
    }

    Table m_table;
};

} // namespace ns3::wsn

#endif // WSN_ROW_WRITER_H
