// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TOY_TABLES_H
#define WSN_TOY_TABLES_H

#include "ns3/wsn-records.h"

#include <random>

namespace ns3::wsn::test
{

inline Column
NumberColumn(const std::string& name, std::vector<double> values, Role role = Role::Feature)
{
    return {name, Column::Type::Real, role, "", "", {}, std::move(values)};
}

inline Column
TextColumn(const std::string& name, const std::vector<std::string>& texts)
{
    Column column{name, Column::Type::Category, name == LABEL_COLUMN ? Role::Truth : Role::Feature};
    for (const std::string& text : texts)
    {
        column.values.push_back(column.Intern(text));
    }
    return column;
}

/**
 * Runs of 20 nodes and 10 rounds: 14 normal nodes, 4 blackholes and 2 of dos. Feature `x` is
 * `separation` higher for a blackhole, and `y` for dos; both have uniform noise of width 1.
 */
inline Table
ToyRuns(int runs, double separation, uint32_t seed = 1)
{
    Table table{{NumberColumn("run", {}, Role::Key),
                 NumberColumn("node", {}, Role::Key),
                 NumberColumn("x", {}),
                 NumberColumn("y", {}),
                 EmptyRecords().Get(LABEL_COLUMN)},
                {{VIEW_KEY, TRUE_VIEW}},
                "toy"};
    std::mt19937 random(seed);
    const auto noise = [&] { return random() / (std::mt19937::max() + 1.0); };
    for (int row = 0; row < runs * 200; ++row)
    {
        const int run = row / 200;
        const int node = row % 20;
        const std::string label = node < 14 ? NORMAL_LABEL : node < 18 ? "blackhole" : "dos";
        table.Get("run").values.push_back(run);
        table.Get("node").values.push_back(node);
        table.Get("x").values.push_back(noise() + (label == "blackhole" ? separation : 0));
        table.Get("y").values.push_back(noise() + (label == "dos" ? separation : 0));
        Column& labels = table.Get(LABEL_COLUMN);
        labels.values.push_back(labels.Intern(label));
    }
    return table;
}

} // namespace ns3::wsn::test

#endif // WSN_TOY_TABLES_H
