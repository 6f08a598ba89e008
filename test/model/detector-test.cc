// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/simulation.h"

#include "ns3/wsn-counter-monitor.h"
#include "ns3/wsn-simulation.h"

#include "ns3/simulator.h"
#include "ns3/uinteger.h"

namespace ns3::wsn::test
{
namespace
{

constexpr const char* SMALL = R"(
rounds = 12
field.nodes = 40
ids = {warmup_rounds = 8, params.trees = 10}
attack = [{type = "grayhole", share = 0.2, head_probability = 0.3}, {type = "dos"}]
)";

TEST(Detector, ItsVerdictsAreThoseOfThePipelineOnTheSameRows)
{
    std::vector<Verdict> verdicts;
    PipelineOptions options;
    const Simulated run = Simulate(SMALL, {}, [&](Simulation& simulation) {
        options = simulation.GetDetectors().front()->GetOptions();
        Connect<const Verdict&>(simulation.GetDetectors().front(),
                                "Verdict",
                                [&](const Verdict& verdict) {
                                    EXPECT_EQ(Simulator::Now(), Seconds(50 * verdict.round));
                                    verdicts.push_back(verdict);
                                });
    });
    const Table rows = ContextStage().Apply(run.records);
    std::vector<std::size_t> warmup;
    std::vector<std::size_t> later;
    for (std::size_t row = 0; row < rows.Rows(); ++row)
    {
        (rows.Get("round").values[row] <= 8 ? warmup : later).push_back(row);
    }
    Notes notes;
    const Pipeline pipeline = Pipeline::Fit(rows.Select(warmup), options, notes);
    const Matrix expected = pipeline.PredictProbabilities(rows.Select(later));
    ASSERT_EQ(verdicts.size(), 4 * 40);
    for (std::size_t i = 0; i < verdicts.size(); ++i)
    {
        EXPECT_EQ(verdicts[i].node, rows.Get("node").values[later[i]]);
        EXPECT_EQ(verdicts[i].label, pipeline.Classes()[BestClass(expected, i)]);
        EXPECT_EQ(verdicts[i].probability, expected.Row(i)[BestClass(expected, i)]);
    }
}

TEST(Detector, CleansAndSelectsAsItsScenarioSays)
{
    PipelineOptions options;
    std::size_t features = 0;
    Simulate(
        SMALL,
        {"ids.scale=min-max", "ids.cap_outliers=true", "ids.select=shap", "ids.select_share=0.01"},
        [&](Simulation& simulation) {
            Connect<const Pipeline&>(simulation.GetDetectors().front(),
                                     "Trained",
                                     [&](const Pipeline& pipeline) {
                                         options = pipeline.Options();
                                         features = pipeline.Features().size();
                                     });
        });
    EXPECT_EQ(options.cleaning.scaling, Scaling::MinMax);
    EXPECT_TRUE(options.cleaning.capOutliers);
    EXPECT_EQ(features, 1U);
}

/// The true records, but with every label after the warm-up wiped.
class BlindSource : public RecordSource
{
  public:
    explicit BlindSource(Ptr<RecordSource> truth)
        : m_schema(truth->GetSchema())
    {
        Connect<uint32_t, const Table&>(
            truth,
            "Records",
            [this](uint32_t round, const Table& records) {
                Table blind = records;
                if (round > 8)
                {
                    blind.Get(LABEL_COLUMN).values.assign(blind.Rows(), 0);
                    blind.Get("compromised").values.assign(blind.Rows(), 0);
                }
                Emit(round, blind);
            });
    }

    Table GetSchema() const override
    {
        return m_schema;
    }

  private:
    Table m_schema;
};

TEST(Detector, TakesAnySourceAndReadsNoTruthAfterTheWarmup)
{
    std::array<std::vector<std::string>, 2> verdicts;
    Simulate(SMALL, {"ids.params={}"}, [&](Simulation& simulation) {
        const Ptr<Detector> sighted = simulation.GetDetectors().front();
        const Ptr<Detector> blind =
            CreateObjectWithAttributes<Detector>("WarmupRounds", UintegerValue(8));
        blind->Watch(CreateObject<BlindSource>(CounterMonitor::Of(simulation.GetNetwork())));
        sighted->GetNode()->AddApplication(blind);
        Connect<const Verdict&>(sighted, "Verdict", [&](const Verdict& verdict) {
            verdicts[0].push_back(verdict.label);
        });
        Connect<const Verdict&>(blind, "Verdict", [&](const Verdict& verdict) {
            verdicts[1].push_back(verdict.label);
        });
    });
    EXPECT_THAT(verdicts[1], testing::Contains("grayhole"));
    EXPECT_EQ(verdicts[0], verdicts[1]);
}

} // namespace
} // namespace ns3::wsn::test
