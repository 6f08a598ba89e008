// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/explain/shapley.h"
#include "ids/numeric/rows.h"
#include "test/ids/classifier-fixtures.h"

#include <xgboost/c_api.h>

#include <bitset>
#include <cmath>
#include <numeric>

namespace ns3::wsn::test
{
namespace
{

using testing::FloatNear;
using testing::Pointwise;

using Coalition = std::bitset<8>;
using Game = std::function<double(Coalition)>;

/// Shapley's definition, over every coalition.
std::vector<float>
BruteShapley(const Game& game, std::size_t players)
{
    std::vector<double> values(players);
    for (std::size_t bits = 0; bits < (1U << players); ++bits)
    {
        const Coalition known(bits);
        const double worth = game(known);
        const double size = known.count();
        for (std::size_t i = 0; i < players; ++i)
        {
            const double others = known[i] ? size - 1 : size;
            values[i] += (known[i] ? worth : -worth) * std::tgamma(others + 1) *
                         std::tgamma(players - others) / std::tgamma(players + 1);
        }
    }
    return {values.begin(), values.end()};
}

/// An output's mean over the leaves that a row may reach when only some players are known.
double
Expectation(const TreeEnsemble& ensemble,
            const float* row,
            const Players& players,
            Coalition known,
            std::size_t output)
{
    std::vector<double> margins = ensemble.baseMargins;
    for (const Tree& tree : ensemble.trees)
    {
        std::vector<std::pair<uint32_t, double>> open{{tree.root, 1}};
        while (!open.empty())
        {
            const auto [at, weight] = open.back();
            open.pop_back();
            const TreeNode& node = ensemble.nodes[at];
            if (node.IsLeaf())
            {
                for (std::size_t i = 0; i < ensemble.leafValues.columns; ++i)
                {
                    margins[tree.firstMargin + i] +=
                        weight * ensemble.leafValues.Row(node.values)[i];
                }
            }
            else if (known[players.ofInput[node.feature]])
            {
                open.emplace_back(node.left + (row[node.feature] > node.threshold ? 1 : 0), weight);
            }
            else
            {
                for (const uint32_t child : {node.left, node.left + 1})
                {
                    open.emplace_back(child, weight * ensemble.covers[child] / ensemble.covers[at]);
                }
            }
        }
    }
    return margins[output] /
           (ensemble.link == TreeEnsemble::Link::Mean ? ensemble.trees.size() : 1);
}

std::vector<float>
ValuesOf(const ShapleyValues& shapley, std::size_t row, std::size_t output)
{
    const std::size_t players = shapley.values.columns / shapley.base.size();
    const float* first = shapley.values.Row(row) + output * players;
    return {first, first + players};
}

double
Total(const ShapleyValues& shapley, std::size_t row, std::size_t output)
{
    const std::vector<float> values = ValuesOf(shapley, row, output);
    return std::accumulate(values.begin(), values.end(), shapley.base[output]);
}

TreeEnsemble
FitTrees(const std::string& name, const Samples& samples, const std::string& trees)
{
    const Params params = name == "decision-tree" ? Params() : Params{{"trees", trees}};
    const FitResult fit = FitClassifier(name, samples, params);
    return dynamic_cast<const TreeClassifier&>(*fit.classifier).Ensemble();
}

class TreeShapOf : public ClassifierSuite
{
};

TEST_P(TreeShapOf, EqualsShapleysDefinition)
{
    for (const Samples& samples :
         {DiscreteSamples({90, 60}, 6, 8, 1), DiscreteSamples({60, 0, 50, 40}, 6, 8, 1)})
    {
        const TreeEnsemble ensemble = FitTrees(GetParam(), samples, "2");
        ASSERT_GT(ensemble.nodes.size(), 15U);
        for (const Players& players : {Players::OfInputs(6), Players{4, {0, 1, 1, 1, 3, 0}}})
        {
            const ShapleyValues shapley = TreeShap(ensemble, samples.x, players);
            // The last rows fill only a part of a block.
            for (const std::size_t row : {0, 33, 149})
            {
                for (std::size_t output = 0; output < shapley.base.size(); ++output)
                {
                    const Game game = [&](Coalition known) {
                        return Expectation(ensemble, samples.x.Row(row), players, known, output);
                    };
                    EXPECT_NEAR(shapley.base[output], game({}), 1e-12);
                    EXPECT_THAT(ValuesOf(shapley, row, output),
                                Pointwise(FloatNear(1e-6F), BruteShapley(game, players.count)));
                }
            }
        }
    }
}

TEST_P(TreeShapOf, SumsToThePredictionOnAnyThreadsAndInstructionSet)
{
    // Noise grows deep trees, with many players on a path.
    const Samples samples = DiscreteSamples({500, 400}, 30, 50);
    const TreeEnsemble ensemble = FitTrees(GetParam(), samples, "5");
    const auto explain = [&] { return TreeShap(ensemble, samples.x, Players::OfInputs(30)); };
    const ShapleyValues shapley = WithThreads(3, explain);
    EXPECT_EQ(shapley.values.values, WithThreads(1, explain).values.values);
    EXPECT_THAT(WithNarrowerVectors([&] { return explain().values.values; }),
                testing::Each(shapley.values.values));

    const Matrix probabilities = ensemble.PredictProbabilities(samples.x);
    for (std::size_t row = 0; row < samples.x.rows; ++row)
    {
        const double second = ensemble.link == TreeEnsemble::Link::Mean
                                  ? Total(shapley, row, 1)
                                  : 1 / (1 + std::exp(-Total(shapley, row, 0)));
        ASSERT_NEAR(second, probabilities.Row(row)[1], 1e-6) << "row " << row;
    }
}

INSTANTIATE_TEST_SUITE_P(Trees,
                         TreeShapOf,
                         testing::Values("decision-tree", "random-forest", "xgboost", "lightgbm"),
                         ClassifierSuite::CaseName);

TEST(TreeShap, GivesALoneLeafToTheBase)
{
    const Samples samples = DiscreteSamples({30, 10}, 2, 1);
    const ShapleyValues shapley =
        TreeShap(FitTrees("decision-tree", samples, ""), samples.x, Players::OfInputs(2));
    EXPECT_THAT(shapley.base, testing::ElementsAre(0.75, 0.25));
    EXPECT_THAT(shapley.values.values, testing::Each(0));
}

/// [rows][margins][features + 1], with the base last, from the model that "xgboost" also makes.
std::vector<float>
XgboostsOwnValues(const Samples& samples, int rounds)
{
    const auto check = [](int status) { EXPECT_EQ(status, 0) << XGBGetLastError(); };
    const Matrix& x = samples.x;
    const std::vector<float> labels(samples.y.begin(), samples.y.end());
    DMatrixHandle rows = nullptr;
    check(XGDMatrixCreateFromMat(x.values.data(), x.rows, x.columns, NAN, &rows));
    check(XGDMatrixSetFloatInfo(rows, "label", labels.data(), labels.size()));
    BoosterHandle booster = nullptr;
    check(XGBoosterCreate(&rows, 1, &booster));
    Params settings{{"tree_method", "hist"}, {"nthread", "1"}, {"base_score", "0.5"}};
    settings["objective"] = samples.classes == 2 ? "binary:logistic" : "multi:softprob";
    settings["num_class"] = std::to_string(samples.classes == 2 ? 0 : samples.classes);
    for (const auto& [key, value] : settings)
    {
        check(XGBoosterSetParam(booster, key.c_str(), value.c_str()));
    }
    for (int round = 0; round < rounds; ++round)
    {
        check(XGBoosterUpdateOneIter(booster, round, rows));
    }

    const bst_ulong* shape = nullptr;
    bst_ulong dimensions = 0;
    const float* values = nullptr;
    check(XGBoosterPredictFromDMatrix(booster,
                                      rows,
                                      R"({"type": 2, "training": false, "iteration_begin": 0,
                                          "iteration_end": 0, "strict_shape": true})",
                                      &shape,
                                      &dimensions,
                                      &values));
    std::vector<float> copy(values, values + shape[0] * shape[1] * shape[2]);
    check(XGBoosterFree(booster));
    check(XGDMatrixFree(rows));
    return copy;
}

