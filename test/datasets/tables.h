// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TEST_DATASETS_TABLES_H
#define WSN_TEST_DATASETS_TABLES_H

#include "test/harness/harness.h"

#include "ns3/wsn-records.h"
#include "ns3/wsn-table-io.h"

#include <cmath>
#include <sstream>

namespace ns3::wsn::test
{

using Texts = std::vector<std::string>;

/// Each column's name and exact cells on a line, so that a failed comparison shows the difference.
inline std::string
CellsOf(const Table& table)
{
    std::ostringstream text;
    text.precision(17);
    for (const Column& column : table.columns)
    {
        text << column.name << ":";
        for (const double value : column.values)
        {
            if (std::isnan(value))
            {
                text << " missing";
            }
            else if (column.type == Column::Type::Category)
            {
                text << " <" << column.categories.at(static_cast<std::size_t>(value)) << ">";
            }
            else
            {
                text << " " << value + 0.0; // minus zero equals zero
            }
        }
        text << "\n";
    }
    return text.str();
}

/// The cells, and all that describes them.
inline std::string
ContentOf(const Table& table)
{
    std::string text = CellsOf(table) + testing::PrintToString(table.metadata);
    for (const Column& column : table.columns)
    {
        text += "\n" + testing::PrintToString(Texts{ToString(column.type),
                                                    ToString(column.role),
                                                    column.unit,
                                                    column.description});
        text += testing::PrintToString(column.categories);
    }
    return text;
}

inline std::string
Repeat(const std::string& text, int times)
{
    std::string result;
    for (int i = 0; i < times; ++i)
    {
        result += text;
    }
    return result;
}

inline Texts
NamesWithRole(const Table& table, Role role)
{
    Texts names;
    for (const Column& column : table.columns)
    {
        if (column.role == role)
        {
            names.push_back(column.name);
        }
    }
    return names;
}

inline Table
ReadQuietly(const std::filesystem::path& path, const std::string& label = "")
{
    Notes notes;
    return ReadTable(path, {label}, notes);
}

inline Table
ReadCsvText(const std::string& text, const std::string& label = "")
{
    return ReadQuietly(Scratch().Write("in.csv", text), label);
}

/// Node 0 is the head, and a grayhole in even rounds. The last node has no head.
inline Table
MadeUpRecords(int runs, int rounds, int nodes)
{
    Table table = EmptyRecords();
    table.metadata = {{VIEW_KEY, TRUE_VIEW}, {"seed", "7"}};
    WSN_DS_TIMING.Store(table);
    for (int row = 0; row < runs * rounds * nodes; ++row)
    {
        for (Column& column : table.columns)
        {
            column.values.push_back(column.type == Column::Type::Real ? row / 7.0 : row % 5);
        }
        const auto set = [&](const char* name, int value) {
            table.Get(name).values.back() = value;
        };
        const int node = row % nodes;
        const int round = row / nodes % rounds + 1;
        set("run", row / nodes / rounds);
        set("round", round);
        set("node", node);
        set("time_s", 50 * round);
        set("head_id", node == nodes - 1 ? NO_HEAD_ID : 0);
        set("is_head", node == 0 ? 1 : 0);
        set("compromised", node == 0 ? 1 : 0);
        set(LABEL_COLUMN, node == 0 && round % 2 == 0 ? 1 : 0);
    }
    return table;
}

} // namespace ns3::wsn::test

#endif // WSN_TEST_DATASETS_TABLES_H
