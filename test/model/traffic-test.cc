// SPDX-License-Identifier: GPL-2.0-or-later

// The load that sensors offer, and what is foreseen about it before a run.

#include "test/harness/simulation.h"

#include "ns3/wsn-election.h"
#include "ns3/wsn-forecast.h"
#include "ns3/wsn-simulation.h"

#include <regex>

namespace ns3::wsn::test
{
namespace
{

using Keys = std::vector<std::string>;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::pair<Simulated, Notes>
Foresee(const Keys& keys)
{
    Notes notes;
    Simulated run = Simulate("rounds = 10", keys, [&](Simulation& simulation) {
        notes = Forecast(*simulation.GetNetwork());
    });
    return {run, notes};
}

TEST(Traffic, ABurstAddsHonestPacketsFromTheSensorsNearIt)
{
    const std::string quiet = "rounds = 6\nfield.nodes = 40\ntraffic.packets_per_round = 3";
    const Keys burst{"traffic.burst_probability=1", "traffic.burst_packets=4"};
    for (const Keys& network : {Keys{"seed=2"},
                                Keys{"protocol.reroute=true"},
                                Keys{"protocol.name=direct"},
                                Keys{"radio.model=lr-wpan"},
                                Keys{"routing.name=rpl", "protocol.data_bytes=50"}})
    {
        for (const auto& [radius, sensors] : {std::pair{"0", 1}, {"1000", 40}})
        {
            Keys keys = network;
            keys.insert(keys.end(),
                        {burst[0], burst[1], std::string("traffic.burst_radius_m=") + radius});
            const Simulated run = Simulate(quiet, keys);
            EXPECT_EQ(run.ledger.packetsOffered, 6 * (40 * 3 + sensors * 4)) << network[0];
            EXPECT_GT(Sum(run.records, "data_sent"),
                      Sum(Simulate(quiet, network).records, "data_sent"));
            EXPECT_THAT(run.records.Get("label").values, testing::Each(0));
        }
    }
}

TEST(Traffic, PacketsPerRoundMeansTheSameUnderEveryProtocol)
{
    for (const auto& [name, type] : FindElectionTypes())
    {
        for (const char* change : {"seed=2", "protocol.data_bytes=1000", "protocol.round_s=20"})
        {
            const Simulated run =
                Simulate("rounds = 5\nfield.nodes = 40\ntraffic.packets_per_round = 3",
                         {"protocol.name=" + name, change});
            EXPECT_EQ(run.ledger.packetsOffered, 5 * 40 * 3) << name << ' ' << change;
            EXPECT_THAT(run.Where("is_head", 0).Get("data_sent").values, testing::Each(3))
                << name << ' ' << change;
            EXPECT_EQ(run.ledger.packetsToSink, Sum(run.records, "data_sent_to_bs"))
                << name << ' ' << change;
        }
    }
}

TEST(Traffic, DirectIsOfferedAsMuchAsLeachByDefault)
{
    for (const char* change :
         {"seed=2", "field.nodes=30", "protocol.head_fraction=0.1", "protocol.data_bytes=100"})
    {
        const std::string field = "rounds = 40\nprotocol.round_s = 20";
        const double leach = Simulate(field, {change}).ledger.packetsOffered;
        const double direct =
            Simulate(field, {change, "protocol.name=direct"}).ledger.packetsOffered;
        EXPECT_NEAR(direct / leach, 1, 0.15) << change;
    }
}

TEST(Traffic, AnOverloadIsForeseenAndLosesReadingsAndItsRemedyWorks)
{
    for (Keys keys :
         {Keys{"traffic.packets_per_round=200"},
          Keys{"traffic.packets_per_round=200", "protocol.name=direct"},
          Keys{"radio.max_codes=2", "protocol.head_fraction=0.1", "field.base_station_m=[50, 50]"},
          Keys{"field.nodes=600", "protocol.head_fraction=0.25", "energy.initial_j=500"},
          Keys{"field.nodes=300", "protocol.uplink=contention", "protocol.head_fraction=0.1"}})
    {
        SCOPED_TRACE(testing::PrintToString(keys));
        const auto [overloaded, notes] = Foresee(keys);
        EXPECT_LT(overloaded.ledger.DeliveryRatio(), 0.9);
        std::smatch remedy;
        ASSERT_THAT(notes, ElementsAre(HasSubstr("exceeds the channel")));
        ASSERT_TRUE(
            std::regex_search(notes[0], remedy, std::regex("packets_per_round to ([0-9]+)")));
        keys.push_back("traffic.packets_per_round=" + remedy.str(1));
        const auto [eased, after] = Foresee(keys);
        EXPECT_THAT(after, IsEmpty());
        EXPECT_GT(eased.ledger.DeliveryRatio(), 0.9);
    }
}

TEST(Traffic, TooFewCodesAndTooShortASetUpAreForeseen)
{
    const auto [shared, onCodes] = Foresee({"protocol.cluster_codes=2"});
    EXPECT_THAT(onCodes, ElementsAre(HasSubstr("5 clusters will share 2 codes")));
    EXPECT_LT(shared.ledger.DeliveryRatio(), 0.7);
    const auto [hurried, onSetUp] = Foresee({"protocol.setup_s=0.1"});
    EXPECT_THAT(onSetUp, ElementsAre(HasSubstr("set-up is too short")));
    EXPECT_GT(hurried.Where("head_id", -1).Rows(), hurried.records.Rows() / 2);
}

TEST(Traffic, BatteriesThatCannotLastACycleAreForeseen)
{
    const auto [drained, notes] = Foresee({"energy.initial_j=0.5"});
    EXPECT_THAT(notes, ElementsAre(HasSubstr("will not last one LEACH cycle of 20 rounds")));
    EXPECT_LT(drained.rounds.Get("alive").values.back(), 10);
    EXPECT_THAT(Foresee({"energy.initial_j=0.5", "traffic.packets_per_round=1"}).second, IsEmpty());
    EXPECT_THAT(Foresee({}).second, IsEmpty());
}

} // namespace
} // namespace ns3::wsn::test
