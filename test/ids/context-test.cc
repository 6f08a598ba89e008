// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/features.h"
#include "ids/evaluate/folds.h"
#include "ids/preprocess/context.h"
#include "test/harness/simulation.h"
#include "test/ids/toy-tables.h"

#include "ns3/wsn-table-io.h"

#include <numeric>

namespace ns3::wsn::test
{
namespace
{

using ::testing::DoubleEq;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pointwise;

/// A head with 5 members, a blackhole with 15, a head without, a member, and a node with no head.
Table
FiveNodes()
{
    Table table{{NumberColumn("run", {0, 0, 0, 0, 0}),
                 NumberColumn("round", {1, 1, 1, 1, 1}),
                 NumberColumn("node", {0, 1, 2, 3, 4}),
                 NumberColumn("head_id", {0, 1, 2, 1, -1}),
                 NumberColumn("schedule_sent", {1, 15, 0, 0, 0}),
                 NumberColumn("schedule_received", {0, 0, 0, 1, 0}),
                 NumberColumn("data_sent", {0, 0, 0, 15, 4}),
                 NumberColumn("is_head", {1, 1, 1, 0, 0}),
                 NumberColumn("join_sent", {0, 0, 0, 1, 0}),
                 NumberColumn("join_received", {5, 15, 0, 0, 0}),
                 NumberColumn("data_received", {40, 75, 0, 0, 0}),
                 NumberColumn("data_sent_to_bs", {9, 0, 2, 0, 4})}};
    RoundTiming{12, 10, 0.1, 5, 8}.Store(table); // 10 frames for 5 members, 5 for 15
    return table;
}

Table
InRound(double round, double run = 0)
{
    Table table = FiveNodes();
    table.Get("round").values.assign(table.Rows(), round);
    table.Get("run").values.assign(table.Rows(), run);
    return table;
}

const Table&
SimulatedRecords()
{
    static const Table records = Simulate(R"(
rounds = 26
field.nodes = 30
attack = [{type = "grayhole", share = 0.1, head_probability = 0.4},
          {type = "blackhole", share = 0.1, head_probability = 0.4},
          {type = "scheduling", share = 0.1, head_probability = 0.4}]
)")
                                     .records;
    return records;
}

/// Each round goes through one stage by itself.
Table
RoundByRound(const Table& records)
{
    std::map<std::pair<double, double>, std::vector<std::size_t>> rounds;
    const std::vector<double>& run = records.Get("run").values;
    const std::vector<double>& round = records.Get("round").values;
    for (std::size_t row = 0; row < run.size(); ++row)
    {
        rounds[{run[row], round[row]}].push_back(row);
    }
    ContextStage stage;
    Table all;
    for (const auto& entry : rounds)
    {
        all.Append(stage.Apply(records.Select(entry.second)));
    }
    return all;
}

std::string
Refusal(const Table& table)
{
    return BadInputMessage([&] { ContextStage().Apply(table); });
}

TEST(Context, SharesEqualValuesWorkedByHand)
{
    const Table table = ContextStage().Apply(FiveNodes());
    EXPECT_THAT(table.Get("heard_share").values, ElementsAre(0.8, 1, 1, 1, 1));
    EXPECT_THAT(table.Get("forwarded_share").values, ElementsAre(0.9, 0, 0.25, 1, 0.5));
    EXPECT_THAT(table.Get("sent_share").values, ElementsAre(1, 1, 1, 3, 1));
    EXPECT_THAT(table.Get("others_forwarded_share").values,
                Pointwise(DoubleEq(), {0.125, 0.575, 0.45, 1.0, 1.0}));
    EXPECT_EQ(ContextStage().Apply(table).columns.size(), table.columns.size());
}

TEST(Context, NamesWhatItLacksEvenForNoRows)
{
    Table table = FiveNodes().Select({});
    table.metadata.clear();
    EXPECT_THAT(Refusal(table), HasSubstr("timing"));
    table.columns.pop_back();
    EXPECT_THAT(Refusal(table), HasSubstr("'data_sent_to_bs'"));
}

TEST(Context, HistoryEqualsValuesWorkedByHand)
{
    ContextStage stage;
    EXPECT_THAT(stage.Apply(InRound(1)).Get("past_head_share").values, Each(0));
    Table second = InRound(2);
    second.Get("data_sent_to_bs").values = {30, 2, 0, 0, 4}; // node 0 counts as 1, and not as 3
    second.Get("is_head").values[2] = 0;
    EXPECT_THAT(stage.Apply(second).Get("past_head_share").values,
                ElementsAre(0.05, 0.05, 0, 0, 0));

    const Table third = stage.Apply(InRound(3));
    EXPECT_THAT(third.Get("past_head_share").values, ElementsAre(0.1, 0.1, 0.05, 0, 0));
    EXPECT_THAT(third.Get("past_forwarded_share").values, ElementsAre(0.95, 0.2, 0.25, 1, 1));
    EXPECT_THAT(third.Get("past_silent_share").values, ElementsAre(0, 0.5, 0, 0, 0));
    EXPECT_THAT(third.Get("past_many_schedules_share").values, ElementsAre(0, 1, 0, 0, 0));
}

TEST(Context, ATurnCountsForTwentyRoundsOfItsOwnRun)
{
    const auto after = [](const Table& later) {
        Table table = InRound(1);
        table.Append(later);
        return ContextStage().Apply(table).Get("past_silent_share").values.at(6);
    };
    EXPECT_EQ(after(InRound(21)), 1);
    EXPECT_EQ(after(InRound(22)), 0);
    EXPECT_EQ(after(InRound(2, 1)), 0);
}

TEST(Context, ANodeThatIsInARoundTwiceHasOneTurnAndIsNotItsOwnPast)
{
    ContextStage stage;
    Table twice = FiveNodes().Select({0, 0});
    twice.Get("data_sent_to_bs").values = {0, 5};
    EXPECT_THAT(stage.Apply(twice).Get("past_head_share").values, Each(0));
    const Table next = stage.Apply(InRound(2));
    EXPECT_EQ(next.Get("past_head_share").values[0], 0.05);
    EXPECT_EQ(next.Get("past_forwarded_share").values[0], 0.5);
}

TEST(Context, AFileAtOnceEqualsRoundByRound)
{
    const Table atOnce = ContextStage().Apply(SimulatedRecords());
    EXPECT_GT(Sum(atOnce, "past_silent_share"), 0);
    ExpectSameColumns(atOnce, RoundByRound(SimulatedRecords()));
}

TEST(Context, WsnDsAtOnceEqualsRoundByRound)
{
    SKIP_WITHOUT_REAL_DATA("WSN-DS.csv.gz");
    Notes notes;
    const Table records = ReadTable(RealData("WSN-DS.csv.gz"), {}, notes);
    ExpectSameColumns(ContextStage().Apply(records), RoundByRound(records));
}

TEST(Context, LaterRoundsAndTruthChangeNothing)
{
    std::vector<std::size_t> early(std::size_t{15} * 30);
    std::iota(early.begin(), early.end(), 0);
    Table changed = SimulatedRecords();
    for (Column& column : changed.columns)
    {
        if (column.role != Role::Key)
        {
            const auto kept =
                static_cast<std::ptrdiff_t>(column.role == Role::Truth ? 0 : early.size());
            std::shuffle(column.values.begin() + kept, column.values.end(), std::mt19937(1));
        }
    }
    const Table before = ContextStage().Apply(SimulatedRecords());
    const Table after = ContextStage().Apply(changed);
    EXPECT_NE(before.Get("past_forwarded_share").values, after.Get("past_forwarded_share").values);
    ExpectSameColumns(before.Select(early), after.Select(early), {LABEL_COLUMN, "compromised"});
}

TEST(Context, RefusesRowsWhoseHistoryItCannotFollow)
{
    Table table = InRound(2);
    table.Append(InRound(1));
    EXPECT_THAT(Refusal(table), HasSubstr("row 6 is of round 1"));
    table.Get("node").values[2] = NAN;
    EXPECT_THAT(Refusal(table), HasSubstr("row 3 lacks"));
    table.columns.erase(table.columns.begin());
    EXPECT_THAT(Refusal(table), HasSubstr("shuffled"));
    table.columns.push_back(NumberColumn(SYNTHETIC_COLUMN, std::vector<double>(10)));
    EXPECT_THAT(Refusal(table), HasSubstr("has been resampled"));
}

TEST(Context, FoldsNeverPartTheRowsOfANode)
{
    const Table table = ContextStage().Apply(SimulatedRecords());
    Notes notes;
    EXPECT_EQ(MakeFolds(table, {}, 1, notes).heldOut, "nodes");
    EXPECT_THAT(BadInputMessage([&] { MakeFolds(table, {SplitBy::Rows}, 1, notes); }),
                HasSubstr("Leave out --split rows"));
    EXPECT_THAT(BadInputMessage([&] {
                    MakeFolds(table, {SplitBy::Groups, 31}, 1, notes);
                }),
                HasSubstr("no more --folds"));
}

} // namespace
} // namespace ns3::wsn::test
