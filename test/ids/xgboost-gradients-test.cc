// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/boosting/exact-gradients.h"
#include "test/ids/classifier-fixtures.h"

#include <xgboost/c_api.h>

#include <cmath>
#include <numeric>

namespace ns3::wsn::test
{
namespace
{

/// XGBoost with its own gradients and defaults, [rows][margins] for the training rows.
std::vector<float>
StockProbabilities(const Samples& samples, int rounds)
{
    const bool binary = samples.classes == 2;
    const std::size_t margins = binary ? 1 : samples.classes;
    const std::vector<float> labels(samples.y.begin(), samples.y.end());
    DMatrixHandle rows = nullptr;
    XGDMatrixCreateFromMat(samples.x.values.data(), samples.x.rows, samples.x.columns, NAN, &rows);
    XGDMatrixSetFloatInfo(rows, "label", labels.data(), labels.size());
    BoosterHandle booster = nullptr;
    XGBoosterCreate(&rows, 1, &booster);
    for (const auto& [key, value] :
         Params{{"tree_method", "hist"},
                {"nthread", "1"},
                {"base_score", "0.5"},
                {"objective", binary ? "binary:logistic" : "multi:softprob"},
                {"num_class", binary ? "0" : std::to_string(margins)}})
    {
        XGBoosterSetParam(booster, key.c_str(), value.c_str());
    }
    for (int round = 0; round < rounds; ++round)
    {
        XGBoosterUpdateOneIter(booster, round, rows);
    }
    bst_ulong count = 0;
    const float* values = nullptr;
    EXPECT_EQ(XGBoosterPredict(booster, rows, 0, 0, 0, &count, &values), 0);
    std::vector<float> probabilities(values, values + count);
    XGBoosterFree(booster);
    XGDMatrixFree(rows);
    return probabilities;
}

TEST(XgboostGradients, GiveTheModelOfXgboostsOwnObjectives)
{
    const Samples three = DiscreteSamples({300, 200, 100}, 4, 12, 1);
    EXPECT_THAT(FitAndPredict("xgboost", three, {{"trees", "20"}}),
                testing::Pointwise(testing::FloatNear(1e-5F), StockProbabilities(three, 20)));

    const Samples two = DiscreteSamples({300, 200}, 4, 12, 1);
    const std::vector<float> ours = FitAndPredict("xgboost", two, {{"trees", "20"}});
    const std::vector<float> stock = StockProbabilities(two, 20);
    for (std::size_t row = 0; row < two.x.rows; ++row)
    {
        ASSERT_NEAR(ours[2 * row + 1], stock.at(row), 1e-5);
    }
}

TEST(XgboostGradients, HaveTheSameSumInAnyOrder)
{
    // From 1 down to 1e-13, as late in a fit. Rows of the first class have the gradient p.
    std::vector<float> probabilities(100'000);
    for (std::size_t row = 0; row < probabilities.size(); ++row)
    {
        probabilities[row] = std::exp(-3e-4F * row);
    }
    const auto sumsAgree = [](const std::vector<float>& values) {
        return std::accumulate(values.begin(), values.end(), 0.0) ==
               std::accumulate(values.rbegin(), values.rend(), 0.0);
    };
    ASSERT_FALSE(sumsAgree(probabilities));

    Gradients gradients;
    ComputeExactGradients(probabilities.data(), std::vector<int32_t>(100'000), 1, 1, gradients);
    EXPECT_TRUE(sumsAgree(gradients.first));
    EXPECT_TRUE(sumsAgree(gradients.second));
    EXPECT_THAT(gradients.first, testing::Pointwise(testing::FloatNear(1e-11F), probabilities));
}

} // namespace
} // namespace ns3::wsn::test
