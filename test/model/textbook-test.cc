// SPDX-License-Identifier: GPL-2.0-or-later

// The textbook experiment against the means of an independent model of its arithmetic.

#include "helper/scenario/shipped-scenarios.h"
#include "jobs/run/run-summary.h"
#include "test/harness/harness.h"

#include "ns3/wsn-simulation.h"

#include <cmath>

namespace ns3::wsn::test
{
namespace
{

struct Row
{
    const char* protocol;
    const char* advancedShare;
    std::array<double, 4> figures; ///< first, half and last death; packets to the sink
};

class Textbook : public testing::TestWithParam<Row>
{
};

TEST_P(Textbook, HasTheKnownLifetimes)
{
    const int seeds = Repeats(2, 20);
    const double margin = 0.04 * std::sqrt(20.0 / seeds);
    const Row& row = GetParam();
    std::array<double, 4> means{};
    for (int seed = 1; seed <= seeds; ++seed)
    {
        Notes notes;
        Simulation simulation(
            ReadScenario(FindScenario("textbook"),
                         {"seed=" + std::to_string(seed),
                          std::string("protocol.name=") + row.protocol,
                          std::string("energy.advanced_share=") + row.advancedShare},
                         notes),
            notes);
        const RunObserver observer(simulation.GetNetwork(), 0);
        simulation.Run();
        const RunSummary run = observer.Summarise();
        means[0] += run.firstDeathRound.value_or(0);
        means[1] += run.halfDeathRound.value_or(0);
        means[2] += run.lastDeathRound.value_or(0);
        means[3] += run.readings.packetsToSink;
    }
    for (std::size_t i = 0; i < means.size(); ++i)
    {
        EXPECT_NEAR(means.at(i) / seeds / row.figures.at(i), 1, margin) << "figure " << i;
    }
}

INSTANTIATE_TEST_SUITE_P(Rows,
                         Textbook,
                         testing::Values(Row{"direct", "0", {1325, 1898, 2486, 192260}},
                                         Row{"leach", "0", {989, 1165, 1394, 12175}},
                                         Row{"leach", "0.2", {992, 1210, 2483, 16909}},
                                         Row{"sep", "0.2", {1082, 1319, 2304, 15961}},
                                         Row{"deec", "0.2", {1289, 1412, 1592, 15402}}));

} // namespace
} // namespace ns3::wsn::test
