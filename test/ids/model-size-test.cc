// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/explain/shapley.h"
#include "test/ids/classifier-fixtures.h"
#include "test/ids/toy-tables.h"

#include "ns3/wsn-explanation.h"

namespace ns3::wsn::test
{
namespace
{

using testing::AllOf;
using testing::HasSubstr;

/// Noise, with so many rows in each class.
Samples
Noise(std::size_t classes, std::size_t rows, std::size_t inputs)
{
    return DiscreteSamples(std::vector<std::size_t>(classes, rows), inputs, 1000);
}

/// Claims more inputs than it holds, so only a refusal that reads none of them gets through.
Samples
Widened(Samples samples, std::size_t inputs)
{
    samples.x.columns = inputs;
    return samples;
}

std::string
Refusal(const std::string& model, const Samples& samples, const Params& params = {})
{
    return BadInputMessage([&] { FitClassifier(model, samples, params); });
}

TEST(ModelSize, SmoteIsLimitedInRowsAndInValues)
{
    std::vector<std::size_t> sizes(1000, 1);
    for (const auto& [largest, inputs] : {std::pair{50'001, 1}, {1001, 1000}})
    {
        sizes[0] = largest;
        const Samples samples = Widened(DiscreteSamples(sizes, 1, 9), inputs);
        Notes notes;
        EXPECT_THAT(
            BadInputMessage([&] { Resample(samples, Resampling::Smote, 1, {}, notes); }),
            AllOf(HasSubstr("50000000 rows and 1000000000 values"), HasSubstr("--resample none")));
    }
}

TEST(ModelSize, AForestIsLimitedInNodesAndLeafValues)
{
    const auto names = AllOf(HasSubstr("400000000"), HasSubstr("'trees' or 'max_depth'"));
    EXPECT_THAT(Refusal("random-forest", Noise(9, 10'000, 2), {{"trees", "10000"}}), names);
    EXPECT_THAT(Refusal("random-forest",
                        Noise(1000, 1, 2),
                        {{"trees", "10000"}, {"min_samples_leaf", "2"}}),
                names);
    EXPECT_THAT(Refusal("decision-tree", Noise(1001, 1, 1)), HasSubstr("at most 1000."));
}

TEST(ModelSize, BoostingIsLimitedInRowsAndTrees)
{
    const Samples many = Noise(1000, 251, 1);
    for (const char* model : {"xgboost", "lightgbm"})
    {
        EXPECT_THAT(Refusal(model, many), HasSubstr("limit for 1000 classes is 250000."));
        EXPECT_THAT(Refusal(model, Noise(1000, 1, 1), {{"trees", "201"}}),
                    HasSubstr("'trees' is 201, and the limit for 1000 classes is 200."));
    }
}

TEST(ModelSize, BoostingIsLimitedInLeaves)
{
    EXPECT_THAT(Refusal("lightgbm", Noise(5, 9, 1), {{"trees", "10000"}, {"num_leaves", "101"}}),
                AllOf(HasSubstr("'num_leaves' is 101"), HasSubstr("is 100.")));
    // Histograms of 2,000 x 256 bins.
    EXPECT_THAT(Refusal("lightgbm", Noise(2, 150, 2000), {{"num_leaves", "4096"}}),
                HasSubstr("is 488."));
    EXPECT_THAT(Refusal("xgboost",
                        Noise(20, 200, 2),
                        {{"trees", "10000"},
                         {"max_depth", "none"},
                         {"min_child_weight", "0"},
                         {"lambda_l2", "0"}}),
                AllOf(HasSubstr("more than 100 leaves"), HasSubstr("'max_depth'")));
}

TEST(ModelSize, ModelsThatKeepRowsAreLimitedInValues)
{
    const Samples wide = Widened(Noise(2, 500, 1), 500'001);
    EXPECT_THAT(Refusal("knn", wide), HasSubstr("limit is 500000000 values"));
    EXPECT_THAT(Refusal("svm", wide), HasSubstr("is 499. Lower 'max_rows'"));
}

TEST(ModelSize, NetworksAreLimitedInParametersAndBatches)
{
    EXPECT_THAT(Refusal("mlp", Noise(2, 1, 50'000), {{"units", "1024"}}),
                HasSubstr("limit is 50000000. Lower 'units'"));
    EXPECT_THAT(Refusal("dcnn-sa", Noise(2, 60, 1000), {{"heads", "16"}, {"form", "paper"}}),
                HasSubstr("'batch_size' is 128, and the limit for 1000 inputs is 105."));
}

TEST(ModelSize, ShapValuesAreLimitedInNumber)
{
    const Samples wide = Widened(Noise(1000, 1, 1), 501);
    EXPECT_THAT(BadInputMessage([&] { ShapImportances(wide, RankingModel::Xgboost, 1); }),
                AllOf(HasSubstr("500000000 SHAP values"), HasSubstr("--select none")));

    std::vector<std::string> classes(1000);
    std::generate(classes.begin(), classes.end(), [n = 0]() mutable {
        return std::to_string(n++);
    });
    const Table table{
        {NumberColumn("x", std::vector<double>(1000)), TextColumn(LABEL_COLUMN, classes)}};
    Notes notes;
    const Pipeline pipeline = Pipeline::Fit(table, {"decision-tree"}, notes);
    const std::vector<std::size_t> rows(500'001);
    EXPECT_THAT(BadInputMessage([&] { Explain(pipeline, table, rows, 1); }),
                AllOf(HasSubstr("500000000 SHAP values"), HasSubstr("--rows")));
}

TEST(ModelSize, ATreeTooDeepToExplainIsRefused)
{
    // Each class has an input of its own, so each split parts one class from the rest.
    Samples samples{Matrix(210, 210), {}, 210};
    for (int32_t row = 0; row < 210; ++row)
    {
        samples.x.Row(row)[row] = 1;
        samples.y.push_back(row);
    }
    const FitResult fit = FitClassifier("decision-tree", samples);
    const TreeEnsemble& tree = dynamic_cast<const TreeClassifier&>(*fit.classifier).Ensemble();
    EXPECT_THAT(BadInputMessage([&] { TreeShap(tree, samples.x, Players::OfInputs(210)); }),
                AllOf(HasSubstr("209 splits deep"), HasSubstr("'max_depth'")));
}

} // namespace
} // namespace ns3::wsn::test
