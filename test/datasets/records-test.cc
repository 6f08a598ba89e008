// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/harness.h"

#include "ns3/wsn-records.h"

namespace ns3::wsn::test
{
namespace
{

TEST(RoundTiming, GivesTheFramesOfThePapersFirstRound)
{
    EXPECT_EQ(WSN_DS_TIMING.Frames(25), 48);
    EXPECT_EQ(WSN_DS_TIMING.Frames(30), 41);
    EXPECT_EQ(WSN_DS_TIMING.Frames(8), 111);
    EXPECT_EQ(WSN_DS_TIMING.Frames(33), 38);
}

TEST(RoundTiming, CountsAFrameThatFitsExactly)
{
    EXPECT_EQ((RoundTiming{1, 0.3, 0.1, 0, 0}.Frames(1)), 3);
}

TEST(RoundTiming, TravelsInTheMetadata)
{
    Table table = EmptyRecords();
    EXPECT_FALSE(RoundTiming::Load(table));
    RoundTiming{20, 19.1, 0.01, 0, 7}.Store(table);
    EXPECT_THAT(RoundTiming::Load(table),
                testing::Optional(testing::FieldsAre(20, 19.1, 0.01, 0, 7, false)));
    for (const char* slotS : {"0", "1e-300"})
    {
        table.metadata["slot_s"] = slotS;
        EXPECT_THAT(BadInputMessage([&] { RoundTiming::Load(table); }),
                    testing::HasSubstr("slot_s"));
    }
}

} // namespace
} // namespace ns3::wsn::test
