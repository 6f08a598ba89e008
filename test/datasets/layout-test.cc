// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/seeds.h"
#include "test/datasets/tables.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace ns3::wsn::test
{
namespace
{

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

constexpr const char* PUBLISHED_HEADER =
    " id, Time, Is_CH, who CH, Dist_To_CH, ADV_S, ADV_R, JOIN_S, JOIN_R, SCH_S, SCH_R,Rank, DATA_S,"
    " DATA_R, Data_Sent_To_BS, dist_CH_To_BS, send_code ,Expaned Energy,Attack type\r\n";

// Made-up rows. The first run ends in mid-round.
constexpr const char* PUBLISHED_ROWS =
    "101004,53,1,101100,0,1,2,3,4,5,6,7,8,9,10,11.5,0,0.5,TDMA\r\n"
    "101005,53,0,101004,0.00001,0,1,1,0,0,1,1,7,0,0,0,2,1,Normal\r\n"
    "201005,71,0,201100,0,0,1,0,0,0,0,0,0,0,13,9,0,2,Normal\r\n"
    "101009,50,1,101009,0,9,0,0,0,0,0,0,0,0,0,0,0,3,Flooding\r\n"
    "101010,50,0,101009,2,0,9,1,0,0,1,1,7,0,0,0,1,4,Normal\r\n";

std::string
Published()
{
    return std::string(PUBLISHED_HEADER) + PUBLISHED_ROWS;
}

Table
ThroughWsnDs(const Table& table, Notes& notes)
{
    const Scratch scratch;
    WriteTable(table, scratch / "a.csv", Layout::WsnDs);
    return ReadTable(scratch / "a.csv", {}, notes);
}

TEST(WsnDsLayout, LoadsUnderOurNames)
{
    const Table table = ReadCsvText(Published());
    EXPECT_THAT(table.Get("run").values, ElementsAre(0, 0, 0, 1, 1));
    EXPECT_THAT(table.Get("round").values, ElementsAre(1, 1, 2, 1, 1));
    EXPECT_THAT(table.Get("node").values, ElementsAre(4, 5, 5, 9, 10));
    EXPECT_THAT(table.Get("head_id").values, ElementsAre(4, 4, NO_HEAD_ID, 9, 9));
    EXPECT_THAT(table.Get(LABEL_COLUMN).CountCategories(),
                ElementsAre(Pair("normal", 3U), Pair("scheduling", 1U), Pair("flooding", 1U)));
    std::vector<double> firstRow;
    for (const std::string& name : NamesWithRole(table, Role::Feature))
    {
        firstRow.push_back(table.Get(name).values[0]);
    }
    EXPECT_THAT(firstRow, ElementsAre(1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11.5, 0, 0.5));
    EXPECT_EQ(table.metadata.at(VIEW_KEY), TRUE_VIEW);
    EXPECT_EQ(table.metadata.at("slot_s"), "0.0336");
}

TEST(WsnDsLayout, WritesBackWhatItRead)
{
    const Scratch scratch;
    WriteTable(ReadCsvText(Published()), scratch / "a.csv", Layout::WsnDs);
    EXPECT_EQ(ReadFile(scratch / "a.csv"), Published());
}

TEST(WsnDsLayout, IsKnownWithoutItsHeader)
{
    EXPECT_EQ(ContentOf(ReadCsvText(PUBLISHED_ROWS)), ContentOf(ReadCsvText(Published())));
}

TEST(WsnDsLayout, IsKnownRenamedAndReordered)
{
    const Table table = ReadCsvText("label,Consumed Energy,adv_s,IS_CH,who_CH,data r,ID\n"
                                    "BLACKHOLE,1.5,1,1,101002,8,101002\n");
    EXPECT_EQ(
        CellsOf(table),
        "node: 2\nhead_id: 2\nis_head: 1\nadv_sent: 1\ndata_received: 8\n"
        "energy_spent_j: 1.5\nlabel: <blackhole>\nwsn_ds_id: 101002\nwsn_ds_who_ch: 101002\n");
}

TEST(WsnDsLayout, FindsTheNormalClassAmongCodes)
{
    const Table table = ReadCsvText("Is_CH,ADV_S,ADV_R,DATA_S,Attack type\n"
                                    "1,1,0,0,0\n1,1,0,0,0\n0,0,1,9,3\n1,9,0,0,1\n");
    EXPECT_THAT(CellsOf(table), HasSubstr("label: <0> <0> <normal> <1>"));
}

TEST(WsnDsLayout, ACounterNeverBecomesACategory)
{
    EXPECT_THAT(
        BadInputMessage([] { ReadCsvText("Is_CH,ADV_S,ADV_R,DATA_S,label\nyes,1,0,0,Normal\n"); }),
        HasSubstr("line 2, column 'Is_CH': 'yes' is not a number"));
}

TEST(WsnDsLayout, SimulatedRecordsKeepTheirKeys)
{
    for (const Table& records : {MadeUpRecords(3, 23, 5), MadeUpRecords(2, 2, 1000)})
    {
        Notes notes;
        const Table back = ThroughWsnDs(records, notes);
        for (const char* name : {"run", "round", "node", "head_id", "energy_spent_j", "label"})
        {
            EXPECT_EQ(back.Get(name).values, records.Get(name).values) << name;
        }
    }
}

TEST(WsnDsLayout, RefusesWhatItCannotExpress)
{
    Notes notes;
    EXPECT_THAT(BadInputMessage([&] { ThroughWsnDs(MadeUpRecords(1, 1, 1001), notes); }),
                HasSubstr("room for 1000 nodes"));
    EXPECT_THAT(BadInputMessage([&] { ThroughWsnDs(MadeUpRecords(2, 1, 5), notes); }),
                HasSubstr("runs could not be told apart"));
    EXPECT_THAT(BadInputMessage([&] { ThroughWsnDs(ReadCsvText("a,label\n1,x\n"), notes); }),
                HasSubstr("needs a column 'run'"));
}

TEST(WsnDsLayout, ShuffledOrSortedRowsHaveNoRuns)
{
    Notes notes;
    const Table table = ThroughWsnDs(MadeUpRecords(3, 10, 20), notes);
    std::vector<std::size_t> inOrder(table.Rows());
    std::iota(inOrder.begin(), inOrder.end(), 0);
    std::vector<std::vector<std::size_t>> orders{inOrder, {inOrder.rbegin(), inOrder.rend()}};
    std::shuffle(orders[0].begin(), orders[0].end(), std::mt19937(1));
    for (const char* name : {"time_s", "wsn_ds_id", "label"})
    {
        const std::vector<double>& key = table.Get(name).values;
        std::vector<std::size_t>& order = orders.emplace_back(inOrder);
        std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) {
            return key[a] < key[b];
        });
    }
    for (const std::vector<std::size_t>& order : orders)
    {
        notes.clear();
        EXPECT_EQ(ThroughWsnDs(table.Select(order), notes).Find("run"), nullptr);
        EXPECT_THAT(notes, ElementsAre(HasSubstr("shuffled or sorted")));
    }
}

