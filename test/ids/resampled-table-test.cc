// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/features.h"
#include "ids/training-set.h"
#include "test/harness/harness.h"
#include "test/ids/toy-tables.h"

#include <set>

namespace ns3::wsn::test
{
namespace
{

std::vector<double>
RowOf(const Table& table, std::size_t row)
{
    std::vector<double> cells;
    for (const char* name : {"run", "node", "x", "y", LABEL_COLUMN})
    {
        cells.push_back(table.Get(name).values[row]);
    }
    return cells;
}

TEST(ResampledTable, RealRowsKeepTheirBitsAndSyntheticOnesTheirUnits)
{
    Table table = ToyRuns(1, 0.7);
    for (double& x : table.Get("x").values)
    {
        x += 1e9; // which single precision could not hold
    }
    std::set<std::vector<double>> real;
    for (std::size_t row = 0; row < table.Rows(); ++row)
    {
        real.insert(RowOf(table, row));
    }
    Notes notes;
    const Table result = ResampleTable(table, {}, notes);

    std::size_t kept = 0;
    std::set<double> made;
    for (std::size_t row = 0; row < result.Rows(); ++row)
    {
        if (result.Get(SYNTHETIC_COLUMN).values[row] == 0)
        {
            EXPECT_EQ(real.count(RowOf(result, row)), 1U);
            ++kept;
            continue;
        }
        const Column& labels = result.Get(LABEL_COLUMN);
        const bool dos =
            labels.categories.at(static_cast<std::size_t>(labels.values[row])) == "dos";
        EXPECT_NEAR(result.Get("x").values[row], 1e9 + (dos ? 0.5 : 1.2), 0.5);
        EXPECT_NEAR(result.Get("y").values[row], dos ? 1.2 : 0.5, 0.5);
        EXPECT_TRUE(std::isnan(result.Get("node").values[row]));
        made.insert(result.Get("x").values[row]);
    }
    // SMOTE makes 220 rows; the classes overlap at their edges, so Tomek links take some rows.
    EXPECT_THAT(kept, ::testing::AllOf(::testing::Gt(150U), ::testing::Lt(200U)));
    EXPECT_GT(made.size(), 170U);
    EXPECT_EQ(result.Get(SYNTHETIC_COLUMN).role, Role::Truth);
}

TEST(ResampledTable, DistancesDoNotDependOnUnits)
{
    Table table = ToyRuns(1, 0.7);
    Notes notes;
    const Table before = ResampleTable(table, {}, notes);
    for (double& x : table.Get("x").values)
    {
        x *= 1024;
    }
    EXPECT_EQ(ResampleTable(table, {}, notes).Get("y").values, before.Get("y").values);
}

} // namespace
} // namespace ns3::wsn::test
