// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/simulation.h"

#include "ns3/wsn-base-station.h"
#include "ns3/wsn-measured-links.h"
#include "ns3/wsn-simulation.h"

#include <set>

namespace ns3::wsn::test
{

namespace
{

const std::string K7_HEAD = "{\"node_count\": 3, \"channels\": [11, 12]}\n"
                            "datetime,src,dst,channel,mean_rssi,pdr,tx_count\n";

std::string
BothWays(const std::string& clock, int one, int other, int channel = 11)
{
    const auto row = [&](int from, int to) {
        return "2020-01-01T" + clock + ".0," + std::to_string(from) + "," + std::to_string(to) +
               "," + std::to_string(channel) + ",-70,1,100\n";
    };
    return row(one, other) + row(other, one);
}

} // namespace

TEST(MeasuredLinks, TheTreeFollowsTheTraceAsItChanges)
{
    const Scratch scratch;
    // At first node 2 needs node 1; after five minutes it is the other way round.
    const std::string path =
        scratch
            .Write("t.k7",
                   K7_HEAD + BothWays("10:00:00", 0, 1) + BothWays("10:00:00", 1, 2) +
                       BothWays("10:05:00", 0, 2) + BothWays("10:05:00", 1, 2) +
                       BothWays("10:00:00", 0, 2, 12))
            .string();
    for (const std::string radio : {"first-order", "lr-wpan"})
    {
        const Simulated run = Simulate(
            CALM_RPL,
            {"rounds=10", "radio.links=" + path, "radio.channel=11", "radio.model=" + radio});
        EXPECT_THAT(run.Where("round", 4).Get("parent_id").values, testing::ElementsAre(2, 0))
            << radio;
        EXPECT_THAT(run.Where("round", 10).Get("parent_id").values, testing::ElementsAre(1, 2))
            << radio;
        EXPECT_EQ(run.rounds.Get("packets_to_sink").values.back(), 10) << radio;
    }
}

TEST(MeasuredLinks, ATraceMayComeFromASpreadsheet)
{
    const LinkTrace trace = LinkTrace::Read(Scratch().Write(
        "t.k7",
        "\xEF\xBB\xBF{\"node_count\": 2}\r\ndatetime;src;dst;channel;mean_rssi;pdr\r\n"
        "2020-01-01 10:00:00;0;1;11;-70,5;0,25\r\n2020-01-01 10:00:00;1;0;11;;0\r\n"));
    ASSERT_NE(trace.Find(0, 1, 0), nullptr);
    EXPECT_EQ(trace.Find(0, 1, 0)->powerDbm, -70.5);
    EXPECT_EQ(trace.Find(0, 1, 0)->deliveryRatio, 0.25);
    EXPECT_EQ(trace.Find(1, 0, 0), nullptr);
}

TEST(MeasuredLinks, ABadTraceIsRefusedWithItsLineAndCause)
{
    const std::string good = K7_HEAD + BothWays("10:00:00", 0, 1);
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"datetime,src\n", "t.k7:1: a K7 trace begins with one line of JSON"},
             {"{\"node_count\": 3}\ndatetime,src,dst,channel,pdr\n",
              "t.k7:2: the column 'mean_rssi' is missing"},
             {K7_HEAD, "t.k7:3: the trace has no rows"},
             {good + "2020-01-01T10:00:00.0,0,3,11,-70,1,100\n", "t.k7:5: dst is '3'"},
             {good + "2020-01-01T10:00:00.0,0,2,11,-70,85,100\n", "t.k7:5: pdr is '85'"},
             {good + "2020-01-01T10:00:00.0,1,1,11,-70,1,100\n",
              "t.k7:5: src and dst are the same"},
             {good + BothWays("10:00:00", 0, 1), "t.k7:5: an earlier row has the same link"},
             {good + "noon,0,1,11,-70,1,100\n", "t.k7:5: datetime is 'noon'"},
             {good + "2020-01-01T10:00:00.0,0,1\n", "t.k7:5: the row has 3 cells"}})
    {
        EXPECT_THAT(
            BadInputMessage([&text = text] { LinkTrace::Read(Scratch().Write("t.k7", text)); }),
            testing::HasSubstr(message));
    }
    EXPECT_THAT(BadInputMessage([&] { LinkTrace::Read(Scratch().Write("t.k7", good), 26); }),
                testing::HasSubstr("no rows of channel 26. Choose one of: 11."));
}

TEST(MeasuredLinks, GrenoblesWellConnectedSensorsDeliver)
{
    SKIP_WITHOUT_REAL_DATA("grenoble.k7.gz");
    std::vector<double> readings(49);
    const Simulated run = Simulate(
        CALM_RPL,
        {"rounds=30", "radio.links=" + RealData("grenoble.k7.gz").string(), "radio.channel=11"},
        [&](Simulation& simulation) {
            Connect<uint32_t, const Readings&>(
                simulation.GetNetwork()->GetStations()[0],
                "Delivered",
                [&](uint32_t sender, const Readings& part) { readings.at(sender) += part.honest; });
        });
    const std::set<std::size_t> illConnected{8, 10, 25, 29, 36, 38, 39}; // in the trace's numbers
    double delivered = 0;
    for (std::size_t sensor = 0; sensor < readings.size(); ++sensor)
    {
        delivered += illConnected.count(sensor + 1) == 0 ? readings[sensor] : 0;
    }
    EXPECT_GE(delivered / (run.ledger.sensed.honest * 42.0 / 49), 0.95);
}

} // namespace ns3::wsn::test
