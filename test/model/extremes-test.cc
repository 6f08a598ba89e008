// SPDX-License-Identifier: GPL-2.0-or-later

// Simulate() checks, after every round, that readings and energy are conserved.

#include "test/harness/simulation.h"

namespace ns3::wsn::test
{
namespace
{

class Extremes : public testing::TestWithParam<int>
{
};

TEST_P(Extremes, AnyEnergyAndAnyShareOfAttackersRunsToItsEnd)
{
    const int nodes = GetParam();
    const int rounds = nodes > 100 ? 3 : 25;
    for (const std::string joules : {"0.001", "0.5", "50"})
    {
        for (const std::string share : {"0", "0.06", "0.2"})
        {
            std::string toml = "rounds = " + std::to_string(rounds) +
                               "\nfield.nodes = " + std::to_string(nodes) +
                               "\nenergy.initial_j = " + joules;
            for (const char* type : {"blackhole", "grayhole", "flooding", "scheduling", "dos"})
            {
                toml.append("\n[[attack]]\nhead_probability = 0.2\ntype = '")
                    .append(type)
                    .append("'\nshare = ")
                    .append(share);
            }
            SCOPED_TRACE(toml);
            const Simulated run = Simulate(toml);
            EXPECT_TRUE(run.rounds.Get("round").values.back() == rounds ||
                        run.rounds.Get("alive").values.back() == 0);
            EXPECT_EQ(run.Where("round", 1).Rows(), nodes);
            EXPECT_TRUE(share != "0.2" || run.ledger.sensed.honest == 0);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Nodes,
                         Extremes,
                         testing::Values(1, 2, 31, 256, 1000),
                         testing::PrintToStringParamName());

TEST(ExtremeSettings, ConserveReadingsAndEnergy)
{
    const std::string field = "rounds = 6\nenergy.initial_j = 3\nfield.nodes = "
                              "30\n[[attack]]\ntype = 'dos'\n[[attack]]\ntype = 'flooding'";
    for (const char* setting :
         {"field.size_m=[0, 0]",
          "field.size_m=[5000, 5000]",
          "radio.loss_rate=0.3",
          "radio.loss_rate=1",
          "radio.queue_length=1",
          "radio.max_codes=1",
          "radio.bit_rate_bps=20000",
          "protocol.report_s=0",
          "protocol.setup_s=1e-9",
          "protocol.fusion=last-member",
          "protocol.election=mit",
          "protocol.cluster_codes=1",
          "protocol.direct_interval_s=3600",
          "energy.fusion_j_per_bit=1e-4",
          "attack.dos.packets_per_second=500",
          "attack.flooding.adverts=10000",
          "attack.dos.type=jamming",
          "attack.dos.type=denial-of-sleep",
          "attack.dos.type=sinkhole",
          "attack.dos.lies=both",
          "ids={warmup_rounds=2, response='isolate', retrain_every=1, params.trees=3}"})
    {
        SCOPED_TRACE(setting);
        EXPECT_GT(Simulate(field, {setting}).records.Rows(), 0);
    }
}

TEST(ShippedScenarios, ConserveReadingsAndEnergy)
{
    for (const std::string name :
         {"demo", "clean", "blackhole", "grayhole", "flooding", "scheduling", "dos"})
    {
        const Simulated run =
            Simulate(ReadFile(SourcePath("scenarios/" + name + ".toml")), {"ids.params.trees=5"});
        EXPECT_EQ(run.Labelled("normal").Rows() == run.records.Rows(), name == "clean") << name;
    }
}

TEST(Repeatability, ASeedGivesTheSameRecordsWhateverRanBeforeInTheProcess)
{
    const std::string demo = ReadFile(SourcePath("scenarios/demo.toml"));
    const Simulated first = Simulate(demo, {"rounds=5", "radio.loss_rate=0.05"});
    Simulate("seed = 9\nrounds = 2\nfield.nodes = 7");
    ExpectSameColumns(first.records, Simulate(demo, {"rounds=5", "radio.loss_rate=0.05"}).records);
}

} // namespace
} // namespace ns3::wsn::test
