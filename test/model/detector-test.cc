// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/preprocess/context.h"
#include "test/harness/simulation.h"

#include "ns3/wsn-simulation.h"

#include "ns3/simulator.h"

#include <set>

namespace ns3::wsn::test
{
namespace
{

constexpr const char* SMALL = R"(
rounds = 12
field.nodes = 40
ids = {warmup_rounds = 8, params.trees = 10, view = "true"}
attack = [{type = "grayhole", share = 0.2, head_probability = 0.3}, {type = "dos"}]
)";

TEST(Detector, ItsVerdictsAreThoseOfThePipelineOnTheSameRows)
{
    std::vector<Verdict> verdicts;
    PipelineOptions options;
    const Simulated run = Simulate(SMALL, {}, [&](Simulation& simulation) {
        Connect<const Pipeline&>(simulation.GetDetectors().front(),
                                 "Trained",
                                 [&](const Pipeline& trained) { options = trained.Options(); });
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

TEST(Detector, RetrainingLearnsANewAttackOnlyAfterItsLabelsHaveCome)
{
    // Flooding begins in round 10, and its labels come in round 12, which is a round to retrain in.
    std::set<uint32_t> recognised;
    std::vector<uint32_t> trainedIn;
    const std::vector<std::string> settings{"rounds=16",
                                            "ids.retrain_every=2",
                                            "ids.label_delay=2",
                                            "ids.retrain_window=5",
                                            "attack.1.type=flooding",
                                            "attack.1.start_round=10",
                                            "attack.1.head_probability=1"};
    Simulate(SMALL, settings, [&](Simulation& simulation) {
        const Ptr<Detector> detector = simulation.GetDetectors().front();
        Connect<const Pipeline&>(
            detector,
            "Trained",
            [&, network = PeekPointer(simulation.GetNetwork())](const Pipeline&) {
                trainedIn.push_back(network->GetRound());
            });
        Connect<const Verdict&>(detector, "Verdict", [&](const Verdict& verdict) {
            if (verdict.label == "flooding")
            {
                recognised.insert(verdict.round);
            }
        });
    });
    EXPECT_THAT(trainedIn, testing::ElementsAre(8, 10, 12, 14, 16));
    EXPECT_THAT(recognised, testing::ElementsAre(13, 14, 15, 16));
}

} // namespace
} // namespace ns3::wsn::test
