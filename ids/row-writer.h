// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ROW_WRITER_H
#define WSN_ROW_WRITER_H

#include "ns3/wsn-metrics.h"
#include "ns3/wsn-table.h"

#include <cmath>

namespace ns3::wsn
{

/// Builds a table row by row. The first row names the columns.
class RowWriter
{
  public:
    /// An empty text is missing.
    void Text(const std::string& name, const std::string& text)
    {
        Column& column = Named(name, Column::Type::Category);
        column.values.push_back(text.empty() ? NAN : static_cast<double>(column.Intern(text)));
    }

    void Integer(const std::string& name, double value)
    {
        Named(name, Column::Type::Integer).values.push_back(value);
    }

    void Real(const std::string& name, std::optional<double> value)
    {
        Named(name, Column::Type::Real).values.push_back(value.value_or(NAN));
    }

    void Reals(const NamedFigures& figures)
    {
        for (const auto& [name, value] : figures)
        {
            Real(name, value);
        }
    }

    const Table& Rows() const
    {
        return m_table;
    }

  private:
    Column& Named(const std::string& name, Column::Type type)
    {
        Column* column = m_table.Find(name);
        return column != nullptr ? *column : m_table.columns.emplace_back(Column{name, type});
    }

    Table m_table;
};

} // namespace ns3::wsn

#endif // WSN_ROW_WRITER_H
