// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/simulation.h"

#include "ns3/wsn-election.h"

#include <cmath>

namespace ns3::wsn::test
{

TEST(Election, EachNodeIsHeadOnceInEveryCycle)
{
    for (const auto& [fraction, cycle] : {std::pair{"0.05", 20}, {"0.3", 4}, {"1", 1}})
    {
        const Simulated run = Simulate("field.nodes = 40\nprotocol.round_s = 5",
                                       {std::string("protocol.head_fraction=") + fraction,
                                        "rounds=" + std::to_string(3 * cycle)});
        const Table heads = run.Where("is_head", 1);
        std::map<std::pair<int, double>, int> turns;
        for (std::size_t row = 0; row < heads.Rows(); ++row)
        {
            ++turns[{(static_cast<int>(heads.Get("round").values[row]) - 1) / cycle,
                     heads.Get("node").values[row]}];
        }
        EXPECT_EQ(turns.size(), 3 * 40) << fraction;
        EXPECT_EQ(heads.Rows(), 3 * 40) << fraction;
    }
}

TEST(Election, TheThresholdsAreThePublishedOnes)
{
    const auto elects = [](const Ballot& ballot, double draw) {
        return Rotation().Elect(ballot, draw);
    };
    // Round 11 is r = 10. Classic: 0.05 / (1 - 0.05 x 10). MIT with 60 alive: 5 / (60 - 5 x 10).
    EXPECT_TRUE(elects({CLASSIC_ELECTION, 0.05, 11, 100, 60}, 0.0999));
    EXPECT_FALSE(elects({CLASSIC_ELECTION, 0.05, 11, 100, 60}, 0.1001));
    EXPECT_TRUE(elects({MIT_ELECTION, 0.05, 11, 100, 60}, 0.4999));
    EXPECT_FALSE(elects({MIT_ELECTION, 0.05, 11, 100, 60}, 0.5001));
    EXPECT_TRUE(elects({MIT_ELECTION, 0.05, 11, 100, 3}, 0.9999));
}

TEST(Election, AnAttackedRunSharesLayoutAndElectionsWithItsCleanTwin)
{
    const std::string field = "rounds = 25\nprotocol.round_s = 5\n";
    const Simulated clean = Simulate(field);
    const Simulated attacked =
        Simulate(field + "[[attack]]\ntype = 'grayhole'\n[[attack]]\ntype = 'flooding'");
    EXPECT_EQ(clean.nodes.Get("x_m").values, attacked.nodes.Get("x_m").values);
    EXPECT_EQ(clean.records.Get("is_head").values, attacked.records.Get("is_head").values);
    EXPECT_NE(clean.records.Get("is_head").values,
              Simulate(field, {"seed=2"}).records.Get("is_head").values);
}

} // namespace ns3::wsn::test
