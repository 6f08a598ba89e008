// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/architectures.h"
#include "ids/models/neural/layers/basic-layers.h"
#include "ids/models/neural/network.h"
#include "ids/models/neural/quantised/quantised-network.h"
#include "test/ids/classifier-fixtures.h"

#include <cfloat>

namespace ns3::wsn::test
{
namespace
{

using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;

TEST(QuantisedNetwork, StaysNearTheFloatsInEveryDesign)
{
    for (const auto& [model, design] : std::vector<std::pair<std::string, Params>>{
             {"mlp", {{"layers", "3"}, {"units", "20"}, {"learning_rate", "0.005"}}},
             {"dcnn", {{"width", "24"}, {"bins", "5"}}},
             {"dcnn", {{"form", "paper"}, {"width", "16"}, {"learning_rate", "0.005"}}},
             {"dcnn-sa", {}},
             {"dcnn-sa", {{"bins", "none"}, {"heads", "3"}, {"width", "40"}}},
             {"dcnn-sa", {{"form", "paper"}, {"width", "16"}, {"learning_rate", "0.005"}}}})
    {
        for (const std::vector<std::size_t>& sizes :
             {std::vector<std::size_t>{90, 60}, {50, 50, 50}})
        {
            SCOPED_TRACE(model + testing::PrintToString(design) + testing::PrintToString(sizes));
            const Samples samples = DiscreteSamples(sizes, 5, 4, 2);
            Params params = design;
            params.insert({{"epochs", "30"}, {"batch_size", "16"}});
            const std::vector<float> exact = FitAndPredict(model, samples, params);
            params["bits"] = "8";
            const std::vector<float> rounded = FitAndPredict(model, samples, params);
            EXPECT_THAT(rounded, Pointwise(FloatNear(0.02F), exact));
            EXPECT_NE(rounded, exact);
            EXPECT_GT(*std::max_element(exact.begin(), exact.end()), 0.75) << "it has learned";
        }
    }
}

TEST(QuantisedNetwork, APerceptronKeepsASmallWeightBesideALargeOne)
{
    const Network network{Chain().Add<Dense>(2, 1), 2, 2, {1000, 1, 0}};
    const Matrix x = MatrixOf(2, {0, 1});
    EXPECT_THAT(QuantisedNetwork::Of(network).PredictProbabilities(x).values,
                Pointwise(FloatNear(0.001F), network.PredictProbabilities(x).values));
}

TEST(QuantisedNetwork, KnotsFollowTheRanksAtTiesAndBetweenThem)
{
    // A third of the values are 0, a tenth are 5, and the rest have a long tail.
    std::vector<double> values(3000);
    for (int i = 0; i < 3000; ++i)
    {
        values[i] = i % 3 == 0 ? 0 : i % 7 == 0 ? 5 : std::exp(i / 150.0) - 3;
    }
    Network network{Chain().Add<Dense>(1, 1), 1, 2, {1, 0}, QuantileMap()};
    network.ranks->AddColumn(values);
    const std::vector<float> knots = QuantisedNetwork::Of(network).knots;
    EXPECT_LT(knots.size() / 2, 100);
    values.insert(values.end(), {-FLT_MAX, -1e-30, 1e-30, 4.999999, 5.000001, FLT_MAX});
    for (const double value : values)
    {
        const auto x = static_cast<float>(value);
        EXPECT_NEAR(net_interpolate(knots.data(), static_cast<int>(knots.size() / 2), x) /
                        RANK_SCALE,
                    network.RankInput(0, x) / RANK_SCALE,
                    0.002)
            << x;
    }
}

TEST(QuantisedNetwork, TheLargestSumsAndValuesDoNotOverflow)
{
    Network network{Chain().Add<Dense>(NET_MOST_TERMS, 1), NET_MOST_TERMS, 2};
    network.parameters.assign(NET_MOST_TERMS + 1, 1);
    Matrix x(2, NET_MOST_TERMS);
    std::fill(x.Row(0), x.Row(1), 1);
    std::fill(x.Row(1), x.Row(2), -FLT_MAX);
    EXPECT_THAT(QuantisedNetwork::Of(network).PredictProbabilities(x).values,
                testing::ElementsAre(0, 1, 1, 0));
    EXPECT_THAT(
        BadInputMessage([] {
            FitClassifier("mlp", DiscreteSamples({1, 1}, NET_MOST_TERMS + 1, 2), {{"bits", "8"}});
        }),
        HasSubstr("at most 4096 inputs"));
}

TEST(QuantisedNetwork, TheLikeliestClassIsThatOfALogitNearZero)
{
    const Network network{Chain().Add<Dense>(1, 1), 1, 2, {1, 0}};
    const Matrix probabilities =
        QuantisedNetwork::Of(network).PredictProbabilities(MatrixOf(1, {1e-12F, 0, -1e-12F}));
    EXPECT_EQ(BestClass(probabilities, 0), 1);
    EXPECT_EQ(BestClass(probabilities, 1), 0);
    EXPECT_EQ(BestClass(probabilities, 2), 0);
}

TEST(QuantisedNetwork, AResultThatIsNoLongerNeededGivesUpItsMemory)
{
    Network network{BuildLayers({Architecture::DcnnSa, false, 4}, 30, 1), 30, 2};
    network.Initialise(1);
    // The convolutions' result, the queries, keys and values, and a gap that the heads' outputs
    // fill.
    EXPECT_LE(QuantisedNetwork::Of(network).memory.levels, 30 * (128 + 192 + 64 + 1));
}

} // namespace
} // namespace ns3::wsn::test
