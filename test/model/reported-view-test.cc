// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/simulation.h"

#include "ns3/wsn-report.h"
#include "ns3/wsn-simulation.h"

#include <cmath>
#include <set>
#include <utility>

namespace ns3::wsn::test
{
namespace
{

using testing::Each;
using testing::ElementsAre;

/// The run, with the reported view in place of its true records; and those.
std::pair<Simulated, Table>
SimulateBoth(const std::string& toml, const std::vector<std::string>& overrides = {})
{
    Table reported;
    Simulated run = Simulate(toml, overrides, [&](Simulation& simulation) {
        Connect<uint32_t, const Table&>(
            simulation.GetNetwork()->GetReportedRecords(),
            "Records",
            [&](uint32_t, const Table& records) { reported.Append(LivingRows(records)); });
    });
    const Table truth = std::exchange(run.records, reported);
    return {run, truth};
}

constexpr const char* LONE_HEAD = "rounds = 2\nfield.nodes = 11\nprotocol.head_fraction = "
                                  "1e-6\n[[attack]]\nnodes = [0]\nhead_probability = 1\n";

TEST(ReportedView, EqualsTheTruthWhenNothingIsLostAndNobodyLies)
{
    const auto [run, truth] = SimulateBoth(std::string(LONE_HEAD) + "type = 'grayhole'");
    EXPECT_EQ(run.records.metadata.at(VIEW_KEY), REPORTED_VIEW);
    EXPECT_THAT(run.records.Get(REPORTED_COLUMN).values, Each(1));
    for (const Column& column : truth.columns)
    {
        // Reports round their distances, and go out before the round's last energy is spent.
        const double margin = column.unit == "m"     ? 0.051
                              : column.unit == "dBm" ? 0.0051
                              : column.unit == "J"   ? 0.001
                                                     : 0;
        EXPECT_THAT(run.records.Get(column.name).values,
                    testing::Pointwise(testing::DoubleNear(margin), column.values))
            << column.name;
    }
}

TEST(ReportedView, WhatAFramerSaysOfItselfIsAsVariedAsHonestReports)
{
    const auto [run, truth] = SimulateBoth("rounds = 40\n[[attack]]\ntype = 'framing'");
    const Table liars = run.Labelled("framing");
    const Table honest = run.Labelled("normal");
    for (const char* name : {"data_sent", "rank", "energy_spent_j"})
    {
        const std::vector<double>& told = liars.Get(name).values;
        EXPECT_GT(std::set(told.begin(), told.end()).size(), 25) << name;
        EXPECT_NEAR(Sum(liars, name) / liars.Rows() / (Sum(honest, name) / honest.Rows()), 1, 0.4)
            << name;
    }
}

TEST(ReportedView, NoReportDeniesTheAdvertOfASensorWhosePlaceIsUnknown)
{
    const auto [run, truth] = SimulateBoth(
        "rounds = 2\nprotocol.round_s = 20\nfield.tiles = [3, 3]\nfield.speed_mps = "
        "0.0001\n[[attack]]\n"
        "type = 'flooding'\nshare = 0.02\nhead_probability = 1\nadverts = 20\nlies = 'self'");
    EXPECT_THAT(run.Labelled("flooding").Get("adv_sent").values,
                testing::AllOf(testing::SizeIs(36), Each(testing::Gt(1))));
}

TEST(ReportedView, ReportsCostEnergyAndCanBeLost)
{
    const std::string alone = "rounds = 1\nfield.nodes = 20\nprotocol.head_fraction = 1e-6";
    const Simulated silent = Simulate(alone);
    const auto [heard, truth] = SimulateBoth(alone);
    const double beaconsJ = 20 * 25 * 8 * 8 * 50e-9;
    // Each report is 62 bytes, against 13 data packets of 525 over the same distance.
    EXPECT_NEAR((Sum(truth, "energy_spent_j") - beaconsJ) /
                    (Sum(silent.records, "energy_spent_j") - beaconsJ),
                1 + 62.0 / (13 * 525),
                1e-9);

    const Simulated lossy =
        SimulateBoth("rounds = 10\nprotocol.round_s = 5\nradio.loss_rate = 0.2").first;
    EXPECT_NEAR(Sum(lossy.records, REPORTED_COLUMN), 800, 4 * std::sqrt(1000 * 0.2 * 0.8));
    EXPECT_TRUE(std::isnan(lossy.Where(REPORTED_COLUMN, 0).Get("energy_left_j").values.at(0)));
}

TEST(ReportedView, WitnessesOverruleANodesWordAboutItself)
{
    const Simulated flooder =
        SimulateBoth(std::string(LONE_HEAD) + "type = 'flooding'\nadverts = 20\nlies = 'self'",
                     {"field.base_station_m=[50, 300]"})
            .first;
    EXPECT_THAT(flooder.Labelled("flooding").Get("adv_sent").values, ElementsAre(20, 20));
    EXPECT_THAT(flooder.Labelled("flooding").Get("disputed").values, Each(1));

    const Table scheduler =
        SimulateBoth(std::string(LONE_HEAD) + "type = 'scheduling'\nlies = 'self'")
            .first.Labelled("scheduling");
    EXPECT_THAT(scheduler.Get("schedule_sent").values, ElementsAre(10, 10));
    EXPECT_THAT(scheduler.Get("shared_slot_share").values, Each(0.9));
    EXPECT_THAT(scheduler.Get("data_received").values, Each(testing::Gt(900)))
        << "only its own word";
    EXPECT_THAT(scheduler.Get("data_sent_to_bs").values, Each(0)) << "the base station's own ears";
    EXPECT_THAT(scheduler.Get("repeat_turns").values, ElementsAre(0, 1));
}

TEST(ReportedView, AMinorityOfLiarsCannotMakeAFlooderOfAnHonestHead)
{
    const auto [run, truth] = SimulateBoth("rounds = 6\n[[attack]]\ntype = 'framing'\nshare = 0.3");
    EXPECT_GT(run.Labelled("framing").Rows(), 100);
    EXPECT_EQ(run.records.Get("adv_sent").values, truth.Get("adv_sent").values);
    // Their slander gives them away, so they are not believed about its cluster either.
    EXPECT_EQ(Sum(run.records, "outvoted"), run.Labelled("framing").Rows());
    EXPECT_EQ(run.records.Get("join_received").values, truth.Get("join_received").values);
}

TEST(ReportedView, TheDeadLeaveNoRowsHereEither)
{
    const auto [run, truth] = SimulateBoth("rounds = 30\nfield.nodes = 20\nenergy.initial_j = 1");
    EXPECT_LT(truth.Rows(), 30 * 20);
    EXPECT_EQ(run.records.Get("node").values, truth.Get("node").values);
}

TEST(Report, SurvivesAPacketWithinItsPrecisionAndItsSize)
{
    Report sent;
    sent.keptAwake = sent.joinSent = true;
    sent.dataReceived = 70000;
    sent.distanceM = 12.34;
    sent.advertPowerDbm = -41.237;
    sent.head = 300;
    sent.heard.assign(40, {7, 3});
    Packet packet;
    packet.AddHeader(sent);
    EXPECT_EQ(packet.GetSize(), Report::FIXED_BYTES + Report::HEARD_BYTES * Report::MAX_HEARD);
    Report got;
    packet.RemoveHeader(got);
    EXPECT_THAT(
        (std::array{got.isHead, got.joinSent, got.scheduleReceived, got.toldAlone, got.keptAwake}),
        ElementsAre(false, true, false, false, true));
    EXPECT_EQ(got.dataReceived, 65535);
    EXPECT_DOUBLE_EQ(got.distanceM, 12.3);
    EXPECT_DOUBLE_EQ(got.advertPowerDbm, -41.24);
    EXPECT_EQ(got.head, 300);
    ASSERT_EQ(got.heard.size(), Report::MAX_HEARD);
    EXPECT_EQ(got.heard.back().adverts, 3);
}

} // namespace
} // namespace ns3::wsn::test
