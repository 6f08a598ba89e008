// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/simulation.h"

#include "ns3/wsn-leach-sensor.h"
#include "ns3/wsn-simulation.h"

#include <cmath>

namespace ns3::wsn::test
{

TEST(LinkLayer, EachRetryLeavesTheLossRateAsAFactor)
{
    for (const int retries : {0, 1, 2})
    {
        const Simulated run =
            Simulate("rounds = 10\nprotocol.name = 'direct'\nradio.loss_rate = 0.3\n"
                     "field.nodes = 20\ntraffic.packets_per_round = 10\nradio.retries = " +
                     std::to_string(retries));
        EXPECT_NEAR(SettledDelivery(run), 1 - std::pow(0.3, retries + 1), 0.03) << retries;
        EXPECT_EQ(run.Lost(LossCause::RetriesExhausted) > 0, retries > 0);
        // A lost acknowledgement brings a copy, which must not count.
        EXPECT_LE(run.ledger.packetsToSink, run.ledger.packetsOffered);
        EXPECT_EQ(Sum(run.records, "data_sent"), run.ledger.packetsOffered);
    }
}

TEST(LinkLayer, AcknowledgementsCostBothEndsEnergy)
{
    const auto spentJ = [](const std::string& retries) {
        return Sum(Simulate("rounds = 2\ntraffic.packets_per_round = 2\nprotocol.data_bytes = 20",
                            {retries})
                       .records,
                   "energy_spent_j");
    };
    const double ratio = spentJ("radio.retries=1") / spentJ("radio.retries=0");
    EXPECT_GT(ratio, 1.02);
    EXPECT_LT(ratio, 1.3);
}

TEST(LinkLayer, NoSensorReachesBeyondTheRange)
{
    for (const std::string radio : {"first-order", "lr-wpan"})
    {
        const Simulated run = Simulate(
            "rounds = 2\nprotocol.name = 'direct'\ntraffic.packets_per_round = 1\n"
            "field = {nodes = 10, size_m = [100, 0], layout = 'grid', base_station_m = [0, 0]}\n"
            "radio.range_m = 36",
            {"radio.model=" + radio});
        EXPECT_EQ(run.ledger.packetsToSink, 2 * 4) << radio; // those at 5, 15, 25 and 35 m
        EXPECT_EQ(run.Lost(LossCause::OutOfRange), run.ledger.AllLost().All()) << radio;
    }
}

} // namespace ns3::wsn::test