TEST(WsnDsLayout, ThePublishedFile)
{
    SKIP_WITHOUT_REAL_DATA("WSN-DS.csv.gz");
    const Table table = ReadQuietly(RealData("WSN-DS.csv.gz"));
    EXPECT_EQ(table.Get("run").values.back(), 138);
    EXPECT_EQ(NamesWithRole(table, Role::Feature).size(), 15U);
    EXPECT_THAT(table.Get(LABEL_COLUMN).CountCategories(),
                ElementsAre(Pair("normal", 340066U),
                            Pair("grayhole", 14596U),
                            Pair("blackhole", 10049U),
                            Pair("scheduling", 6638U),
                            Pair("flooding", 3312U)));
    const Scratch scratch;
    WriteTable(table, scratch / "a.csv", Layout::WsnDs);
    EXPECT_THAT(scratch.Run({"a.csv"}, "sha256sum").out,
                HasSubstr("c65d05b983a85753bd62b6f76c5739fc52fe0c14cbb7644255cee4742f5ff7c9"));
}

TEST(RecordsLayout, ACsvFileGetsItsRolesViewAndSeedBackButNoTiming)
{
    const Scratch scratch;
    Table records = MadeUpRecords(2, 2, 3);
    records.metadata[SEED_KEY] = "7/3";
    WriteTable(records, scratch / "a.csv");
    EXPECT_THAT(SeedsOf(ReadQuietly(scratch / "a.csv")), testing::ElementsAre("7/3"));
    AddSeedColumns(records, true);
    records.metadata = {{VIEW_KEY, TRUE_VIEW}};
    records.Get(LABEL_COLUMN).categories.resize(2);
    EXPECT_EQ(ContentOf(ReadQuietly(scratch / "a.csv")), ContentOf(records));
}

TEST(RecordsLayout, KeysAndTruthStayOutOfTheFeaturesInAFewColumnsToo)
{
    const Table table = ReadCsvText("run,round,node,time_s,head_id,rank,compromised,label\n"
                                    "0,1,2,50,3,4,0,normal\n");
    EXPECT_THAT(NamesWithRole(table, Role::Feature), ElementsAre("rank"));
}

} // namespace
} // namespace ns3::wsn::test
