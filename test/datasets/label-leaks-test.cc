// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/datasets/tables.h"

namespace ns3::wsn::test
{
namespace
{

using testing::ElementsAre;
using testing::HasSubstr;

/// 60 rows of three classes, with a column `c` that has `cell(row, class)`.
std::string
TableWith(const std::function<std::string(int, int)>& cell)
{
    std::string text = "x,c,label\n";
    for (int row = 0; row < 60; ++row)
    {
        text += std::to_string(row % 7) + "," + cell(row, row % 3) + "," +
                Texts{"normal", "dos", "worm"}[row % 3] + "\n";
    }
    return text;
}

bool
IsLeftOut(const std::function<std::string(int, int)>& cell)
{
    Notes notes;
    const Table table = ReadTable(Scratch().Write("a.csv", TableWith(cell)), {}, notes);
    const bool leftOut = table.Get("c").role == Role::Truth;
    EXPECT_EQ(notes.size(), leftOut ? 1 : 0);
    EXPECT_THAT(notes, testing::Each(HasSubstr("only restates the label: 'c'")));
    EXPECT_EQ(table.Get("x").role, Role::Feature);
    return leftOut;
}

TEST(LabelLeaks, CopiesCodesFlagsAndFinerNamesAreLeftOut)
{
    EXPECT_TRUE(IsLeftOut([](int, int label) { return Texts{"ok", "D", "W"}[label]; }));
    EXPECT_TRUE(IsLeftOut([](int, int label) { return std::to_string(2 - label); }));
    EXPECT_TRUE(IsLeftOut([](int, int label) { return label == 2 ? "True" : "False"; }));
    EXPECT_TRUE(IsLeftOut([](int, int label) { return label == 0 ? "" : "1"; }));
    EXPECT_TRUE(IsLeftOut([](int row, int label) { return row < 5 ? "" : std::to_string(label); }));
    EXPECT_TRUE(IsLeftOut([](int row, int) { return "kind " + std::to_string(row % 6); }));
}

TEST(LabelLeaks, MeasurementsStayHoweverWellTheyPartTheClasses)
{
    EXPECT_FALSE(
        IsLeftOut([](int row, int label) { return std::to_string(10 * label + row % 2); }));
    EXPECT_FALSE(IsLeftOut([](int row, int) { return row % 2 == 0 ? "tcp" : "udp"; }));
    EXPECT_FALSE(IsLeftOut([](int, int) { return "1"; }));
    EXPECT_FALSE(IsLeftOut([](int row, int) { return row < 2 ? std::to_string(row) : ""; }));
}

TEST(LabelLeaks, AStoredFileLosesAnAddedCopyButNoCounter)
{
    Table records = MadeUpRecords(1, 10, 5);
    records.Get("adv_sent").values = records.Get(LABEL_COLUMN).values;
    records.columns.push_back({"copy"});
    records.columns.back().values = records.Get(LABEL_COLUMN).values;
    const Scratch scratch;
    WriteTable(records, scratch / "a.h5");
    EXPECT_THAT(NamesWithRole(ReadQuietly(scratch / "a.h5"), Role::Truth),
                ElementsAre("label", "compromised", "copy"));
}

} // namespace
} // namespace ns3::wsn::test
