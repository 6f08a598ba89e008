// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/preprocess/signs.h"
#include "test/harness/simulation.h"
#include "test/ids/toy-tables.h"

#include "ns3/wsn-pipeline.h"
#include "ns3/wsn-simulation.h"
#include "ns3/wsn-statistics.h"

#include <cmath>
#include <map>

namespace ns3::wsn::test
{
namespace
{

using testing::Each;
using testing::HasSubstr;

Pipeline
FitModel(const std::string& model, const Table& rows)
{
    Notes notes;
    PipelineOptions options;
    options.model = model;
    options.resampling = Resampling::None;
    return Pipeline::Fit(rows, options, notes);
}

/// For each label, the share of its rows that get that verdict.
std::map<std::string, double>
ShareGiven(const std::string& verdict, const Pipeline& model, const Table& rows)
{
    const Matrix probabilities = model.PredictProbabilities(rows);
    const Column& labels = rows.Get(LABEL_COLUMN);
    std::map<std::string, double> shares;
    for (std::size_t row = 0; row < rows.Rows(); ++row)
    {
        const double code = labels.values[row];
        shares[labels.categories[static_cast<std::size_t>(code)]] +=
            (model.Classes()[BestClass(probabilities, row)] == verdict ? 1.0 : 0) /
            std::count(labels.values.begin(), labels.values.end(), code);
    }
    return shares;
}

Table
WithoutLabel(const Table& rows, const std::string& label)
{
    Column labels = rows.Get(LABEL_COLUMN);
    const double code = labels.Intern(label);
    std::vector<std::size_t> kept;
    for (std::size_t row = 0; row < rows.Rows(); ++row)
    {
        kept.insert(kept.end(), labels.values[row] == code ? 0 : 1, row);
    }
    return rows.Select(kept);
}

TEST(OutlierDetectors, AnomalyFlagsWhatLiesFarFromTheNormalRows)
{
    auto flagged = ShareGiven("attack", FitModel("anomaly", ToyRuns(10, 5)), ToyRuns(10, 5, 2));
    EXPECT_NEAR(flagged["blackhole"], 1, 1e-9);
    EXPECT_NEAR(flagged["dos"], 1, 1e-9);
    EXPECT_LT(flagged["normal"], 0.02);
}

TEST(OutlierDetectors, AnIsolationForestFlagsARowThatIsExtremeInEveryFeature)
{
    Table far = ToyRuns(1, 0, 2);
    far.Get("x").values.assign(far.Rows(), 9);
    far.Get("y").values.assign(far.Rows(), 9);
    const Pipeline model = FitModel("isolation-forest", ToyRuns(10, 5));
    EXPECT_NEAR(ShareGiven("attack", model, far)["normal"], 1, 1e-9);
    EXPECT_LT(ShareGiven("attack", model, ToyRuns(10, 5, 2))["normal"], 0.03);
}

TEST(OutlierDetectors, TheyNeverSeeTheAttacksRows)
{
    for (const char* model : {"anomaly", "isolation-forest"})
    {
        const Table test = ToyRuns(1, 2, 2);
        EXPECT_EQ(FitModel(model, ToyRuns(5, 3)).PredictProbabilities(test).values,
                  FitModel(model, ToyRuns(5, 30)).PredictProbabilities(test).values);
    }
}

TEST(OutlierDetectors, AnomalyKnowsWhatIsUsualForEachRole)
{
    // Heads have an x that no member has. A member with it is an outlier, and a head is not.
    Table rows = WithoutLabel(ToyRuns(10, 8), "dos");
    Column& labels = rows.Get(LABEL_COLUMN);
    Column isHead = NumberColumn("is_head", {});
    for (double& label : labels.values)
    {
        isHead.values.push_back(label == labels.Intern(NORMAL_LABEL) ? 0 : 1);
        label = labels.Intern(NORMAL_LABEL);
    }
    rows.columns.push_back(isHead);
    const Pipeline model = FitModel("anomaly", rows);
    EXPECT_LT(ShareGiven("attack", model, rows)["normal"], 0.02);
    for (double& role : rows.Get("is_head").values)
    {
        role = 1 - role;
    }
    EXPECT_GT(ShareGiven("attack", model, rows)["normal"], 0.99);
}

TEST(OutlierDetectors, HybridNamesWhatItKnowsAndFlagsTheRestAsUnknown)
{
    const Pipeline model = FitModel("hybrid", WithoutLabel(ToyRuns(10, 5), "dos"));
    const Table test = ToyRuns(10, 5, 2);
    EXPECT_NEAR(ShareGiven("blackhole", model, test)["blackhole"], 1, 1e-9);
    EXPECT_NEAR(ShareGiven(UNKNOWN_LABEL, model, test)["dos"], 1, 1e-9);
    EXPECT_GT(ShareGiven(NORMAL_LABEL, model, test)["normal"], 0.98);
}

TEST(OutlierDetectors, AModelFileKeepsTheVerdicts)
{
    const Table rows = SignStage().Apply(
        Simulate("rounds = 10\nattack = [{type = 'grayhole', share = 0.2}]").records);
    for (const char* name : {"anomaly", "isolation-forest", "reputation", "hybrid"})
    {
        const Scratch scratch;
        const Pipeline model = FitModel(name, rows);
        model.Save(scratch / "model.h5");
        EXPECT_EQ(Pipeline::Load(scratch / "model.h5").PredictProbabilities(rows).values,
                  model.PredictProbabilities(rows).values)
            << name;
    }
}

TEST(OutlierDetectors, ReputationNeedsRecordsOfRounds)
{
    EXPECT_THAT(BadInputMessage([] { FitModel("reputation", ToyRuns(2, 5)); }),
                HasSubstr("from round to round"));
}

TEST(Signs, AShortfallHasTheNormalScoreOfItsBinomialTail)
{
    // At most 1 of 10 fair coins: 11 / 1024, which is 2.2993 standard deviations below the mean.
    EXPECT_NEAR(ShortfallScore(1, 10, 0.5), 2.2993, 1e-3);
    EXPECT_EQ(ShortfallScore(5, 10, 0.5), 0);
    EXPECT_EQ(ShortfallScore(0, 0, 0.5), 0);
}

TEST(Signs, TheyMeanTheSameOnEveryNetwork)
{
    for (const char* network : {"seed=1", "protocol.data_bytes=100", "protocol.round_s=15"})
    {
        SCOPED_TRACE(network);
        Simulated run =
            Simulate("rounds = 20\nattack = [{type = 'blackhole', share = 0.1}]", {network});
        run.records = SignStage().Apply(run.records);
        EXPECT_THAT(run.Labelled("blackhole").Get("sign_dropping").values,
                    testing::AllOf(testing::SizeIs(10), Each(testing::Gt(2))));
        const Table honest = run.Labelled(NORMAL_LABEL);
        for (const Column& column : honest.columns)
        {
            EXPECT_TRUE(!IsSign(column.name) || Sum(honest, column.name) == 0) << column.name;
        }
    }
}

TEST(Signs, ALittleNoiseDoesNotHideABlackhole)
{
    Simulated run;
    Simulate("rounds = 20\nprotocol.reports = true\nattack = [{type = 'blackhole', share = 0.1}, "
             "{type = 'jamming', share = 0.01, mode = 'random', duty_cycle = 0.02}]",
             {},
             [&](Simulation& simulation) {
                 Connect<uint32_t, const Table&>(
                     simulation.GetNetwork()->GetReportedRecords(),
                     "Records",
                     [&](uint32_t, const Table& rows) { run.records.Append(rows); });
             });
    run.records = SignStage().Apply(run.records);
    EXPECT_THAT(run.records.Get("jammed_share").values, Each(testing::DoubleNear(0.04, 0.03)));
    EXPECT_THAT(run.Labelled("blackhole").Get("sign_dropping").values,
                testing::AllOf(testing::SizeIs(10), Each(testing::Gt(1))));
    EXPECT_THAT(run.Labelled(NORMAL_LABEL).Get("sign_dropping").values, Each(testing::Lt(1)));
}

TEST(Signs, ShortTurnsAddUpAndFadeWithBlamelessOnes)
{
    Simulated run = Simulate(R"(
rounds = 5
field.nodes = 6
protocol.head_fraction = 1e-6
traffic.packets_per_round = 10
attack = [{type = "grayhole", nodes = [0], head_probability = 1, drop_probability = 0}]
)");
    const std::vector<double> forwarded{9, 9, 10, 10, 9};
    for (std::size_t row = 0; row < run.records.Rows(); row += 6)
    {
        run.records.Get("data_sent_to_bs").values[row] = forwarded.at(row / 6);
    }
    run.records = SignStage().Apply(run.records);
    const Table head = run.Where("node", 0);
    EXPECT_THAT(head.Get("sign_dropping").values, Each(testing::Lt(1)));
    EXPECT_THAT(head.Get("sign_dropping_again").values,
                testing::ElementsAre(0, testing::Gt(1), 0, 0, 0));
}

TEST(Signs, ADetourShowsInTheParentsRank)
{
    Simulated run;
    Simulate("extends = 'rpl'\nrounds = 10\nids = false\nprotocol.reports = true",
             {"attack.type=worst-parent"},
             [&](Simulation& simulation) {
                 Connect<uint32_t, const Table&>(
                     simulation.GetNetwork()->GetReportedRecords(),
                     "Records",
                     [&](uint32_t, const Table& rows) { run.records.Append(rows); });
             });
    run.records = SignStage().Apply(run.records);
    const auto shareAbove1 = [&](const std::string& label) {
        const std::vector<double> signs = run.Labelled(label).Get("sign_detour").values;
        const auto isHigh = [](double sign) { return sign > 1; };
        return 1.0 * std::count_if(signs.begin(), signs.end(), isHigh) / signs.size();
    };
    EXPECT_GT(shareAbove1("worst-parent"), 0.4);
    EXPECT_LT(shareAbove1(NORMAL_LABEL), 0.005);
}

TEST(Signs, ABetaReputationCountsPacketsPassedOnAndKept)
{
    Simulated run = Simulate(R"(
rounds = 2
field.nodes = 6
protocol.head_fraction = 1e-6
traffic.packets_per_round = 10
attack = [{type = "blackhole", nodes = [0], head_probability = 1}]
)");
    run.records = SignStage().Apply(run.records);
    EXPECT_THAT(run.Where("node", 0).Get(REPUTATION_COLUMN).values,
                testing::Pointwise(testing::DoubleNear(1e-9), {1.0 / 12, 1.0 / (8 + 12)}));
    EXPECT_THAT(run.Where("node", 1).Get(REPUTATION_COLUMN).values, Each(1));
}

} // namespace
} // namespace ns3::wsn::test
