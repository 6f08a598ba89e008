// SPDX-License-Identifier: GPL-2.0-or-later

// A network with no attacker delivers on any field, and the radio still loses what it should.

#include "test/harness/simulation.h"

#include "ns3/wsn-leach-base-station.h"
#include "ns3/wsn-leach-sensor.h"
#include "ns3/wsn-radio-net-device.h"
#include "ns3/wsn-simulation.h"

#include <set>

namespace ns3::wsn::test
{
namespace
{

using Keys = std::vector<std::string>;

constexpr const char* FIELD = "rounds = 20\n";

double
Share(const Simulated& run, LossCause cause)
{
    return static_cast<double>(run.Lost(cause)) / run.ledger.sensed.All();
}

TEST(Delivery, IsWholeWhereverTheBaseStationsAre)
{
    for (const Keys& keys : {Keys{"field.base_station_m=[50, 50]"},
                             Keys{"field.base_station_m=[50, 50]", "protocol.head_fraction=0.1"},
                             Keys{"field.base_station_m=[50, 100]"},
                             Keys{"field.base_station_m=[[0, 0], [100, 100]]",
                                  "field.nodes=200",
                                  "protocol.head_fraction=0.1"},
                             Keys{"field.size_m=[200, 200]", "field.nodes=30"},
                             Keys{"field.tiles=[2, 1]"},
                             Keys{"field.nodes=500"},
                             Keys{"field.base_station_m=[50, 50]", "protocol.name=direct"},
                             Keys{"field.tiles=[3, 3]", "traffic.packets_per_round=1"},
                             Keys{"radio.shadowing_db=4"}})
    {
        EXPECT_GT(Simulate(FIELD, keys).ledger.DeliveryRatio(), 0.97)
            << testing::PrintToString(keys);
    }
}

TEST(Delivery, FramesThatAreLostCauseNoCollisions)
{
    const Simulated run = Simulate(FIELD, {"radio.loss_rate=0.05"});
    // Two hops at 0.95 for most readings, and one for the rest.
    EXPECT_THAT(run.ledger.DeliveryRatio(), testing::AllOf(testing::Gt(0.89), testing::Lt(0.93)));
    EXPECT_LT(Share(run, LossCause::Collision), 0.005);
}

TEST(Delivery, TheKeysOfWsnDsBringBackItsHiddenTerminals)
{
    const Simulated run = Simulate(FIELD,
                                   {"field.base_station_m=[50, 50]",
                                    "protocol.head_fraction=0.1",
                                    "protocol.uplink=contention",
                                    "radio.power_margin_db=0"});
    EXPECT_GT(Share(run, LossCause::Collision), 0.2);
}

TEST(Delivery, FallsWithSpeedAsSendersLeaveTheRangeThatTheyMeasured)
{
    double before = 1;
    for (const std::string speed : {"0.1", "1", "10"})
    {
        const Simulated run = Simulate(FIELD, {"field.speed_mps=" + speed});
        const double delivered = run.ledger.DeliveryRatio();
        EXPECT_LT(delivered, before - 0.01) << speed;
        EXPECT_GT(Share(run, LossCause::OutOfRange), 0.8 * (1 - delivered)) << speed;
        before = delivered;
    }
}

TEST(Delivery, AttacksOnTheChannelCauseCollisions)
{
    for (const Keys& keys :
         {Keys{"attack.type=dos"},
          Keys{"attack.type=dos", "protocol.name=direct"},
          Keys{"attack.type=scheduling"},
          Keys{"attack.type=jamming", "attack.share=0.01", "attack.mode=random"}})
    {
        EXPECT_GT(Share(Simulate(FIELD, keys), LossCause::Collision), 0.03)
            << testing::PrintToString(keys);
    }
}

TEST(Delivery, HeadsThatHearEachOtherTakeDifferentCodes)
{
    const Simulated run =
        Simulate(FIELD, {"protocol.head_fraction=0.1", "protocol.cluster_codes=24"});
    std::map<std::pair<double, double>, std::set<double>> heads; // by round and code
    const Table members = run.Where("is_head", 0);
    for (std::size_t row = 0; row < members.Rows(); ++row)
    {
        heads[{members.Get("round").values[row], members.Get("send_code").values[row]}].insert(
            members.Get("head_id").values[row]);
    }
    EXPECT_GT(heads.size(), 150);
    EXPECT_THAT(heads, testing::Each(testing::Pair(testing::_, testing::SizeIs(1))));
}

TEST(Delivery, WhatTheBaseStationSendsIsOnTheAirAndCostsItsHearers)
{
    const std::string field =
        "rounds = 3\nfield.nodes = 10\nprotocol.name = 'direct'\ntraffic.packets_per_round = 1";
    int sent = 0;
    const Simulated measured = Simulate(field, {}, [&](Simulation& simulation) {
        auto* station =
            dynamic_cast<RadioNetDevice*>(&simulation.GetNetwork()->GetSink().GetRadio());
        Connect<const Frame&>(station, "Tx", [&](const Frame&) { ++sent; });
    });
    const Simulated told = Simulate(field, {"protocol.power_control=distance"});
    EXPECT_EQ(sent, 3);
    // A beacon is 25 bytes, of 8 chips a bit at 50 nJ.
    EXPECT_NEAR(Sum(measured.records, "energy_spent_j") - Sum(told.records, "energy_spent_j"),
                3 * 10 * 200 * 8 * 50e-9,
                1e-8);
}

} // namespace
} // namespace ns3::wsn::test
