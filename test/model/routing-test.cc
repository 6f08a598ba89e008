// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/simulation.h"

#include "ns3/wsn-leach-sensor.h"
#include "ns3/wsn-simulation.h"

#include "ns3/simulator.h"

#include <map>

namespace ns3::wsn::test
{

namespace
{

/// The fewest hops from each sensor to the one station, by the positions alone.
std::vector<double>
FewestHops(const Table& nodes, double stationX, double stationY, double rangeM)
{
    const std::vector<double>& x = nodes.Get("x_m").values;
    const std::vector<double>& y = nodes.Get("y_m").values;
    std::vector<double> hops(x.size(), INFINITY);
    for (std::size_t pass = 0; pass < x.size(); ++pass)
    {
        for (std::size_t i = 0; i < x.size(); ++i)
        {
            hops[i] = std::hypot(x[i] - stationX, y[i] - stationY) <= rangeM ? 1 : hops[i];
            for (std::size_t j = 0; j < x.size(); ++j)
            {
                const bool linked = std::hypot(x[i] - x[j], y[i] - y[j]) <= rangeM;
                hops[i] = linked ? std::min(hops[i], hops[j] + 1) : hops[i];
            }
        }
    }
    return hops;
}

double
MeanHops(const Simulated& run)
{
    return static_cast<double>(run.ledger.hopsToSink) / run.ledger.packetsToSink;
}

} // namespace

TEST(Routing, TheShippedFieldsDeliverWithNoAttacker)
{
    const Simulated clean = Simulate(CALM_RPL, {"rounds=15"});
    EXPECT_GE(clean.ledger.DeliveryRatio(), 0.99);
    EXPECT_GE(MeanHops(clean), 3);
    EXPECT_GE(Simulate(CALM_RPL, {"rounds=15", "radio.loss_rate=0.1"}).ledger.DeliveryRatio(),
              0.97);
    const Simulated clustered =
        Simulate("extends = 'multi-hop'\nids = false\nattack = []\nrounds = 10");
    EXPECT_GE(clustered.ledger.DeliveryRatio(), 0.95);
    EXPECT_LT(clustered.ledger.packetsToSink, clustered.ledger.packetsOffered / 3); // fused
}

TEST(Routing, ItsDefaultsConnectAnyFieldUnderAnyProtocol)
{
    for (const std::string protocol : {"direct", "leach", "leach-c"})
    {
        const Simulated run =
            Simulate("rounds = 8\nrouting.name = 'rpl'\nfield.size_m = [300, 200]",
                     {"protocol.name=" + protocol});
        EXPECT_GE(SettledDelivery(run), 0.98) << protocol;
        EXPECT_GT(MeanHops(run), 1.5) << protocol;
    }
}

TEST(Routing, RanksAreThoseOfTheShortestPathsAndNoLoopLasts)
{
    const Simulated run = Simulate(CALM_RPL, {"rounds=40", "seed=5"});
    const Table last = run.Where("round", 40);
    const std::vector<double> hops = FewestHops(run.nodes, 0, 45, 40);
    const std::vector<double>& parents = last.Get("parent_id").values;
    for (std::size_t node = 0; node < hops.size(); ++node)
    {
        EXPECT_NEAR(last.Get("rpl_rank").values[node], 128 * (hops[node] + 1), 192) << node;
        std::size_t taken = 0;
        for (double at = node; at != 100 && taken < 100; ++taken)
        {
            at = parents.at(static_cast<std::size_t>(at));
        }
        EXPECT_LE(taken, hops[node] + 1) << node;
    }
}

TEST(Routing, TrickleKeepsItsBoundWhateverTheSizeOfTheCell)
{
    for (const int nodes : {10, 200})
    {
        // After the first rounds, a round is four intervals.
        const Simulated run = Simulate(
            "rounds = 12\nfield.size_m = [20, 20]\nfield.base_station_m = [10, 10]\n"
            "protocol = {name = 'direct', round_s = 64, data_bytes = 10}\nradio.range_m = 40\n"
            "routing = {name = 'rpl', redundancy = 2, min_interval_s = 4, doublings = 2}",
            {"field.nodes=" + std::to_string(nodes)});
        for (const int round : {10, 11, 12})
        {
            const double dios = Sum(run.Where("round", round), "dio_sent");
            EXPECT_GT(dios, 0);
            EXPECT_LE(dios, 4 * 2 * 2) << nodes;
        }
    }
}

TEST(Routing, TheSubtreeOfTheBusiestRelayDeliversAgainWithinTwoRounds)
{
    for (const std::string load :
         {"traffic.packets_per_round=1", "radio.retries=7", "radio.retries=0"})
    {
        const Simulated run = Simulate(CALM_RPL, {"rounds=9", load}, [](Simulation& simulation) {
            const LeachNetwork* network = PeekPointer(simulation.GetNetwork());
            Connect<uint32_t>(simulation.GetNetwork(), "RoundEnd", [network](uint32_t round) {
                const auto relayed = [](const Ptr<LeachSensor>& sensor) {
                    return sensor->GetRouter()->Describe().counters.relaySent;
                };
                const auto& sensors = network->GetSensors();
                const auto busiest = std::max_element(
                    sensors.begin(),
                    sensors.end(),
                    [&](const auto& a, const auto& b) { return relayed(a) < relayed(b); });
                if (round == 6)
                {
                    EXPECT_GT(relayed(*busiest), 15);
                    (*busiest)->GetRadio().SpendOnFusion(uint64_t{1} << 60);
                }
            });
        });
        EXPECT_EQ(run.rounds.Get("alive").values.back(), 99);
        const std::vector<double>& deaths = run.nodes.Get("death_round").values;
        const double dead = std::max_element(deaths.begin(), deaths.end()) - deaths.begin();
        EXPECT_THAT(run.Where("round", 8).Get("parent_id").values,
                    testing::Not(testing::Contains(dead)))
            << load;
        // Without retries, every collision loses a packet.
        for (std::size_t round = 8; round <= 9 && load != "radio.retries=0"; ++round)
        {
            EXPECT_GE(run.rounds.Get("packets_to_sink").values[round - 1],
                      0.99 * run.rounds.Get("packets_offered").values[round - 1])
                << load;
        }
    }
}

TEST(Routing, SeveralRootsShareTheField)
{
    const Simulated run =
        Simulate(CALM_RPL, {"rounds=6", "field.base_station_m=[[0, 45], [240, 45]]"});
    EXPECT_GE(SettledDelivery(run), 0.999);
    EXPECT_LT(MeanHops(run), 2.8);
    EXPECT_THAT(run.records.Get("parent_id").values, testing::IsSupersetOf({100.0, 101.0}));
}

TEST(Routing, GlobalRepairReachesEveryNodeAndLosesNothing)
{
    const Simulated run = Simulate(CALM_RPL, {"rounds=5", "routing.repair_rounds=3"});
    EXPECT_EQ(Sum(run.Where("round", 4), "version_changes"), 100);
    EXPECT_EQ(Sum(run.records, "version_changes"), 100);
    EXPECT_GE(SettledDelivery(run), 0.99);
}

TEST(Routing, SensorsOutOfReachLoseTheirReadingsForWantOfARoute)
{
    const Simulated run = Simulate(
        CALM_RPL,
        {"rounds=5", "field.nodes=10", "field.base_station_m=[-50, 45]", "protocol.reports=true"});
    EXPECT_EQ(run.ledger.packetsToSink, 0);
    EXPECT_EQ(run.Lost(LossCause::NoRoute), run.ledger.AllLost().All());
    EXPECT_GT(run.Lost(LossCause::NoRoute), run.ledger.sensed.All() / 2);
}

TEST(Routing, RunsOverLrWpan)
{
    const Simulated run = Simulate(CALM_RPL,
                                   {"rounds=3",
                                    "field.nodes=30",
                                    "field.size_m=[130, 40]",
                                    "field.base_station_m=[0, 20]",
                                    "radio.model=lr-wpan",
                                    "protocol.reports=true"});
    EXPECT_GE(SettledDelivery(run), 0.99);
    EXPECT_GT(MeanHops(run), 1.8); // of a mean distance of 1.7 ranges
}

TEST(Routing, ASensorKnowsTheBlacklistThatRoutingBrought)
{
    std::vector<RadioAddress> heard;
    Simulate(CALM_RPL, {"rounds=1"}, [&](Simulation& simulation) {
        LeachNetwork* network = PeekPointer(simulation.GetNetwork());
        network->SetBlacklist({7, 3});
        Connect<uint32_t>(network, "RoundEnd", [&heard, network](uint32_t) {
            heard = network->GetSensors()[7]->GetHeardBlacklist();
        });
    });
    EXPECT_THAT(heard, testing::ElementsAre(3, 7));
}

TEST(Routing, TheBlacklistReachesEveryNodeAndNoneSendsThroughAListedOne)
{
    const std::vector<double> before = Simulate(CALM_RPL, {"rounds=4", "protocol.reports=true"})
                                           .Where("round", 4)
                                           .Get("parent_id")
                                           .values;
    std::vector<uint32_t> listed;
    for (const std::size_t child : {0, 1, 2, 3, 4, 5})
    {
        if (before[child] < 100)
        {
            listed.push_back(static_cast<uint32_t>(before[child]));
        }
    }
    ASSERT_FALSE(listed.empty());
    const Simulated run = Simulate(CALM_RPL, {"rounds=4"}, [&](Simulation& simulation) {
        simulation.GetNetwork()->SetBlacklist(listed);
    });
    const Table last = run.Where("round", 4);
    EXPECT_THAT(last.Get("parent_id").values,
                testing::Each(testing::Not(
                    testing::AnyOfArray(std::vector<double>(listed.begin(), listed.end())))));
    EXPECT_GE(SettledDelivery(run), 0.99);
}

} // namespace ns3::wsn::test
