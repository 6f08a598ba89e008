// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/simulation.h"

#include "ns3/wsn-leach-sensor.h"
#include "ns3/wsn-radio-net-device.h"
#include "ns3/wsn-simulation.h"

#include "ns3/simulator.h"

#include <cmath>

namespace ns3::wsn::test
{
namespace
{

using testing::Each;
using testing::ElementsAre;

/// One round in which node 0 alone is head: a grayhole that drops nothing is honest in all else.
constexpr const char* ONE_CLUSTER = R"(
rounds = 1
protocol.head_fraction = 1e-6
[[attack]]
type = "grayhole"
nodes = [0]
drop_probability = 0
head_probability = 1
)";

TEST(Leach, FramesInARoundAreThoseOfWsnDs)
{
    for (const auto& [members, frames] : {std::pair{25, 48}, {30, 41}, {8, 111}, {33, 38}})
    {
        for (const std::string fusion : {"timer", "last-member"})
        {
            const Simulated run = Simulate(
                ONE_CLUSTER,
                {"field.nodes=" + std::to_string(members + 1), "protocol.fusion=" + fusion});
            const Table head = run.Where("is_head", 1);
            EXPECT_EQ(Sum(head, "join_received"), members);
            EXPECT_EQ(Sum(head, "data_sent_to_bs"), frames);
            EXPECT_EQ(Sum(head, "data_received"), frames * members);
            EXPECT_THAT(run.Where("is_head", 0).Get("data_sent").values, Each(frames));
        }
    }
}

TEST(Leach, ThreeNodesSpendTheHandComputedJoules)
{
    const Scratch scratch;
    const auto positions = scratch.Write("three.txt", "0 0\n30 0\n0 100\n");
    const Simulated run = Simulate(ONE_CLUSTER,
                                   {"field.positions=" + positions.string(),
                                    "field.base_station_m=[-120, 0]",
                                    "protocol.control_range_m=150"});
    const auto send = [](double bytes, double amplifier) {
        return 8 * bytes * (8 * 50e-9 + amplifier * std::pow(10, 0.2)); // with 2 dB of margin
    };
    const auto receive = [&](double bytes) { return send(bytes, 0); };
    const double control = 0.0013e-12 * 150 * 150 * 150 * 150;
    const double scheduleBytes = 25 + 6 + 2 * 4;
    const double frames = 206; // 48.651 s / (7 x 33.6 ms)

    const double beacon = receive(25);
    const double headSetup =
        beacon + send(25, control) + 2 * receive(25) + send(scheduleBytes, control);
    const double headFrame =
        2 * receive(525) + 3 * 4000 * 5e-9 + send(525, 0.0013e-12 * 120 * 120 * 120 * 120);
    const double memberSetup = beacon + receive(25) + send(25, control) + receive(scheduleBytes);
    const auto near = [](double joules) { return testing::DoubleNear(joules, 1e-8); };
    EXPECT_THAT(run.records.Get("energy_spent_j").values,
                ElementsAre(near(headSetup + frames * headFrame),
                            near(memberSetup + frames * send(525, 10e-12 * 30 * 30)),
                            near(memberSetup + frames * send(525, 0.0013e-12 * 1e8))));
    EXPECT_THAT(run.records.Get("dist_to_head_m").values, ElementsAre(0, 30, 100));
    EXPECT_THAT(run.records.Get("mean_dist_to_head_m").values, ElementsAre(65, 0, 0));
    EXPECT_THAT(run.records.Get("max_dist_to_head_m").values, ElementsAre(100, 0, 0));
    EXPECT_THAT(run.records.Get("dist_head_to_bs_m").values, ElementsAre(120, 0, 0));
}

TEST(Leach, EveryoneHearsEveryAdvertAndJoinsTheNearestHead)
{
    const Simulated run = Simulate("rounds = 1");
    const Table heads = run.Where("is_head", 1);
    const Table members = run.Where("is_head", 0);
    ASSERT_GT(heads.Rows(), 1);
    EXPECT_EQ(Sum(run.records, "adv_received"), 99 * heads.Rows());
    EXPECT_EQ(Sum(run.records, "join_sent"), 100 - heads.Rows());
    const auto position = [&](double node) {
        const auto row = static_cast<std::size_t>(node);
        return Vector2D(run.nodes.Get("x_m").values[row], run.nodes.Get("y_m").values[row]);
    };
    for (std::size_t row = 0; row < members.Rows(); ++row)
    {
        for (const double head : heads.Get("node").values)
        {
            EXPECT_LE(members.Get("dist_to_head_m").values[row],
                      CalculateDistance(position(members.Get("node").values[row]), position(head)) +
                          1e-9);
        }
    }
}

TEST(Leach, NoTwoMembersOfAClusterOverlapOnTheAir)
{
    std::map<RadioAddress, Time> busyUntil; // by head
    std::size_t frames = 0;
    std::size_t overlaps = 0;
    const Simulated run = Simulate("rounds = 40", {}, [&](Simulation& simulation) {
        for (const Ptr<LeachSensor>& sensor : simulation.GetNetwork()->GetSensors())
        {
            Connect<const Frame&>(
                sensor->GetNode()->GetDevice(0),
                "Tx",
                [&, sensor = PeekPointer(sensor), &radio = sensor->GetRadio()](const Frame& frame) {
                    if (frame.code != COMMON_CODE && sensor->GetCounters().head)
                    {
                        ++frames;
                        overlaps += Simulator::Now() < busyUntil[frame.destination] ? 1 : 0;
                        busyUntil[frame.destination] =
                            Simulator::Now() + radio.GetAirtime(frame.packet->GetSize());
                    }
                });
        }
    });
    EXPECT_GT(frames, 100000);
    EXPECT_EQ(overlaps, 0);
    EXPECT_GT(run.ledger.DeliveryRatio(), 0.98);
}

TEST(Leach, ANodeWithoutHeadOrMembersSendsThirteenPacketsStraightOn)
{
    for (const std::string fraction : {"1e-6", "1"})
    {
        const Simulated run =
            Simulate("rounds = 2\nfield.nodes = 3\nprotocol.head_fraction = " + fraction);
        EXPECT_THAT(run.records.Get("data_sent_to_bs").values, Each(13));
        EXPECT_THAT(run.records.Get("data_sent").values, Each(fraction == "1" ? 0 : 13));
        EXPECT_EQ(run.ledger.sensed.honest, 3 * 1000);
        EXPECT_EQ(run.ledger.AllLost().honest, 0);
    }
}

TEST(Leach, DelayIsHalfAFrameAndTheWayToTheBaseStation)
{
    // One member: a frame is 6 slots. The head is address 0 and so forwards in the first spare
    // slot, and a packet arrives 2 slots after it leaves.
    const Ledger ledger = Simulate(ONE_CLUSTER,
                                   {"field.nodes=2",
                                    "protocol.setup_s=0.05",
                                    "protocol.round_s=500",
                                    "protocol.sensing_interval_s=0.001"})
                              .ledger;
    EXPECT_NEAR(ledger.delayS / ledger.delivered.honest, (3 + 2) * 0.0336, 0.001);
}

TEST(Leach, OnlyLastMemberFusionStallsWhenThatMemberIsLost)
{
    const auto stopLastMember = [](Simulation& simulation) {
        for (const Ptr<LeachSensor>& sensor : simulation.GetNetwork()->GetSensors())
        {
            Connect<uint32_t, uint32_t, uint32_t>(
                sensor,
                "Joined",
                [&radio = sensor->GetRadio()](uint32_t, uint32_t, uint32_t slot) {
                    if (slot == 4)
                    {
                        Simulator::ScheduleNow(&Radio::SpendOnFusion, &radio, uint64_t{1} << 60);
                    }
                });
        }
    };
    const Simulated timer = Simulate(ONE_CLUSTER, {"field.nodes=6"}, stopLastMember);
    const Simulated last =
        Simulate(ONE_CLUSTER, {"field.nodes=6", "protocol.fusion=last-member"}, stopLastMember);
    EXPECT_EQ(Sum(timer.records, "data_sent_to_bs"), 144);
    EXPECT_EQ(Sum(last.records, "data_sent_to_bs"), 0);
    EXPECT_GT(last.Lost(LossCause::Unfused), 0);
}

TEST(Leach, AVetoWorksFromEitherSide)
{
    const Simulated run = Simulate(ONE_CLUSTER, {"field.nodes=4"}, [](Simulation& simulation) {
        const auto& sensors = simulation.GetNetwork()->GetSensors();
        sensors[0]->SetVeto(Callback<bool, uint32_t>([](uint32_t node) { return node == 1; }));
        sensors[2]->SetVeto(Callback<bool, uint32_t>([](uint32_t node) { return node == 0; }));
    });
    EXPECT_THAT(run.records.Get("head_id").values, ElementsAre(0, -1, -1, 0));
    EXPECT_THAT(run.records.Get("join_sent").values, ElementsAre(0, 1, 0, 1));
}

TEST(Leach, TheRunEndsWithTheNetworkAndTheDeadLeaveNoRecords)
{
    const Simulated run = Simulate("rounds = 500\nenergy.initial_j = 2");
    EXPECT_LT(run.rounds.Rows(), 500);
    EXPECT_EQ(run.rounds.Get("alive").values.back(), 0);
    EXPECT_EQ(run.records.Rows(), Sum(run.nodes, "death_round"));
    EXPECT_NEAR(Sum(run.records, "energy_spent_j"), 200, 1e-9);
    EXPECT_EQ(run.ledger.pending.All(), 0);
}

TEST(Leach, TheHeaderSurvivesAPacket)
{
    LeachHeader sent;
    sent.type = LeachHeader::Type::Schedule;
    sent.sender = 300;
    sent.round = 70000;
    sent.code = 9;
    sent.members = 2;
    sent.slots = {{1000, 0}, {7, 1}};
    Packet packet;
    packet.AddHeader(sent);
    LeachHeader received;
    EXPECT_EQ(packet.RemoveHeader(received), 21);
    std::ostringstream text;
    received.Print(text);
    EXPECT_EQ(text.str(), "schedule sender=300 round=70000 code=9 members=2");
    EXPECT_EQ(received.slots.at(0).member, 1000);
    EXPECT_EQ(received.slots.at(1).index, 1);
}

} // namespace
} // namespace ns3::wsn::test
