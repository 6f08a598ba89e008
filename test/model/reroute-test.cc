// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/simulation.h"

#include "ns3/wsn-records.h"

namespace ns3::wsn::test
{
namespace
{

using testing::Each;

/// Node 0 alone is head, in every round.
constexpr const char* ONE_BAD_HEAD = R"(
rounds = 6
field.nodes = 12
protocol = {head_fraction = 1e-6, reroute = true}
attack = [{type = "blackhole", nodes = [0], head_probability = 1}]
)";

constexpr const char* REROUTING = "rounds = 10\nprotocol.reroute = true\n";

TEST(Reroute, TheMembersOfASilentHeadLeaveAtTheFirstCheckAndLoseNothing)
{
    EXPECT_EQ(SettledDelivery(Simulate(ONE_BAD_HEAD, {"protocol.reroute=false"})), 0);

    const Simulated run = Simulate(ONE_BAD_HEAD);
    EXPECT_EQ(SettledDelivery(run), 1);
    const Table members = run.Where("is_head", 0);
    ASSERT_EQ(members.Rows(), 6U * 11);
    EXPECT_THAT(members.Get(CLUSTERED_COLUMN).values, Each(testing::Lt(0.1)));
    EXPECT_THAT(members.Get("data_sent_to_bs").values, Each(testing::Gt(0)));
}

TEST(Reroute, AReadingThatArrivesTwiceCountsOnce)
{
    // Half of the copied packets had been forwarded. Simulate checks that readings are conserved.
    const Simulated run = Simulate(REROUTING, {"attack=[{type='grayhole', share=0.2}]"});
    EXPECT_GT(run.Lost(LossCause::Dropped), 0U);
    EXPECT_LE(SettledDelivery(run), 1);
    EXPECT_GT(SettledDelivery(run), 0.98);
}

TEST(Reroute, AHeadWhoseMembersCollideIsLeftToo)
{
    const std::vector<std::string> scheduler{"attack.type=scheduling"};
    EXPECT_GT(SettledDelivery(Simulate(ONE_BAD_HEAD, scheduler)), 0.95);
}

TEST(Reroute, AnHonestNetworkOnAGoodChannelKeepsItsClusters)
{
    for (const char* setting : {"seed=1", "traffic.packets_per_round=1", "protocol.name=leach-c"})
    {
        SCOPED_TRACE(setting);
        const Simulated run = Simulate(REROUTING, {setting});
        EXPECT_THAT(run.records.Get(CLUSTERED_COLUMN).values, Each(1));
        EXPECT_GT(SettledDelivery(run), 0.999);
    }
}

TEST(Reroute, TheAlertTravelsByRadio)
{
    // A member that misses the first alert has no head vouched for, and leaves as well.
    const Simulated run = Simulate(REROUTING, {"radio.loss_rate=0.3"});
    const std::vector<double>& shares = run.records.Get(CLUSTERED_COLUMN).values;
    EXPECT_THAT(shares, testing::Contains(testing::Lt(1)));
    EXPECT_THAT(shares, testing::Contains(1));
}

TEST(Reroute, TheNetworkEvadesEveryJammer)
{
    for (const std::string mode : {"constant", "random", "reactive"})
    {
        SCOPED_TRACE(mode);
        const std::string jammer = "attack=[{type='jamming', share=0.01, mode='" + mode + "'}]";
        const double jammed =
            SettledDelivery(Simulate(REROUTING, {jammer, "protocol.reroute=false"}));
        EXPECT_LT(jammed, 0.9);
        EXPECT_GT(SettledDelivery(Simulate(REROUTING, {jammer})), jammed + 0.8 * (1 - jammed));
    }
}

TEST(Reroute, AnAdaptiveDropperBacksOffWhenItIsAlertedAgainst)
{
    const auto countAlerts = [](const std::vector<std::string>& settings) {
        const std::vector<double> shares =
            Simulate(ONE_BAD_HEAD, settings).Where("node", 1).Get(CLUSTERED_COLUMN).values;
        return shares.size() - std::count(shares.begin(), shares.end(), 1);
    };
    EXPECT_EQ(countAlerts({"rounds=40"}), 40U);
    EXPECT_LT(countAlerts({"rounds=40", "attack.adaptive=true"}), 10U);
}

TEST(Reroute, AnAdaptiveDropperThatIsNeverPunishedReachesItsFullStrength)
{
    const Simulated run =
        Simulate(ONE_BAD_HEAD, {"rounds=12", "attack.adaptive=true", "protocol.reroute=false"});
    const Table attacker = run.Where("node", 0);
    EXPECT_GT(attacker.Get("data_sent_to_bs").values.front(), 0);
    EXPECT_EQ(attacker.Get("data_sent_to_bs").values.back(), 0);
    EXPECT_EQ(attacker.Get("join_received").values.back(), 11);
}

} // namespace
} // namespace ns3::wsn::test