TEST(TreeShap, EqualsXgboostsOwn)
{
    for (const Samples& samples :
         {DiscreteSamples({200, 100}, 9, 20, 2), DiscreteSamples({150, 100, 50}, 9, 20, 2)})
    {
        const ShapleyValues shapley =
            TreeShap(FitTrees("xgboost", samples, "30"), samples.x, Players::OfInputs(9));
        std::vector<float> ours;
        for (std::size_t row = 0; row < samples.x.rows; ++row)
        {
            for (std::size_t output = 0; output < shapley.base.size(); ++output)
            {
                const std::vector<float> values = ValuesOf(shapley, row, output);
                ours.insert(ours.end(), values.begin(), values.end());
                ours.push_back(static_cast<float>(shapley.base[output]));
            }
        }
        EXPECT_THAT(ours, Pointwise(FloatNear(1e-5F), XgboostsOwnValues(samples, 30)));
    }
}

TEST(SampledShapley, ApproachesTheDefinitionAndSumsToThePrediction)
{
    const Samples samples = DiscreteSamples({100, 60, 40}, 5, 8, 1);
    const auto forest = FitClassifier("random-forest", samples, {{"trees", "10"}}).classifier;
    const Players players{4, {0, 1, 1, 2, 3}};
    const Matrix x = SelectRows(samples.x, {3, 7});
    const auto explain = [&](const Matrix& references, uint64_t seed) {
        return SampledShapley(*forest, x, references, players, seed, {3, 7});
    };
    std::vector<std::size_t> repeated(2500);
    for (std::size_t i = 0; i < repeated.size(); ++i)
    {
        repeated[i] = i % 10;
    }
    const ShapleyValues shapley = explain(SelectRows(samples.x, repeated), 1);

    repeated.resize(10);
    const Matrix references = SelectRows(samples.x, repeated);
    const Game game = [&](Coalition known) {
        Matrix mixed = references;
        for (std::size_t i = 0; i < mixed.values.size(); ++i)
        {
            mixed.values[i] = known[players.ofInput[i % 5]] ? x.Row(1)[i % 5] : mixed.values[i];
        }
        const Matrix probabilities = forest->PredictProbabilities(mixed);
        double sum = 0;
        for (std::size_t row = 0; row < mixed.rows; ++row)
        {
            sum += probabilities.Row(row)[2];
        }
        return sum / mixed.rows;
    };
    // A change is at most 1 in size, so the standard error of 2,500 draws is at most 0.02.
    EXPECT_THAT(ValuesOf(shapley, 1, 2), Pointwise(FloatNear(0.02F), BruteShapley(game, 4)));
    EXPECT_NEAR(shapley.base[2], game({}), 1e-9);

    const ShapleyValues rough = WithThreads(2, [&] { return explain(references, 1); });
    EXPECT_NEAR(Total(rough, 1, 2), forest->PredictProbabilities(x).Row(1)[2], 1e-6);
    EXPECT_EQ(rough.values.values,
              WithThreads(1, [&] { return explain(references, 1); }).values.values);
    EXPECT_NE(rough.values.values, explain(references, 2).values.values);
}

} // namespace
} // namespace ns3::wsn::test
