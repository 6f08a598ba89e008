// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/radio/decibels.h"
#include "model/radio/shadowing-loss-model.h"
#include "test/harness/simulation.h"

#include "ns3/wsn-compat.h"
#include "ns3/wsn-leach-base-station.h"
#include "ns3/wsn-leach-sensor.h"
#include "ns3/wsn-simulation.h"

#include "ns3/constant-position-mobility-model.h"
#include "ns3/double.h"
#include "ns3/object-factory.h"
#include "ns3/propagation-loss-model.h"

#include <cmath>
#include <utility>

namespace ns3::wsn::test
{

using testing::Each;
using testing::ElementsAre;

TEST(Layout, AGridPutsASensorInTheMiddleOfEachCell)
{
    const Simulated run =
        Simulate("rounds = 1\n[field]\nlayout = 'grid'\nnodes = 6\nsize_m = [60, 40]");
    EXPECT_THAT(run.nodes.Get("x_m").values, ElementsAre(10, 30, 50, 10, 30, 50));
    EXPECT_THAT(run.nodes.Get("y_m").values, ElementsAre(10, 10, 10, 30, 30, 30));
}

TEST(Layout, TheIntelLabLoadsAsItIs)
{
    SKIP_WITHOUT_REAL_DATA("intel-lab-positions.txt");
    const Simulated run =
        Simulate("rounds = 20\nprotocol.round_s = 10",
                 {"field.positions=" + RealData("intel-lab-positions.txt").string()});
    EXPECT_EQ(run.nodes.Rows(), 54);
    EXPECT_GT(run.ledger.DeliveryRatio(), 0.9);
}

TEST(Layout, WalkersKeepTheirSpeedAndTheField)
{
    std::vector<Vector> before;
    double longestM = 0;
    const Simulated run = Simulate(
        "rounds = 30\nfield.nodes = 20\nfield.speed_mps = 2\nprotocol.round_s = 5",
        {},
        [&](Simulation& simulation) {
            const LeachNetwork* network = PeekPointer(simulation.GetNetwork());
            Connect<uint32_t>(simulation.GetNetwork(), "RoundStart", [&, network](uint32_t round) {
                before.resize(20);
                for (const Ptr<LeachSensor>& sensor : network->GetSensors())
                {
                    const Vector at = sensor->GetPositionM();
                    EXPECT_TRUE(at.x >= 0 && at.x <= 100 && at.y >= 0 && at.y <= 100);
                    const Vector from = std::exchange(before[sensor->GetId()], at);
                    longestM = std::max(longestM, round > 1 ? CalculateDistance(from, at) : 0);
                }
            });
        });
    EXPECT_NEAR(longestM, 10, 1e-6);
    EXPECT_GT(run.ledger.DeliveryRatio(), 0.9);
}

TEST(Layout, EachSensorUsesItsNearestStationAndTheSinkHearsThemAll)
{
    double reports = 0;
    const Simulated run =
        Simulate("rounds = 12\nprotocol.round_s = 20\nprotocol.reports = true\n[field]\n"
                 "size_m = [200, 100]\nbase_station_m = [[50, 50], [150, 50]]",
                 {},
                 [&](Simulation& simulation) {
                     Connect<const LeachHeader&, Ptr<const Packet>>(
                         &simulation.GetNetwork()->GetSink(),
                         "Heard",
                         [&](const LeachHeader& header, Ptr<const Packet>) {
                             reports += header.type == LeachHeader::Type::Report ? 1 : 0;
                         });
                 });
    EXPECT_EQ(reports, 12 * 100);
    const Table heads = run.Where("is_head", 1);
    ASSERT_GT(heads.Rows(), 30);
    for (std::size_t row = 0; row < heads.Rows(); ++row)
    {
        const auto node = static_cast<std::size_t>(heads.Get("node").values[row]);
        const double x = run.nodes.Get("x_m").values[node];
        EXPECT_NEAR(heads.Get("dist_head_to_bs_m").values[row],
                    std::hypot(x - (x < 100 ? 50 : 150), run.nodes.Get("y_m").values[node] - 50),
                    1e-9);
    }
    EXPECT_GT(run.ledger.DeliveryRatio(), 0.9);
}

TEST(Layout, TheBlacklistReachesTheSensorsOfEveryStation)
{
    const Simulated run =
        Simulate("rounds = 4\nprotocol.round_s = 10\nprotocol.reports = true\nfield.nodes = 50\n"
                 "field.tiles = [3, 1]\n[[attack]]\ntype = 'sinkhole'\nnodes = [0, 75, 149]",
                 {},
                 [](Simulation& simulation) {
                     simulation.GetNetwork()->SetBlacklist({0, 75, 149});
                 });
    const Table sinkholes = run.Labelled("sinkhole");
    EXPECT_EQ(sinkholes.Rows(), 12);
    EXPECT_THAT(sinkholes.Get("join_received").values, Each(0));
}

TEST(Layout, OnlySensorsWithinRangeCanDenyAnAdvert)
{
    Table reported;
    Simulate(
        "rounds = 1\nprotocol.round_s = 20\nfield.tiles = [3, 3]\n[[attack]]\ntype = 'flooding'\n"
        "nodes = [450]\nhead_probability = 1\nadverts = 20\nlies = 'self'",
        {},
        [&](Simulation& simulation) {
            Connect<uint32_t, const Table&>(simulation.GetNetwork()->GetReportedRecords(),
                                            "Records",
                                            [&](uint32_t, const Table& rows) { reported = rows; });
        });
    EXPECT_GT(reported.Get("adv_sent").values[450], 10);
    EXPECT_EQ(reported.Get("disputed").values[450], 1);
    EXPECT_LT(reported.Get("uplink_packets").values[450], Sum(reported, "data_sent_to_bs") / 2);
}

TEST(Layout, TilesFormClustersAndDeliverAsOneFieldDoes)
{
    const Simulated run = Simulate("rounds = 3\nprotocol.round_s = 25\nfield.tiles = [4, 4]");
    EXPECT_EQ(run.nodes.Rows(), 1600);
    EXPECT_LT(run.Where("head_id", -1).Rows(), 0.05 * run.records.Rows());
    EXPECT_GT(run.ledger.DeliveryRatio(), 0.95);
}

TEST(Layout, DividingTheAirIntoCellsChangesNothing)
{
    // Shadowing, however slight, makes the channel weigh every frame at every radio.
    const std::string field = "rounds = 2\nprotocol.round_s = 10\nfield.tiles = [3, 2]\n"
                              "radio.power_margin_db = 0.01\nradio.max_codes = 2\n";
    const Simulated divided = Simulate(field);
    EXPECT_GT(divided.Lost(LossCause::Collision), 1000);
    const Simulated whole = Simulate(field + "radio.shadowing_db = 1e-12");
    ExpectSameColumns(divided.records,
                      whole.records,
                      {"rssi_dbm", "energy_spent_j", "energy_left_j"});
    EXPECT_THAT(
        divided.records.Get("energy_spent_j").values,
        testing::Pointwise(testing::DoubleNear(1e-9), whole.records.Get("energy_spent_j").values));
}

TEST(Layout, ShadowingIsNormalInDecibelsAndTheSameBothWays)
{
    const auto shadowing =
        ObjectFactory("ns3::wsn::ShadowingLossModel", "ShadowingDb", DoubleValue(6))
            .Create<PropagationLossModel>();
    shadowing->AssignStreams(1);
    const auto a = CreateObject<ConstantPositionMobilityModel>();
    const auto b = CreateObject<ConstantPositionMobilityModel>();
    constexpr int LINKS = 10000;
    double sum = 0;
    double squares = 0;
    double beyondOneSigma = 0;
    for (int link = 1; link <= LINKS; ++link)
    {
        b->SetPosition({1.0 * link, 0, 0});
        const double gainDb = shadowing->CalcRxPower(0, a, b);
        ASSERT_EQ(gainDb, shadowing->CalcRxPower(0, b, a));
        sum += gainDb;
        squares += gainDb * gainDb;
        beyondOneSigma += std::abs(gainDb) > 6 ? 1 : 0;
    }
    // Four standard errors each.
    EXPECT_NEAR(sum / LINKS, 0, 0.24);
    EXPECT_NEAR(std::sqrt(squares / LINKS), 6, 0.17);
    EXPECT_NEAR(beyondOneSigma / LINKS, 0.3173, 0.019);
}

TEST(Layout, ShadowingNeverExceedsItsBound)
{
    const auto shadowing =
        CreateObjectWithAttributes<ShadowingLossModel>("ShadowingDb", DoubleValue(8));
    std::size_t ruledOut = 0;
    for (uint64_t patch = 0; patch < 100000; ++patch)
    {
        const ShadowingLossModel::Link link(patch, 1);
        ASSERT_LE(DbToRatio(shadowing->GetGainDb(link)), shadowing->BoundGain(link));
        ruledOut += shadowing->BoundGain(link) < DbToRatio(8) ? 1 : 0;
    }
    EXPECT_GT(ruledOut, 75000) << "84% of the links gain less than one sigma";
}

TEST(Layout, AMarginMakesUpForShadowingOnlyIfPowerIsSetByDistance)
{
    const std::string field = "rounds = 10\nprotocol.round_s = 5\nradio.shadowing_db = 3\n";
    const Simulated measured = Simulate(field, {"radio.power_margin_db=0"});
    const Simulated bare =
        Simulate(field, {"protocol.power_control=distance", "radio.power_margin_db=0"});
    const Simulated spare =
        Simulate(field, {"protocol.power_control=distance", "radio.power_margin_db=12"});
    EXPECT_EQ(measured.Lost(LossCause::OutOfRange), 0);
    EXPECT_GT(bare.Lost(LossCause::OutOfRange), 0.3 * bare.ledger.sensed.All());
    EXPECT_EQ(spare.Lost(LossCause::OutOfRange), 0);
}

} // namespace ns3::wsn::test
