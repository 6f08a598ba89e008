// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/simulation.h"

#include <cmath>

namespace ns3::wsn::test
{
namespace
{

using testing::Each;
using testing::ElementsAre;

/// Node 0 is the only head, with ten members, for 96 frames a round.
std::string
LoneHead(const std::string& attack)
{
    return "rounds = 10\nfield.nodes = 11\nprotocol.head_fraction = 1e-6\n[[attack]]\nnodes = "
           "[0]\nhead_probability = 1\n" +
           attack + "\n";
}

TEST(Attack, ABlackholeForwardsNothing)
{
    const Simulated run = Simulate(LoneHead("type = 'blackhole'"));
    EXPECT_EQ(run.Labelled("blackhole").Rows(), 10);
    EXPECT_EQ(Sum(run.Labelled("blackhole"), "data_received"), 10 * 960);
    EXPECT_EQ(run.ledger.delivered.All(), 0);
    EXPECT_EQ(run.ledger.AllLost().All(), run.Lost(LossCause::Dropped));
    EXPECT_EQ(run.Labelled("normal").Rows(), 100) << "victims are normal";
}

TEST(Attack, AGrayholeDropsItsShare)
{
    for (const double share : {0.0, 0.3, 1.0})
    {
        const Simulated run =
            Simulate(LoneHead("type = 'grayhole'\ndrop_probability = " + std::to_string(share)));
        const double fourSigma = 4 * std::sqrt(share * (1 - share) / 960);
        EXPECT_NEAR(1 - Sum(run.records, "data_sent_to_bs") / 960, share, fourSigma);
        EXPECT_EQ(run.Labelled("grayhole").Rows(), share > 0 ? 10 : 0);
    }
}

TEST(Attack, AGrayholeThatStallsSendsUntilItsFirstDropButOnlyWhenAlone)
{
    const std::string stalls = "type = 'grayhole'\nstalls_alone = true";
    ExpectSameColumns(Simulate(LoneHead(stalls)).records,
                      Simulate(LoneHead("type = 'grayhole'")).records);

    // The packets before the first drop are geometric, with a mean of 1 and a variance of 2.
    const Simulated alone = Simulate(LoneHead(stalls), {"field.nodes=1", "rounds=800"});
    EXPECT_NEAR(Sum(alone.records, "data_sent_to_bs") / 800, 1, 4 * std::sqrt(2.0 / 800));
}

TEST(Attack, LoneGrayholesCostEachOtherEnergyOnlyIfTheyListen)
{
    // Of two blackholes nothing is heard after their adverts. Grayholes send to the base station.
    const auto spentJ = [](const std::string& type, const std::string& listen) {
        const Simulated run = Simulate("rounds = 5\nfield.nodes = 2\nfield.size_m = [10, 10]",
                                       {"attack.type=" + type,
                                        "attack.share=1",
                                        "attack.head_probability=1",
                                        "protocol.listen_alone=" + listen});
        return std::pair(Sum(run.records, "energy_spent_j"), Sum(run.records, "data_sent_to_bs"));
    };
    EXPECT_EQ(spentJ("blackhole", "true"), spentJ("blackhole", "false"));
    const auto [listeningJ, packets] = spentJ("grayhole", "true");
    ASSERT_GT(packets, 0);
    EXPECT_NEAR(listeningJ - spentJ("grayhole", "false").first, packets * 1.68e-3, 1e-9);
}

TEST(Attack, AnAttackerMayBringItsOwnBatteryAndLeadFromSomeRoundOn)
{
    const Simulated run = Simulate(LoneHead("type = 'blackhole'\nbattery_j = 500"),
                                   {"attack.head_probability=0", "attack.takeover_round=8"});
    EXPECT_THAT(run.Labelled("blackhole").Get("round").values, ElementsAre(8, 9, 10));
    for (const std::size_t node : {0, 1})
    {
        EXPECT_NEAR(run.nodes.Get("energy_spent_j").values[node] +
                        run.nodes.Get("energy_left_j").values[node],
                    node == 0 ? 500 : 50,
                    1e-9);
    }
}

TEST(Attack, AGrayholeThatDropsNothingLeavesTheCleanRun)
{
    const Simulated clean = Simulate("rounds = 20");
    const Simulated idle =
        Simulate("rounds = 20\n[[attack]]\ntype = 'grayhole'\nshare = 0.3\ndrop_probability = 0");
    ExpectSameColumns(clean.records, idle.records, {"compromised"});
    EXPECT_EQ(idle.ledger.delivered.All(), clean.ledger.delivered.All());
    EXPECT_EQ(idle.ledger.sensed.compromised, 30 * 10000);
}

TEST(Attack, AFlooderSendsItsAdvertsAndDrawsInMoreMembers)
{
    const Simulated fixed = Simulate(LoneHead("type = 'flooding'\nadverts = 20"));
    EXPECT_THAT(fixed.Labelled("flooding").Get("adv_sent").values, Each(20));
    EXPECT_THAT(fixed.Labelled("normal").Get("adv_received").values, Each(20));

    const std::string field = "rounds = 10\n[[attack]]\ntype = 'flooding'\nnodes = "
                              "[0]\nhead_probability = 1\nmin_adverts = 5\nmax_adverts = 7";
    const Table quiet = Simulate(field, {"attack.power_gain_db=0"}).Labelled("flooding");
    const Table loud = Simulate(field, {"attack.power_gain_db=10"}).Labelled("flooding");
    EXPECT_THAT(loud.Get("adv_sent").values, Each(testing::AnyOf(5, 6, 7)));
    EXPECT_GT(Sum(loud, "join_received"), Sum(quiet, "join_received"));
}

TEST(Attack, MembersWhoShareASlotCollide)
{
    const Simulated all = Simulate(LoneHead("type = 'scheduling'"));
    EXPECT_THAT(all.Labelled("scheduling").Get("schedule_sent").values,
                testing::AllOf(testing::SizeIs(10), Each(10)));
    EXPECT_EQ(Sum(all.records, "data_received"), 0);
    EXPECT_EQ(all.ledger.AllLost().All(), all.Lost(LossCause::Collision));

    // In threes, the tenth member has a slot to itself.
    const Simulated threes = Simulate(LoneHead("type = 'scheduling'\nmembers_per_slot = 3"));
    EXPECT_EQ(Sum(threes.records, "data_received"), 10 * 96);
}

TEST(Attack, ASchedulerWithOneMemberHasDoneNothing)
{
    EXPECT_EQ(
        Simulate(LoneHead("type = 'scheduling'"), {"field.nodes=2"}).Labelled("scheduling").Rows(),
        0);
}

TEST(Attack, ADosFloodKeepsItsRateAndDestroysItsClustersPackets)
{
    const std::string cluster = LoneHead("type = 'grayhole'\ndrop_probability = 0");
    const Simulated calm = Simulate(cluster);
    const Simulated run =
        Simulate(cluster + "[[attack]]\ntype = 'dos'\nnodes = [1]\npackets_per_second = 5");
    // 48.651 s hold 243 whole periods, and part of one more.
    EXPECT_THAT(run.Labelled("dos").Get("data_sent").values,
                testing::AllOf(testing::SizeIs(10), Each(testing::AnyOf(96 + 243, 96 + 244))));
    EXPECT_GT(run.Lost(LossCause::Collision), run.ledger.sensed.honest / 10);
    EXPECT_EQ(calm.Lost(LossCause::Collision), 0);
    EXPECT_GT(Sum(run.Where("node", 0), "energy_spent_j"),
              Sum(calm.Where("node", 0), "energy_spent_j"));
}

TEST(Attack, AJammerSilencesTheCommonCodeAndAReactiveOneDoesSoCheaply)
{
    const std::string field = "rounds = 3\nfield.nodes = 30\n[[attack]]\ntype = 'jamming'\nnodes = "
                              "[0]\nhead_probability = 0\n";
    const Simulated constant = Simulate(field);
    const Simulated reactive = Simulate(field + "mode = 'reactive'");
    const Simulated random = Simulate(field + "mode = 'random'\nduty_cycle = 0.1");
    EXPECT_LT(constant.ledger.DeliveryRatio(), 0.1);
    EXPECT_LT(reactive.ledger.DeliveryRatio(), 0.5);
    EXPECT_THAT(random.ledger.DeliveryRatio(), testing::AllOf(testing::Gt(0.5), testing::Lt(0.95)));
    const auto spentJ = [](const Simulated& run) {
        return Sum(run.Labelled("jamming"), "energy_spent_j");
    };
    EXPECT_LT(spentJ(reactive), spentJ(constant) / 4);
    EXPECT_NEAR(spentJ(random) / spentJ(constant), 0.1, 0.04);
}

TEST(Attack, DenialOfSleepDrainsMembersAndLosesNothing)
{
    const Simulated calm = Simulate(LoneHead("type = 'grayhole'\ndrop_probability = 0"));
    const Simulated run = Simulate(LoneHead("type = 'denial-of-sleep'"));
    EXPECT_GT(Sum(run.Where("is_head", 0), "energy_spent_j"),
              3 * Sum(calm.Where("is_head", 0), "energy_spent_j"));
    EXPECT_EQ(run.ledger.delivered.honest, calm.ledger.delivered.honest);
}

TEST(Attack, ASinkholeAlwaysLeadsAndDrawsInMostOfTheField)
{
    const Table sinkhole =
        Simulate("rounds = 5\n[[attack]]\ntype = 'sinkhole'\nnodes = [0]").Labelled("sinkhole");
    EXPECT_THAT(sinkhole.Get("join_received").values,
                testing::AllOf(testing::SizeIs(5), Each(testing::Gt(50))));
}

TEST(Attack, OnOffAlternatesFromItsStartRound)
{
    const Simulated run =
        Simulate(LoneHead("type = 'blackhole'\nstart_round = 2\non_rounds = 2\noff_rounds = 3"));
    EXPECT_THAT(run.Labelled("blackhole").Get("round").values, ElementsAre(2, 3, 7, 8));
}

TEST(Attack, ActsFromItsStartRoundToItsStopRoundAndIsCompromisedThroughout)
{
    const Simulated run = Simulate(LoneHead("type = 'blackhole'\nstart_round = 3\nstop_round = 5"));
    EXPECT_THAT(run.Labelled("blackhole").Get("round").values, ElementsAre(3, 4, 5));
    EXPECT_THAT(run.Where("is_head", 1).Get("round").values, ElementsAre(3, 4, 5));
    EXPECT_THAT(run.Where("compromised", 1).Get("node").values,
                testing::AllOf(testing::SizeIs(10), Each(0)));
}

TEST(Attack, LeadsWithItsHeadProbability)
{
    const Simulated run = Simulate("rounds = 40\nprotocol.round_s = 4\n[[attack]]\ntype = "
                                   "'blackhole'\nshare = 0.25\nhead_probability = 0.3");
    EXPECT_NEAR(run.Labelled("blackhole").Rows(), 300, 4 * std::sqrt(1000 * 0.3 * 0.7));
}

TEST(Attack, SharesAreDrawnWithoutOverlapAroundTheNamedNodes)
{
    const Simulated run = Simulate(R"(
rounds = 1
field.nodes = 10
attack = [{type = "dos", share = 0.3}, {type = "blackhole", nodes = [3, 7]}, {type = "flooding", share = 0.5}])");
    EXPECT_THAT(run.nodes.Get("attack").CountCategories(),
                testing::UnorderedElementsAre(testing::Pair("dos", 3),
                                              testing::Pair("blackhole", 2),
                                              testing::Pair("flooding", 5)));
    const Column& attacks = run.nodes.Get("attack");
    EXPECT_EQ(attacks.categories.at(static_cast<std::size_t>(attacks.values[7])), "blackhole");
}

} // namespace
} // namespace ns3::wsn::test
