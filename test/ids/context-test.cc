// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/harness.h"
#include "test/ids/toy-tables.h"

#include "ns3/wsn-context.h"

namespace ns3::wsn::test
{
namespace
{

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// A head with 5 members, a blackhole with 15, a head without, a member, and a node with no head.
Table
FiveNodes()
{
    Table table{{NumberColumn("run", {0, 0, 0, 0, 0}),
                 NumberColumn("round", {1, 1, 1, 1, 1}),
                 NumberColumn("node", {0, 1, 2, 3, 4}),
                 NumberColumn("head_id", {0, 1, 2, 1, -1}),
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

TEST(Context, SharesEqualValuesWorkedByHand)
{
    const Table table = ContextStage().Apply(FiveNodes());
    EXPECT_THAT(table.Get("heard_share").values, ElementsAre(0.8, 1, 1, 1, 1));
    EXPECT_THAT(table.Get("forwarded_share").values, ElementsAre(0.9, 0, 0.25, 1, 0.5));
    EXPECT_THAT(table.Get("sent_share").values, ElementsAre(1, 1, 1, 3, 1));
    EXPECT_EQ(ContextStage().Apply(table).columns.size(), table.columns.size());
}

TEST(Context, NamesWhatItLacksEvenForNoRows)
{
    Table table = FiveNodes().Select({});
    table.metadata.clear();
    EXPECT_THAT(BadInputMessage([&] { ContextStage().Apply(table); }), HasSubstr("timing"));
    table.columns.pop_back();
    EXPECT_THAT(BadInputMessage([&] { ContextStage().Apply(table); }),
                HasSubstr("'data_sent_to_bs'"));
}

} // namespace
} // namespace ns3::wsn::test
