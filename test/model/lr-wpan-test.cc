// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/simulation.h"

#include "ns3/wsn-leach-base-station.h"
#include "ns3/wsn-radio-helper.h"
#include "ns3/wsn-simulation.h"

#include "ns3/channel.h"
#include "ns3/mobility-helper.h"
#include "ns3/simulator.h"
#include "ns3/spectrum-signal-parameters.h"

#include <numeric>

namespace ns3::wsn::test
{
namespace
{

using testing::AllOf;
using testing::Each;
using testing::Gt;
using testing::IsEmpty;
using testing::Not;

const std::string LR_WPAN_FIELD = "rounds = 10\nfield.nodes = 30\nradio.model = 'lr-wpan'\n"
                                  "protocol.round_s = 2\nprotocol.setup_s = 0.6\n"
                                  "protocol.head_fraction = 0.1\n";

/// The rounds of node 0, which is head in each and has several members, under an attack.
Table
HeadRows(const std::string& attack)
{
    return Simulate(LR_WPAN_FIELD +
                    "[[attack]]\nnodes = [0]\nhead_probability = 1\ntype = " + attack)
        .Where("node", 0);
}

} // namespace

TEST(LrWpan, ACleanNetworkDelivers)
{
    const Simulated run = Simulate(LR_WPAN_FIELD);
    EXPECT_GT(run.ledger.DeliveryRatio(), 0.9);
    ExpectSameColumns(run.records, Simulate(LR_WPAN_FIELD).records);
}

TEST(LrWpan, TheBaseStationKnowsHowManyPacketsCollidedButNotWhose)
{
    Table reported;
    const Simulated run =
        Simulate(LR_WPAN_FIELD,
                 {"field.nodes=100", "protocol.reports=true"},
                 [&](Simulation& simulation) {
                     Connect<uint32_t, const Table&>(
                         simulation.GetNetwork()->GetReportedRecords(),
                         "Records",
                         [&](uint32_t, const Table& rows) { reported.Append(rows); });
                 });
    const double lostShare =
        1 - Sum(reported, "data_sent_to_bs") / Sum(run.records, "data_sent_to_bs");
    EXPECT_GT(lostShare, 0.01);
    EXPECT_NEAR(Sum(reported, "collided_share") / reported.Rows(), lostShare, lostShare / 3);
    EXPECT_EQ(Sum(reported, "garbled_packets"), 0);
}

TEST(LrWpan, EnergyFollowsTheStatesOfTheRadio)
{
    // Alone, it listens through the adverts, then wakes for one packet: a back-off of up to 15
    // periods of 320 us, 128 us of assessment, 192 us to turn, and 131 or 133 bytes of 32 us.
    const Simulated run = Simulate(LR_WPAN_FIELD,
                                   {"field.nodes=1",
                                    "rounds=1",
                                    "protocol.head_fraction=1e-6",
                                    "protocol.power_control=distance"});
    const double certainJ =
        (0.15 - 192e-6 + 128e-6 + 192e-6) * 0.0564 + 131 * 32e-6 * 0.0522 + 1.84 * 60e-6;
    EXPECT_THAT(Sum(run.records, "energy_spent_j"),
                AllOf(Gt(certainJ), testing::Lt(certainJ + 4.8e-3 * 0.0564 + 5e-6)));
}

TEST(LrWpan, ARadioThatWakesDuringAFrameFindsTheChannelBusy)
{
    // The first frame is on the air for 3.7 ms.
    for (const auto& [wakingMs, expected] : {std::pair{2, 1}, {10, 2}})
    {
        NodeContainer nodes(2);
        MobilityHelper().Install(nodes);
        const NetDeviceContainer devices = RadioHelper(RadioModel::LrWpan).Install(nodes);
        int sent = 0;
        devices.Get(0)->GetChannel()->TraceConnectWithoutContext(
            "TxSigParams",
            MakeBoundCallback(
                +[](int* count, Ptr<SpectrumSignalParameters>) { ++*count; },
                &sent));
        Frame frame;
        frame.packet = Create<Packet>(100);
        frame.contend = false;
        for (const int node : {0, 1})
        {
            Radio* radio = RadioHelper::RadioOf(devices.Get(node));
            Simulator::ScheduleNow(&Radio::Sleep, radio);
            Simulator::Schedule(MilliSeconds(1 + node * wakingMs), &Radio::Transmit, radio, frame);
        }
        Simulator::Stop(Seconds(1));
        Simulator::Run();
        Simulator::Destroy();
        EXPECT_EQ(sent, expected) << wakingMs << " ms";
    }
}

TEST(LrWpan, EachAttackShowsItsSignature)
{
    const Table honest = HeadRows("'grayhole'\ndrop_probability = 0");
    const Table blackhole = HeadRows("'blackhole'");
    EXPECT_GT(Sum(blackhole, "data_received"), 500);
    EXPECT_EQ(Sum(blackhole, "data_sent_to_bs"), 0);

    const double frames = Sum(honest, "data_sent_to_bs");
    EXPECT_NEAR(Sum(HeadRows("'grayhole'"), "data_sent_to_bs"), frames / 2, 2 * std::sqrt(frames));

    EXPECT_THAT(HeadRows("'flooding'\nadverts = 10").Get("adv_sent").values, Each(Gt(5)));

    const Table scheduler = HeadRows("'scheduling'");
    EXPECT_GT(Sum(scheduler, "schedule_sent"), 2 * Sum(honest, "schedule_sent"));
    EXPECT_LT(Sum(scheduler, "data_received"), 0.3 * Sum(honest, "data_received"));

    const Simulated dos =
        Simulate(LR_WPAN_FIELD + "[[attack]]\ntype = 'dos'\nnodes = [0]\npackets_per_second = 200");
    EXPECT_THAT(dos.Labelled("dos").Get("data_sent").values, AllOf(Not(IsEmpty()), Each(Gt(60))));
    EXPECT_LT(dos.ledger.DeliveryRatio(), Simulate(LR_WPAN_FIELD).ledger.DeliveryRatio() - 0.03);
}

TEST(LrWpan, LongSchedulesAndBlacklistsGoInParts)
{
    std::vector<uint32_t> listed(50);
    std::iota(listed.begin(), listed.end(), 1);
    const Simulated run = Simulate(
        LR_WPAN_FIELD + "protocol.reports = true\n[[attack]]\ntype = 'sinkhole'\nnodes = [1, 50]\n"
                        "[[attack]]\ntype = 'grayhole'\nnodes = [0]\nhead_probability = 1",
        {"field.nodes=70",
         "rounds=1",
         "protocol.head_fraction=1e-6",
         "protocol.setup_s=2",
         "protocol.round_s=5"},
        [&](Simulation& simulation) { simulation.GetNetwork()->SetBlacklist(listed); });
    const Table head = run.Where("node", 0);
    EXPECT_EQ(Sum(run.Labelled("sinkhole"), "join_received"), 0);
    EXPECT_GT(Sum(head, "join_received"), 60);
    EXPECT_EQ(Sum(head, "schedule_sent"), 4); // 20 slots a frame
    EXPECT_EQ(run.Where("head_id", 0).Rows(), Sum(head, "join_received") + 1);
}

TEST(LrWpan, BatteriesRunOutUnderEveryAttack)
{
    std::string attacks;
    for (const std::string type : {"jamming", "dos", "denial-of-sleep", "flooding", "scheduling"})
    {
        attacks += "[[attack]]\nshare = 0.05\ntype = '" + type + "'\n";
    }
    const Simulated run =
        Simulate(LR_WPAN_FIELD +
                     "energy.initial_j = 0.15\nradio.loss_rate = 0.05\nradio.shadowing_db = 8\n"
                     "field.speed_mps = 5\nprotocol.reports = true\n" +
                     attacks,
                 {"rounds=100"});
    EXPECT_EQ(run.rounds.Get("alive").values.back(), 0);
    EXPECT_GT(run.Lost(LossCause::ChannelError), 0);
}

TEST(LrWpan, EachOfSeveralStationsHearsItsSensorsReports)
{
    double reports = 0;
    const Simulated run = Simulate(LR_WPAN_FIELD + "field.tiles = [2, 2]\nprotocol.reports = true",
                                   {"field.nodes=10", "rounds=5"},
                                   [&](Simulation& simulation) {
                                       Connect<const LeachHeader&, Ptr<const Packet>>(
                                           &simulation.GetNetwork()->GetSink(),
                                           "Heard",
                                           [&](const LeachHeader& header, Ptr<const Packet>) {
                                               reports +=
                                                   header.type == LeachHeader::Type::Report ? 1 : 0;
                                           });
                                   });
    EXPECT_GT(reports, 0.98 * run.records.Rows());
    EXPECT_GT(run.ledger.DeliveryRatio(), 0.9);
}

TEST(LrWpan, WhatItsChannelsCannotHoldIsRefused)
{
    EXPECT_THAT(BadInputMessage([] { Simulate(LR_WPAN_FIELD + "field.tiles = [3, 2]"); }),
                testing::HasSubstr("Use fewer stations"));
    EXPECT_THAT(BadInputMessage(
                    [] { Simulate(LR_WPAN_FIELD + "[[attack]]\ntype = 'jamming'\ncode = 16"); }),
                testing::HasSubstr("has no such code"));
}

TEST(LrWpan, PacketsThatDoNotFitAreRefused)
{
    EXPECT_THAT(BadInputMessage([] { Simulate(LR_WPAN_FIELD + "protocol.data_bytes = 90"); }),
                testing::HasSubstr("carries at most 114"));
}

} // namespace ns3::wsn::test
