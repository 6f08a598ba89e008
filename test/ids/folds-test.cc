// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/evaluate/folds.h"
#include "test/harness/harness.h"
#include "test/ids/toy-tables.h"

#include <set>

namespace ns3::wsn::test
{
namespace
{

using ::testing::Contains;
using ::testing::Each;
using ::testing::HasSubstr;

/// Whether all rows with one value in that column are in one fold.
bool
KeepsTogether(const Folds& folds, const Column& column)
{
    std::map<double, uint32_t> foldOf;
    for (std::size_t row = 0; row < column.values.size(); ++row)
    {
        if (foldOf.emplace(column.values[row], folds.ofRow[row]).first->second != folds.ofRow[row])
        {
            return false;
        }
    }
    return true;
}

std::vector<int>
RowsByFold(const Folds& folds, Table& table, const std::string& className)
{
    Column& labels = table.Get(LABEL_COLUMN);
    std::vector<int> rows(5);
    for (std::size_t row = 0; row < table.Rows(); ++row)
    {
        rows.at(folds.ofRow[row]) += labels.values[row] == labels.Intern(className) ? 1 : 0;
    }
    return rows;
}

Table
WithCopyOfFirstRun(Table table, double run)
{
    Table copy = ToyRuns(1, 1);
    copy.Get("run").values.assign(copy.Rows(), run);
    table.Append(copy);
    return table;
}

TEST(Folds, ARunSharesAFoldWithItsRepeatsAndNearRepeats)
{
    Table table = WithCopyOfFirstRun(WithCopyOfFirstRun(ToyRuns(6, 1), 6), 7);
    table.Get("x").values.back() += 1;
    Notes notes;
    const Folds folds = MakeFolds(table, {}, 1, notes);

    EXPECT_EQ(folds.heldOut, "runs");
    EXPECT_EQ(folds.groups, 7U);
    EXPECT_TRUE(KeepsTogether(folds, table.Get("run")));
    EXPECT_TRUE(KeepsTogether(folds, table.Get("y")));
    EXPECT_EQ(std::set(folds.ofRow.begin(), folds.ofRow.end()).size(), 5U);
    EXPECT_THAT(notes, Contains(HasSubstr("7 groups are dealt as 6")));
}

TEST(Folds, ARareClassReachesEveryFold)
{
    // One row of flooding in each of five runs out of twenty.
    Table table = ToyRuns(20, 1);
    Column& labels = table.Get(LABEL_COLUMN);
    for (const std::size_t run : {0, 5, 10, 11, 15})
    {
        labels.values[run * 200] = labels.Intern("flooding");
    }
    Notes notes;
    const Folds folds = MakeFolds(table, {}, 1, notes);
    EXPECT_THAT(RowsByFold(folds, table, "flooding"), Each(1));
    EXPECT_THAT(RowsByFold(folds, table, "dos"), Each(80));
}

TEST(Folds, WithFewRunsWholeNodesAreHeldOut)
{
    const Table table = ToyRuns(2, 1);
    Notes notes;
    const Folds folds = MakeFolds(table, {}, 1, notes);
    EXPECT_EQ(folds.heldOut, "nodes");
    EXPECT_EQ(folds.groups, 20U);
    EXPECT_TRUE(KeepsTogether(folds, table.Get("node")));
}

TEST(Folds, WithoutRunsIdenticalRowsStayTogether)
{
    Table table = WithCopyOfFirstRun(ToyRuns(1, 1), 1);
    table.columns.erase(table.columns.begin());
    Notes notes;
    const Folds folds = MakeFolds(table, {}, 1, notes);
    EXPECT_EQ(folds.heldOut, "identical rows");
    EXPECT_EQ(folds.groups, 200U);
    EXPECT_TRUE(KeepsTogether(folds, table.Get("x")));
    EXPECT_THAT(BadInputMessage([&] {
                    MakeFolds(table.Select({0, 1, 200, 201}), {}, 1, notes);
                }),
                HasSubstr("cannot deal 2 groups"));
}

TEST(Folds, ByRowsTheyAreStratifiedAndFollowTheSeed)
{
    Table table = ToyRuns(5, 1);
    Notes notes;
    const Folds folds = MakeFolds(table, {SplitBy::Rows}, 1, notes);
    EXPECT_FALSE(KeepsTogether(folds, table.Get("run")));
    EXPECT_THAT(RowsByFold(folds, table, "normal"), Each(140));
    EXPECT_THAT(RowsByFold(folds, table, "dos"), Each(20));
    EXPECT_EQ(MakeFolds(table, {SplitBy::Rows}, 1, notes).ofRow, folds.ofRow);
    EXPECT_NE(MakeFolds(table, {SplitBy::Rows}, 2, notes).ofRow, folds.ofRow);
}

} // namespace
} // namespace ns3::wsn::test
