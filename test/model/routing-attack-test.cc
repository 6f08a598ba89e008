// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/simulation.h"

#include "ns3/wsn-leach-sensor.h"
#include "ns3/wsn-records.h"
#include "ns3/wsn-simulation.h"

#include <set>

namespace ns3::wsn::test
{

namespace
{

struct Witnessed
{
    Simulated run;
    Table reported;

    /// The mean of a column of the reported view, over the rows that are labelled as attacks or
    /// not.
    double Mean(const std::string& name, bool attacking) const
    {
        double sum = 0;
        double rows = 0;
        const Column& labels = reported.Get(LABEL_COLUMN);
        for (std::size_t row = 0; row < reported.Rows(); ++row)
        {
            const double value = reported.Get(name).values[row];
            const bool counts = !std::isnan(value) && attacking == (labels.values[row] > 0);
            sum += counts ? value : 0;
            rows += counts ? 1 : 0;
        }
        return sum / rows;
    }
};

Simulated
UnderAttack(const std::string& block)
{
    return Simulate(CALM_RPL, {"rounds=5", "attack=[{" + block + "}]"});
}

Witnessed
Witness(const std::string& block, int seed = 1)
{
    Witnessed witnessed;
    witnessed.run = Simulate(
        CALM_RPL,
        {"rounds=5", "seed=" + std::to_string(seed), "attack=[{share=0.04, " + block + "}]"},
        [&](Simulation& simulation) {
            Connect<uint32_t, const Table&>(
                simulation.GetNetwork()->GetReportedRecords(),
                "Records",
                [&](uint32_t, const Table& rows) { witnessed.reported.Append(rows); });
        });
    return witnessed;
}

} // namespace

TEST(RoutingAttacks, EachDoesHarmAtItsDefaultsAndLabelsOnlyItsOwnRadios)
{
    const Simulated calm = Simulate(CALM_RPL, {"rounds=5"});
    for (const std::string type : {"blackhole",
                                   "grayhole",
                                   "sinkhole",
                                   "wormhole",
                                   "sybil",
                                   "clone",
                                   "version",
                                   "dis-flood",
                                   "worst-parent"})
    {
        const Simulated run = UnderAttack("type='" + type + "'");
        if (type == "dis-flood" || type == "worst-parent")
        {
            EXPECT_GT(Sum(run.Where("compromised", 0), "energy_spent_j"),
                      Sum(calm.records, "energy_spent_j"))
                << type;
        }
        else
        {
            EXPECT_LT(SettledDelivery(run), SettledDelivery(calm) - 0.02) << type;
        }
        const Table labelled = run.Labelled(type);
        EXPECT_GT(labelled.Rows(), 0) << type;
        EXPECT_EQ(Sum(labelled, "compromised"), labelled.Rows()) << type;
    }
}

TEST(RoutingAttacks, WithNoStrengthTheyChangeNothing)
{
    const Simulated calm = Simulate(CALM_RPL, {"rounds=5"});
    for (const std::string block : {"type='grayhole', drop_probability=0",
                                    "type='sinkhole', rank_gain=0, drop_probability=0",
                                    "type='sybil', identities=0",
                                    "type='version', raises_per_round=0",
                                    "type='dis-flood', packets_per_second=0",
                                    "type='worst-parent', detour_probability=0",
                                    "type='wormhole', start_round=6",
                                    "type='clone', start_round=6"})
    {
        SCOPED_TRACE(block);
        ExpectSameColumns(UnderAttack(block).records, calm.records, {"compromised"});
    }
}

TEST(RoutingAttacks, ARelayCanDropThePacketsOfChosenOrigins)
{
    // In a line, all packets pass sensor 0.
    std::set<uint32_t> senders;
    const Simulated run =
        Simulate(CALM_RPL,
                 {"rounds=3",
                  "field.nodes=5",
                  "field.size_m=[150, 0]",
                  "field.layout=grid",
                  "field.base_station_m=[0, 0]",
                  "attack=[{type='blackhole', nodes=[0], origins=[2, 4]}]"},
                 [&](Simulation& simulation) {
                     Connect<uint32_t, const Readings&>(
                         simulation.GetNetwork()->GetStations()[0],
                         "Delivered",
                         [&](uint32_t sender, const Readings&) { senders.insert(sender); });
                 });
    EXPECT_THAT(senders, testing::ElementsAre(0, 1, 3));
    EXPECT_EQ(run.Lost(LossCause::Dropped), run.ledger.AllLost().All());
}

TEST(RoutingAttacks, AnAttackerThatPausesDoesNoHarmMeanwhile)
{
    const Simulated run =
        Simulate(CALM_RPL, {"rounds=6", "attack=[{type='sinkhole', on_rounds=2, off_rounds=4}]"});
    EXPECT_GT(run.rounds.Get("lost_dropped").values[1], 0);
    EXPECT_EQ(run.rounds.Get("lost_dropped").values[3], 0);
    EXPECT_EQ(run.rounds.Get("packets_to_sink").values[5], 500);
}

TEST(RoutingAttacks, AWormholesEndsKnowEachOtherAndShortenPaths)
{
    const Simulated run = UnderAttack("type='wormhole', share=0.02, drop_probability=0");
    const Table ends = run.Labelled("wormhole");
    ASSERT_EQ(ends.Rows(), 10);
    EXPECT_EQ(ends.Get("tunnel_id").values[0], ends.Get("node").values[1]);
    EXPECT_EQ(ends.Get("tunnel_id").values[1], ends.Get("node").values[0]);
    EXPECT_GE(SettledDelivery(run), 0.98);
    EXPECT_LT(run.ledger.hopsToSink, Simulate(CALM_RPL, {"rounds=5"}).ledger.hopsToSink);
}

TEST(RoutingAttacks, WitnessesShowEachThoughItLiesAboutItself)
{
    const auto lying = [](const std::string& type) {
        return Witness("lies='self', type='" + type + "'");
    };
    const Witnessed blackhole = lying("blackhole");
    EXPECT_EQ(blackhole.Mean("relay_missing", true), 0);
    EXPECT_LT(blackhole.Mean("relayed_share", true), 0.2);
    EXPECT_GT(blackhole.Mean("relayed_share", false), 0.9);
    EXPECT_LT(lying("sinkhole").Mean("rank_over_parent", true), -0.5);
    EXPECT_GT(lying("dis-flood").Mean("dis_sent", true), 30);
    const Witnessed detour = lying("worst-parent");
    EXPECT_GT(detour.Mean("parent_over_best", true), detour.Mean("parent_over_best", false) + 0.5);
    const Witnessed version = lying("version");
    EXPECT_GT(version.Mean("versions_first", true), 10 * version.Mean("versions_first", false));
}

TEST(RoutingAttacks, AStolenIdentityIsTracedToItsRadioAndNotToItsVictim)
{
    for (const std::string type : {"clone", "sybil", "wormhole"})
    {
        // A few unlucky places make all of one field's mistakes.
        constexpr int SEEDS = 5;
        double mistaken = 0;
        for (int seed = 1; seed <= SEEDS; ++seed)
        {
            const Witnessed stolen = Witness("type='" + type + "'", seed);
            EXPECT_GT(stolen.Mean("forgery_witnesses", true), 2) << type;
            EXPECT_GT(Sum(stolen.run.records, "impersonated"), 0) << type;
            mistaken += stolen.Mean("forgery_witnesses", false) / SEEDS;
        }
        EXPECT_LT(mistaken, 0.05) << type;
    }
}

TEST(RoutingAttacks, InOneHopASybilTakesSlotsAndVotes)
{
    const auto simulate = [](const std::string& identities) {
        Table reported;
        const Simulated run =
            Simulate("rounds = 4\n[[attack]]\ntype = 'sybil'\nidentities = " + identities,
                     {},
                     [&](Simulation& simulation) {
                         Connect<uint32_t, const Table&>(
                             simulation.GetNetwork()->GetReportedRecords(),
                             "Records",
                             [&](uint32_t, const Table& rows) { reported.Append(rows); });
                     });
        return std::tuple(Sum(run.records, "join_received"),
                          run.ledger.packetsToSink,
                          Sum(reported, "report_arrived"));
    };
    const auto [joins, packets, reports] = simulate("0");
    const auto [falseJoins, fewerPackets, fewerReports] = simulate("4");
    EXPECT_GT(falseJoins, 1.25 * joins);
    EXPECT_LT(fewerPackets, 0.9 * packets);
    // The base station discards the forgeries as too loud, but they have drowned the true reports.
    EXPECT_LT(fewerReports, reports - 50);
}

TEST(RoutingAttacks, WithoutRoutingTheyAreRefused)
{
    for (const std::string type : {"wormhole", "clone", "version", "dis-flood", "worst-parent"})
    {
        EXPECT_THAT(BadInputMessage([&] { Simulate("[[attack]]\ntype = '" + type + "'"); }),
                    testing::HasSubstr("needs routing"));
    }
    EXPECT_THAT(BadInputMessage([] { UnderAttack("type='scheduling'"); }),
                testing::HasSubstr("needs cluster heads"));
}

} // namespace ns3::wsn::test
