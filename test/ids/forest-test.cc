// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/harness.h"
#include "test/ids/kernel-fixtures.h"

#include "ns3/wsn-tree-ensemble.h"

#include <cmath>
#include <numeric>
#include <random>

namespace ns3::wsn::test
{

using testing::ElementsAre;
using testing::HasSubstr;

namespace
{

TreeEnsemble
Grow(const std::string& model, const Samples& samples, const Params& params = {}, uint64_t seed = 1)
{
    const auto classifier = CreateClassifier(model, params);
    Notes notes;
    classifier->Fit(samples, seed, notes);
    TreeEnsemble ensemble = dynamic_cast<const TreeClassifier&>(*classifier).Ensemble();
    EXPECT_EQ(ensemble.FindFault(), "");
    return ensemble;
}

/// Rows times Gini impurity.
double
Impurity(const std::vector<double>& counts)
{
    const double rows = std::accumulate(counts.begin(), counts.end(), 0.0);
    return rows - std::inner_product(counts.begin(), counts.end(), counts.begin(), 0.0) / rows;
}

std::vector<double>
CountClasses(const Samples& samples, const std::vector<uint32_t>& rows)
{
    std::vector<double> counts(samples.classes);
    for (const uint32_t row : rows)
    {
        ++counts[samples.y[row]];
    }
    return counts;
}

/// The least impurity of any allowed split, by sorting; infinite if there is none.
double
LeastImpurity(const Samples& samples, std::vector<uint32_t> rows, std::size_t minLeaf)
{
    double least = HUGE_VAL;
    for (std::size_t column = 0; column < samples.x.columns; ++column)
    {
        const auto lower = [&](uint32_t a, uint32_t b) {
            return samples.x.Row(a)[column] < samples.x.Row(b)[column];
        };
        std::sort(rows.begin(), rows.end(), lower);
        std::vector<double> left(samples.classes);
        std::vector<double> right = CountClasses(samples, rows);
        for (std::size_t cut = 1; cut + minLeaf <= rows.size(); ++cut)
        {
            ++left[samples.y[rows[cut - 1]]];
            --right[samples.y[rows[cut - 1]]];
            if (cut >= minLeaf && lower(rows[cut - 1], rows[cut]))
            {
                least = std::min(least, Impurity(left) + Impurity(right));
            }
        }
    }
    return least;
}

/// Checks a node, which `rows` reach, and all below it against plain CART.
void
ExpectCart(const TreeEnsemble& tree,
           uint32_t index,
           const Samples& samples,
           const std::vector<uint32_t>& rows,
           std::size_t minLeaf)
{
    const TreeNode node = tree.nodes[index];
    const std::vector<double> counts = CountClasses(samples, rows);
    const double least = LeastImpurity(samples, rows, minLeaf);
    ASSERT_EQ(tree.covers[index], rows.size());
    ASSERT_EQ(node.IsLeaf(), Impurity(counts) == 0 || std::isinf(least));
    if (node.IsLeaf())
    {
        for (std::size_t label = 0; label < counts.size(); ++label)
        {
            ASSERT_FLOAT_EQ(tree.leafValues.Row(node.values)[label], counts[label] / rows.size());
        }
        return;
    }
    std::vector<uint32_t> left;
    std::vector<uint32_t> right;
    double below = -HUGE_VAL;
    double above = HUGE_VAL;
    for (const uint32_t row : rows)
    {
        const double value = samples.x.Row(row)[node.feature];
        if (value <= node.threshold)
        {
            left.push_back(row);
            below = std::max(below, value);
        }
        else
        {
            right.push_back(row);
            above = std::min(above, value);
        }
    }
    ASSERT_GE(std::min(left.size(), right.size()), minLeaf);
    ASSERT_FLOAT_EQ(node.threshold, (below + above) / 2);
    ASSERT_NEAR(Impurity(CountClasses(samples, left)) + Impurity(CountClasses(samples, right)),
                least,
                1e-9);
    ExpectCart(tree, node.left, samples, left, minLeaf);
    ExpectCart(tree, node.left + 1, samples, right, minLeaf);
}

} // namespace

TEST(DecisionTree, EverySplitIsTheBestThatSortingFinds)
{
    for (const Samples& samples : {DiscreteSamples({200, 150, 0, 4}, 3, 5, 1),
                                   DiscreteSamples({1500, 300, 10}, 2, 100'000, 60'000),
                                   DiscreteSamples({200, 200}, 2, 300),
                                   DiscreteSamples({60, 60}, 70, 2),
                                   DiscreteSamples(std::vector<std::size_t>(9, 50), 2, 5000, 200)})
    {
        std::vector<uint32_t> rows(samples.x.rows);
        std::iota(rows.begin(), rows.end(), 0);
        for (const std::size_t minLeaf : {1, 13})
        {
            const Params params{{"min_samples_leaf", std::to_string(minLeaf)}};
            ExpectCart(Grow("decision-tree", samples, params), 0, samples, rows, minLeaf);
        }
    }
}

TEST(DecisionTree, ByHand)
{
    // Rows times impurity after each cut: 2.4, 1.5, 2.67, 2.5, 2.4.
    const Samples samples{MatrixOf(1, {1, 2, 4, 5, 6, 7}), {0, 0, 1, 1, 1, 0}, 2};
    const Matrix x = MatrixOf(1, {3, 3.01F, 6.6F});
    for (const Params& stump : {Params{{"max_depth", "1"}}, Params{{"min_samples_split", "5"}}})
    {
        const TreeEnsemble tree = Grow("decision-tree", samples, stump);
        EXPECT_THAT(tree.covers, ElementsAre(6, 2, 4));
        EXPECT_THAT(tree.PredictProbabilities(x).values, ElementsAre(1, 0, 0.25, 0.75, 0.25, 0.75));
    }
    EXPECT_THAT(Grow("decision-tree", samples).PredictProbabilities(x).values,
                ElementsAre(1, 0, 0, 1, 1, 0));
}

TEST(DecisionTree, SplitsWithoutGainAndBetweenAdjacentFloats)
{
    const float low = std::nextafter(1.0F, 2.0F);
    const float high = std::nextafter(low, 2.0F);
    const Samples exclusiveOr{MatrixOf(2, {low, -3e38F, low, 3e38F, high, -3e38F, high, 3e38F}),
                              {0, 1, 1, 0},
                              2};
    EXPECT_THAT(Grow("decision-tree", exclusiveOr).PredictProbabilities(exclusiveOr.x).values,
                ElementsAre(1, 0, 0, 1, 0, 1, 1, 0));
}

TEST(RandomForest, EachTreeDrawsItsOwnRowsWithReplacement)
{
    // With one value throughout, a tree is one leaf, and the rare class's weight in it is binomial.
    const TreeEnsemble forest =
        Grow("random-forest", DiscreteSamples({99, 1}, 1, 1), {{"trees", "400"}});
    ASSERT_EQ(forest.nodes.size(), 400U);
    EXPECT_THAT(forest.covers, testing::Each(100));
    const double missed = std::count_if(forest.nodes.begin(), forest.nodes.end(), [&](auto leaf) {
        return forest.leafValues.Row(leaf.values)[1] == 0;
    });
    const double chance = std::pow(0.99, 100);
    EXPECT_NEAR(missed, 400 * chance, 4 * std::sqrt(400 * chance * (1 - chance)));
    EXPECT_NEAR(forest.PredictProbabilities(Matrix(1, 1)).values[1],
                0.01,
                4 * std::sqrt(0.01 * 0.99 / (100 * 400)));
}

TEST(RandomForest, ASplitSeesTheSquareRootOfTheFeatures)
{
    // Feature 0 alone parts the classes, so a root takes it whenever it is among the 3 of 15.
    Samples samples = DiscreteSamples({40, 40}, 15, 50);
    for (std::size_t row = 0; row < samples.x.rows; ++row)
    {
        samples.x.Row(row)[0] = samples.y[row];
    }
    const auto rootsOnFirst = [&](const std::string& maxFeatures) {
        const TreeEnsemble forest =
            Grow("random-forest", samples, {{"trees", "2000"}, {"max_features", maxFeatures}});
        return std::count_if(forest.trees.begin(), forest.trees.end(), [&](Tree tree) {
            return forest.nodes[tree.root].feature == 0;
        });
    };
    EXPECT_NEAR(rootsOnFirst("sqrt"), 400, 4 * std::sqrt(2000 * 0.2 * 0.8));
    EXPECT_EQ(rootsOnFirst("all"), 2000);
}

TEST(RandomForest, LooksPastConstantFeatures)
{
    Samples samples = DiscreteSamples({30, 30}, 9, 1);
    for (std::size_t row = 0; row < samples.x.rows; ++row)
    {
        samples.x.Row(row)[4] = samples.y[row];
    }
    const TreeEnsemble forest = Grow("random-forest", samples);
    EXPECT_EQ(forest.trees.size(), 100U);
    EXPECT_EQ(forest.nodes.size(), 300U);
}

TEST(RandomForest, CutsThatASamplePlacesStillEndInPureLeaves)
{
    // The classes are stripes of one feature, and the third is too thin for a plain sample to hit.
    constexpr std::size_t ROWS = 40'000;
    Samples samples{Matrix(ROWS, 1), {}, 3};
    for (std::size_t row = 0; row < ROWS; ++row)
    {
        samples.x.values[row] = row;
        samples.y.push_back(row / 10 == 1234 ? 2 : static_cast<int32_t>(row / 10'000 % 2));
    }
    const TreeEnsemble forest = Grow("random-forest", samples, {{"trees", "20"}});
    EXPECT_EQ(forest.leafValues.rows, 3U);
    const Matrix probabilities = forest.PredictProbabilities(samples.x);
    std::size_t wrong = 0;
    for (std::size_t row = 0; row < ROWS; ++row)
    {
        wrong += BestClass(probabilities, row) == static_cast<std::size_t>(samples.y[row]) ? 0 : 1;
    }
    EXPECT_LE(wrong, 5U) << "at most one row at each border, if most bootstraps left it out";
    for (const Tree& tree : forest.trees)
    {
        const uint32_t left = forest.nodes[tree.root].left;
        EXPECT_EQ(forest.covers[left] + forest.covers[left + 1], ROWS);
    }
}

TEST(RandomForest, ASampleFindsAsMuchAsAllRowsOfARareClassOrACheckerboard)
{
    using Rule = int32_t (*)(const float*);
    const Rule bands = [](const float* x) -> int32_t {
        return std::abs(x[0] - 0.3) < 0.001 || std::abs(x[1] - 0.6) < 0.001;
    };
    const Rule board = [](const float* x) {
        return (static_cast<int32_t>(x[0] * 8) + static_cast<int32_t>(x[1] * 8)) % 2;
    };
    for (const Rule rule : {bands, board})
    {
        std::mt19937 engine(1);
        const auto draw = [&] {
            Samples samples{Matrix(15'000, 6), {}, 2};
            std::generate(samples.x.values.begin(), samples.x.values.end(), [&] {
                return static_cast<float>(engine() >> 8) * 0x1p-24F;
            });
            for (std::size_t row = 0; row < samples.x.rows; ++row)
            {
                samples.y.push_back(rule(samples.x.Row(row)));
            }
            return samples;
        };
        const Samples training = draw();
        const Samples test = draw();
        const auto meanChanceOfClassOne = [&](const Params& params) {
            const Matrix chances =
                Grow("random-forest", training, params).PredictProbabilities(test.x);
            const std::vector<uint32_t> rows = test.RowsByClass()[1];
            double sum = 0;
            for (const uint32_t row : rows)
            {
                sum += chances.Row(row)[1];
            }
            return sum / rows.size();
        };
        EXPECT_GT(meanChanceOfClassOne({}), meanChanceOfClassOne({{"split_rows", "all"}}) - 0.02);
    }
}

TEST(DecisionTree, RowsOfALargeTableKeepTheirClassesWhenTheyAreReordered)
{
    for (const std::size_t columns : {1, 3, 20})
    {
        const Samples samples = DiscreteSamples({70'000, 40'000, 3}, columns, 1000, 900);
        const TreeEnsemble stump = Grow("decision-tree", samples, {{"max_depth", "1"}});
        const TreeNode& root = stump.nodes.front();
        std::vector<uint32_t> rows(samples.x.rows);
        std::iota(rows.begin(), rows.end(), 0);
        const auto middle = std::partition(rows.begin(), rows.end(), [&](uint32_t row) {
            return samples.x.Row(row)[root.feature] <= root.threshold;
        });
        EXPECT_NEAR(Impurity(CountClasses(samples, {rows.begin(), middle})) +
                        Impurity(CountClasses(samples, {middle, rows.end()})),
                    LeastImpurity(samples, rows, 1),
                    1e-6)
            << columns;
    }
}

TEST(RandomForest, TakesNoSampleIfToldSoOrIfItsTreesAreLimited)
{
    const Samples samples = DiscreteSamples({1500, 1500}, 3, 1000, 300);
    const auto cuts = [&](Params params, const std::string& splitRows) {
        params.insert({{"trees", "3"}, {"split_rows", splitRows}});
        std::vector<float> thresholds;
        for (const TreeNode& node : Grow("random-forest", samples, params).nodes)
        {
            thresholds.push_back(node.threshold);
        }
        return thresholds;
    };
    EXPECT_NE(cuts({}, "256"), cuts({}, "all"));
    for (const char* limit : {"max_depth", "min_samples_split", "min_samples_leaf"})
    {
        EXPECT_EQ(cuts({{limit, "5"}}, "256"), cuts({{limit, "5"}}, "all")) << limit;
    }
}

TEST(RandomForest, DependsOnTheSeedAndNotOnThreadsOrOtherRows)
{
    const Samples samples = DiscreteSamples({1800, 400, 30}, 4, 40, 10);
    const auto run = [&](int threads, uint64_t seed) {
        return WithThreads(threads, [&] {
            return Grow("random-forest", samples, {}, seed).PredictProbabilities(samples.x);
        });
    };
    const Matrix together = run(1, 7);
    EXPECT_TRUE(together.values == run(3, 7).values);
    EXPECT_FALSE(together.values == run(1, 8).values);

    const TreeEnsemble forest = Grow("random-forest", samples, {}, 7);
    for (std::size_t row = 0; row < samples.x.rows; ++row)
    {
        const Matrix one = MatrixOf(4, {samples.x.Row(row), samples.x.Row(row + 1)});
        ASSERT_THAT(forest.PredictProbabilities(one).values,
                    testing::ElementsAreArray(together.Row(row), 3));
    }
}

TEST(RandomForest, SaysWhatItCannotDo)
{
    const auto forest = CreateClassifier("random-forest", {{"max_features", "3"}});
    Notes notes;
    EXPECT_THAT(BadInputMessage([&] {
                    forest->Fit(DiscreteSamples({0, 0}, 2, 5), 1, notes);
                }),
                HasSubstr("no rows"));
    forest->Fit(DiscreteSamples({5, 5}, 2, 5), 1, notes);
    EXPECT_THAT(notes, ElementsAre(HasSubstr("all 2 features")));
}

} // namespace ns3::wsn::test
