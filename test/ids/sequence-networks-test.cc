// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/architectures.h"
#include "test/ids/classifier-fixtures.h"
#include "test/ids/toy-tables.h"

#include "ns3/wsn-explanation.h"

#include <numeric>

namespace ns3::wsn::test
{
namespace
{

using testing::Contains;
using testing::HasSubstr;

std::vector<float>
Outputs(const Samples& samples, const Params& params)
{
    return FitAndPredict("dcnn-sa", samples, params);
}

} // namespace

TEST(SequenceNetworks, ThePapersFormHasTheNearestCountOfParameters)
{
    EXPECT_EQ(BuildLayers({Architecture::DcnnSa, true, 4}, 22, 1).ParameterCount(), 82'881U);
}

TEST(SequenceNetworks, EverySettingChangesTheModel)
{
    const Samples samples = DiscreteSamples({400, 200}, 2, 30, 8);
    const Params base{{"epochs", "1"}, {"validation_share", "0.4"}};
    const std::vector<float> expected = Outputs(samples, base);
    for (const auto& [key, value] : Params{{"form", "paper"},
                                           {"heads", "2"},
                                           {"width", "32"},
                                           {"bins", "8"},
                                           {"bits", "8"},
                                           {"teacher", "xgboost"},
                                           {"learning_rate", "0.01"},
                                           {"batch_size", "64"},
                                           {"epochs", "3"},
                                           {"epoch_rows", "200"},
                                           {"weight_decay", "0.1"},
                                           {"optimizer", "adam"},
                                           {"class_weights", "none"},
                                           {"validation_share", "0"},
                                           {"averaging", "none"}})
    {
        Params params = base;
        params[key] = value;
        EXPECT_NE(Outputs(samples, params), expected) << key;
    }
}

TEST(SequenceNetworks, OnlyThoseWithAttentionTakeHeads)
{
    EXPECT_THAT(ClassifierParamNames("cnn-transformer"), Contains("heads"));
    EXPECT_THAT(ClassifierParamNames("cnn-gru"), testing::Not(Contains("heads")));
    EXPECT_EQ(BadInputMessage([] {
                  CreateClassifier("gru", {{"form", "papers"}});
              }),
              "gru parameter 'form' cannot be 'papers'. Give 'improved' or 'paper'.");
}

TEST(SequenceNetworks, ImpossibleSizesAreRefused)
{
    EXPECT_THAT(BadInputMessage([] {
                    CreateClassifier("dcnn", {{"width", "20"}});
                }),
                HasSubstr("a multiple of 8"));
    EXPECT_THAT(BadInputMessage([] {
                    CreateClassifier("dcnn", {{"form", "paper"}, {"bins", "4"}});
                }),
                HasSubstr("form=paper does not have"));
    const auto set = [](const char* key, int64_t value) -> Damage {
        return [=](Hdf5Group& group) { group.SetAttribute(key, value); };
    };
    ExpectDamageRefused(
        "dcnn",
        DiscreteSamples({5, 5}, 2, 6),
        {set("width", 0), set("width", 32), set("bins", -1), set("bins", 1L << 40)});
}

TEST(SequenceNetworks, EveryPositionCountsTowardsTheUseOfThreads)
{
    EXPECT_EQ(BuildLayers({Architecture::Dcnn, true, 0}, 10, 1).Multiplications(),
              10 * (3 * 64 + 3 * 64 * 128) + 128 * 128 + 128 * 64 + 64);
}

TEST(SequenceNetworks, ShardsDoNotDependOnTheThreadsOrTheInstructionSet)
{
    const Samples samples = DiscreteSamples({101, 101}, 30, 6, 1);
    for (const char* model : {"dcnn-sa", "dcnn"})
    {
        const auto work = [&] { return FitAndPredict(model, samples, {{"epochs", "1"}}); };
        EXPECT_EQ(WithThreads(1, work), WithThreads(3, work));
        EXPECT_THAT(WithNarrowerVectors(work), testing::Each(work()));
    }
}

TEST(SequenceNetworks, RanksMakeAnyOutlierTheGreatestValue)
{
    const Samples samples = DiscreteSamples({20, 20}, 1, 6, 1);
    const auto network = FitClassifier("dcnn-sa", samples, {{"epochs", "1"}}).classifier;
    EXPECT_EQ(network->PredictProbabilities(MatrixOf(1, {3e38F})).values,
              network->PredictProbabilities(MatrixOf(1, {1})).values);
}

TEST(SequenceNetworks, NotesTellOfTheCapOfTooFewRowsAndOfCollapse)
{
    const Samples equal = DiscreteSamples({30, 10}, 2, 1);
    const Notes notes =
        FitClassifier("dcnn-sa", equal, {{"epoch_rows", "39"}, {"learning_rate", "1e-6"}}).notes;
    EXPECT_THAT(notes, Contains(HasSubstr("takes 39 of its training rows")));
    EXPECT_THAT(notes, Contains(HasSubstr("too few rows")));
    EXPECT_THAT(FitClassifier("dcnn-sa", equal).notes, Contains(HasSubstr("collapsed")));
    EXPECT_THAT(
        FitClassifier("dcnn", DiscreteSamples({300, 300}, 2, 50, 50), {{"epochs", "3"}}).notes,
        testing::IsEmpty());
}

TEST(SequenceNetworks, AreExplainedByTheFeatureThatDecides)
{
    const Table table = RowsOfClasses(ToyRuns(1, 3), {"normal", "blackhole"});
    for (const char* model : {"dcnn-sa", "dcnn", "gru", "cnn-gru", "cnn-transformer"})
    {
        SCOPED_TRACE(model);
        Notes notes;
        const Pipeline pipeline =
            Pipeline::Fit(table, {model, {{"epochs", "4"}, {"batch_size", "32"}}}, notes);
        const Explanation explanation = Explain(pipeline, table, {14}, 1);
        const std::vector<double> values = explanation.ValuesOf(0, 1);
        EXPECT_NEAR(std::accumulate(values.begin(), values.end(), explanation.base[1]),
                    explanation.probabilities.Row(0)[1],
                    1e-5);
        EXPECT_THAT(DescribeVerdict(table, FindHonestRows(pipeline, table), explanation, 0, "It"),
                    testing::AllOf(HasSubstr("as blackhole"), HasSubstr("Its x is")));
    }
}

TEST(SequenceNetworks, DivergenceAndTooManyInputsAreErrors)
{
    EXPECT_THAT(
        BadInputMessage([] {
            Outputs(DiscreteSamples({300, 300}, 2, 30), {{"learning_rate", "10"}, {"epochs", "1"}});
        }),
        HasSubstr("training of dcnn-sa diverged"));
    EXPECT_THAT(BadInputMessage([] {
                    Outputs(DiscreteSamples({1, 1}, 1001, 2), {});
                }),
                HasSubstr("at most 1000 inputs"));
}

} // namespace ns3::wsn::test
