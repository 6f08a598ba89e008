// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/harness.h"
#include "test/harness/simulation.h"

#include "ns3/wsn-leach-sensor.h"
#include "ns3/wsn-simulation.h"

namespace ns3::wsn::test
{
namespace
{

/// Sensors 0 and 1 lead in every round. Sensor 2 shuns sensor 0 once it has heard that lead twice.
class TwoHeadsElection : public ObservingElection
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("TwoHeadsElection")
                                      .SetParent<ObservingElection>()
                                      .AddConstructor<TwoHeadsElection>();
        return tid;
    }

    std::string GetName() const override
    {
        return "two-heads";
    }

    void Elect(Ballot& ballot) override
    {
        for (Nominee& nominee : ballot.nominees)
        {
            nominee.elected = nominee.sensor < 2;
            const Neighbours& observed = ObservedBy(nominee);
            if (nominee.sensor == 2 && observed.count(0) > 0 && observed.at(0).roundsAsHead >= 2)
            {
                nominee.shunned = {0};
            }
        }
    }
};

NS_OBJECT_ENSURE_REGISTERED(TwoHeadsElection);

/// Sensors 2 and 3 are nearest to the blackhole, 0. Sensors 4 and 5 are nearest to the honest head.
constexpr const char* TWO_CLUSTERS = R"(
rounds = 4
field = {positions = "nodes.csv", base_station_m = [20, 60]}
protocol = {name = "two-heads", watched_frames = 3}
traffic.packets_per_round = 10
attack = [{type = "blackhole", nodes = [0]}]
)";

struct Watched
{
    Simulated run;
    std::vector<Neighbours> observed;
};

Watched
Watch(std::vector<std::string> overrides)
{
    const Scratch scratch;
    const auto nodes = scratch.Write("nodes.csv", "5,5\n35,5\n5,10\n10,5\n35,10\n30,5\n");
    overrides.push_back("field.positions=" + nodes.string());
    Watched watched;
    watched.run = Simulate(TWO_CLUSTERS, overrides, [&](Simulation& simulation) {
        LeachNetwork* network = PeekPointer(simulation.GetNetwork());
        Connect<uint32_t>(network, "Finished", [&watched, network](uint32_t) {
            for (const Ptr<LeachSensor>& sensor : network->GetSensors())
            {
                watched.observed.push_back(sensor->GetNeighbours());
            }
        });
    });
    return watched;
}

TEST(NeighbourWatch, MembersOverhearAnHonestHeadAndNotABlackhole)
{
    for (const char* setting : {"rounds=4",
                                "radio.model=lr-wpan",
                                "protocol.fusion=last-member",
                                "protocol.uplink=contention"})
    {
        SCOPED_TRACE(setting);
        const std::vector<Neighbours> observed = Watch({setting}).observed;
        for (const uint32_t member : {4, 5})
        {
            EXPECT_EQ(observed.at(member).at(1).framesWatched, 12);
            EXPECT_EQ(observed.at(member).at(1).forwardsHeard, 12);
        }
        EXPECT_EQ(observed.at(3).at(0).framesWatched, 12);
        EXPECT_EQ(observed.at(3).at(0).forwardsHeard, 0);
    }
}

TEST(NeighbourWatch, EachSensorHasItsOwnCountsAndShunsWhomTheElectionNames)
{
    const auto [run, observed] = Watch({});
    EXPECT_THAT(run.Where("node", 2).Get("head_id").values, testing::ElementsAre(0, 0, 1, 1));
    const Observations& shunned = observed.at(2).at(0);
    EXPECT_EQ(shunned.advertsHeard, 4);
    EXPECT_EQ(shunned.roundsAsHead, 4);
    EXPECT_EQ(shunned.lastRoundAsHead, 4);
    EXPECT_EQ(shunned.joinsSent, 2);
    EXPECT_EQ(shunned.slotsGiven, 2);
    EXPECT_EQ(observed.at(1).at(2).joinsReceived, 2);
    EXPECT_EQ(observed.at(1).at(2).dataReceived, 20);
    EXPECT_EQ(observed.at(2).count(3), 0) << "members never hear each other";
}

TEST(NeighbourWatch, AMemberPaysForEachPacketThatItOverhears)
{
    const auto spentJ = [](const char* setting) {
        return Sum(Watch({setting}).run.Where("node", 4), "energy_spent_j");
    };
    constexpr double PACKET_J = 525 * 8 * 8 * 50e-9; // bytes, bits, chips, joules
    EXPECT_NEAR(spentJ("protocol.watched_frames=3") - spentJ("protocol.watched_frames=0"),
                12 * PACKET_J,
                1e-9);
}

TEST(NeighbourWatch, OverhearingSuffersFromTheChannelsErrors)
{
    const Observations head = Watch({"rounds=2",
                                     "traffic.packets_per_round=200",
                                     "protocol.watched_frames=200",
                                     "radio.loss_rate=0.1"})
                                  .observed.at(4)
                                  .at(1);
    ASSERT_GE(head.framesWatched, 200);
    // Four standard deviations of 200 draws.
    EXPECT_NEAR(static_cast<double>(head.forwardsHeard) / head.framesWatched, 0.9, 0.085);
}

} // namespace
} // namespace ns3::wsn::test
