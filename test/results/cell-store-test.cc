// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/harness.h"
#include "test/ids/toy-tables.h"

#include "ns3/wsn-cell-store.h"
#include "ns3/wsn-fingerprint.h"

#include <SQLiteCpp/Database.h>

#include <set>

namespace ns3::wsn::test
{
namespace
{

using ::testing::HasSubstr;

Cell
ToyCell(const std::string& secondClass = "attack")
{
    const Scores scores =
        Score({{"normal", secondClass}, {true, true}, {0, 0, 0}, {0, 0, 1}, {3, 2}});
    return {{"tree", {1.0 / 3, scores}}, "runs", 7, {"a note"}};
}

TEST(CellStore, GivesAStudyItsOwnCellsToTheLastBit)
{
    const Scratch scratch;
    const auto path = scratch / "new/cells.sqlite";
    EXPECT_TRUE(CellStore(path, "one").Load().empty());
    EXPECT_THAT(scratch.List(), testing::IsEmpty());

    const Cell kept = ToyCell("attaqu\xe9");
    CellStore(path, "one").Keep({{"x'; --", kept}});
    CellStore(path, "two").Keep({{"y", ToyCell()}});
    const Cells cells = CellStore(path, "one").Load();
    ASSERT_EQ(cells.size(), 1);
    const Cell& cell = cells.at("x'; --");
    EXPECT_EQ(cell.result.pooled.fitS, 1.0 / 3);
    EXPECT_EQ(cell.result.pooled.scores.Figures(), kept.result.pooled.scores.Figures());
    EXPECT_EQ(cell.result.pooled.scores.classes.at(1).name, "attaqu\xe9");
    EXPECT_EQ(cell.groups, 7);
    EXPECT_EQ(cell.notes, kept.notes);
}

TEST(CellStore, TakesAnEmptyFileButLeavesForeignAndNewerOnesAlone)
{
    const Scratch scratch;
    CellStore store(scratch.Write("newer", ""), "one");
    store.Keep({{"x", ToyCell()}});
    EXPECT_EQ(store.Load().size(), 1);

    const int flags = SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE;
    SQLite::Database((scratch / "newer").string(), flags).exec("PRAGMA user_version = 3");
    SQLite::Database((scratch / "database").string(), flags).exec("CREATE TABLE cells (a)");
    scratch.Write("text", "These are my notes on prison cells.\n");
    for (const auto& [name, cause] : std::map<std::string, std::string>{{"newer", "has format 3"},
                                                                        {"database", "Move it"},
                                                                        {"text", "Move it"}})
    {
        const std::string before = ReadFile(scratch / name);
        CellStore foreign(scratch / name, "one");
        EXPECT_THAT(BadInputMessage([&] { foreign.Keep({{"y", ToyCell()}}); }), HasSubstr(cause));
        EXPECT_EQ(ReadFile(scratch / name), before);
    }
}

TEST(Fingerprint, FollowsContentAndNotItsSource)
{
    EXPECT_NE(Fingerprint({"1", "23"}), Fingerprint({"12", "3"}));

    std::vector<Table> tables(5, ToyRuns(1, 1));
    tables[1].Get("y").values.back() += 1e-12;
    tables[2].Get("node").role = Role::Feature;
    tables[3].Get(LABEL_COLUMN).categories[2] = "other";
    tables[4].source = "elsewhere";
    std::set<std::string> fingerprints;
    for (const Table& table : tables)
    {
        fingerprints.insert(FingerprintOfColumns(table));
    }
    EXPECT_EQ(fingerprints.size(), 4);
    EXPECT_EQ(FingerprintOfColumns(tables[4]), FingerprintOfColumns(tables[0]));
}

} // namespace
} // namespace ns3::wsn::test
