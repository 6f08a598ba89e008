// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/boosting/booster.h"
#include "test/ids/classifier-fixtures.h"

#include <cmath>
#include <set>

namespace ns3::wsn::test
{
namespace
{

using testing::HasSubstr;

class Boosting : public ClassifierSuite
{
  protected:
    static Booster::Outcome Boost(const Samples& samples,
                                  const Matrix& probes,
                                  const Params& params)
    {
        const auto classifier = CreateClassifier(GetParam(), params);
        return dynamic_cast<const Booster&>(*classifier).Boost(samples, 1, probes);
    }
};

/// Some rows, with one feature moved to each threshold of the ensemble and to the floats beside it.
Matrix
RowsAtThresholds(const TreeEnsemble& ensemble, const Matrix& x)
{
    std::set<std::pair<uint32_t, float>> places;
    for (const TreeNode& node : ensemble.nodes)
    {
        if (!node.IsLeaf())
        {
            places.emplace(node.feature, std::nextafter(node.threshold, -HUGE_VALF));
            places.emplace(node.feature, node.threshold);
            places.emplace(node.feature, std::nextafter(node.threshold, HUGE_VALF));
        }
    }
    std::vector<float> values;
    for (const auto& [feature, value] : places)
    {
        for (std::size_t row = 0; row < 20; ++row)
        {
            values.insert(values.end(), x.Row(row), x.Row(row + 1));
            values[values.size() - x.columns + feature] = value;
        }
    }
    return MatrixOf(x.columns, values);
}

TEST_P(Boosting, TheFlatEnsembleGivesTheLibrarysOwnPredictions)
{
    // The values are negative, zero and positive, and LightGBM cuts on both sides of zero.
    for (const Samples& samples :
         {DiscreteSamples({400, 200}, 4, 12, 1), DiscreteSamples({300, 0, 200, 100}, 4, 12, 1)})
    {
        const Booster::Outcome outcome = Boost(samples, samples.x, {});
        EXPECT_LT(outcome.Disagreement(samples.x), 1e-5);

        const Matrix probes = RowsAtThresholds(outcome.ensemble, samples.x);
        ASSERT_GT(probes.rows, 2000U);
        Booster::Outcome probed = Boost(samples, probes, {});
        EXPECT_LT(probed.Disagreement(probes), 1e-5);

        // These rows would show thresholds that were one float off, either way.
        for (const float direction : {-HUGE_VALF, HUGE_VALF})
        {
            probed.ensemble = outcome.ensemble;
            for (TreeNode& node : probed.ensemble.nodes)
            {
                node.threshold =
                    node.IsLeaf() ? node.threshold : std::nextafter(node.threshold, direction);
            }
            EXPECT_GT(probed.Disagreement(probes), 0.01);
        }
    }
}

TEST_P(Boosting, ACoverIsTheSumOfItsChildrens)
{
    const Samples samples = DiscreteSamples({400, 200}, 4, 12, 1);
    const TreeEnsemble ensemble = Boost(samples, samples.x, {{"trees", "10"}}).ensemble;
    // LightGBM counts rows. XGBoost sums p * (1 - p), which starts at a quarter.
    EXPECT_EQ(ensemble.covers[0], GetParam() == "lightgbm" ? 600 : 150);
    ASSERT_GT(ensemble.nodes.size(), 100U);
    for (std::size_t i = 0; i < ensemble.nodes.size(); ++i)
    {
        if (const TreeNode& node = ensemble.nodes[i]; !node.IsLeaf())
        {
            EXPECT_NEAR(ensemble.covers[i],
                        ensemble.covers[node.left] + ensemble.covers[node.left + 1],
                        1e-4);
        }
    }
}

TEST_P(Boosting, EverySettingReachesTheLibrary)
{
    const Samples samples = DiscreteSamples({300, 200, 100}, 5, 12, 1);
    const TreeEnsemble stumps =
        Boost(samples, samples.x, {{"trees", "7"}, {"max_depth", "1"}}).ensemble;
    EXPECT_EQ(stumps.trees.size(), 7U * 3);
    EXPECT_EQ(stumps.nodes.size(), 7U * 3 * 3);

    const Params changes{{"trees", "4"},
                         {"learning_rate", "0.05"},
                         {"max_depth", "3"},
                         {"subsample", "0.6"},
                         {"colsample_bytree", "0.6"},
                         {"lambda_l2", "0"},
                         {"min_child_weight", "9"},
                         {"num_leaves", "4"},
                         {"min_samples_leaf", "50"}};
    const std::vector<float> usual = FitAndPredict(GetParam(), samples, {{"trees", "3"}});
    for (const std::string& key : ClassifierParamNames(GetParam()))
    {
        Params params{{"trees", "3"}};
        params[key] = changes.at(key);
        EXPECT_NE(FitAndPredict(GetParam(), samples, params), usual) << key;
    }
}

TEST_P(Boosting, SamplingDependsOnTheSeedAndNotOnTheThreads)
{
    // Enough rows for three threads, and half of the columns mostly zero.
    Samples samples = DiscreteSamples({18'000, 11'000, 1'000}, 8, 300, 20);
    for (std::size_t i = 0; i < samples.x.values.size(); i += 2)
    {
        samples.x.values[i] *= static_cast<float>(i % 11 == 0);
    }
    const auto fit = [&](int threads, uint64_t seed) {
        const Params params{{"trees", "4"}, {"subsample", "0.8"}, {"colsample_bytree", "0.8"}};
        return WithThreads(threads,
                           [&] { return FitAndPredict(GetParam(), samples, params, seed); });
    };
    const std::vector<float> alone = fit(1, 1);
    EXPECT_EQ(fit(2, 1), alone);
    EXPECT_EQ(fit(3, 1), alone);
    EXPECT_NE(fit(1, 2), alone);
}

TEST_P(Boosting, SaysWhenTheRowsAreTooFewToSplit)
{
    for (const char* share : {"1", "0.1"})
    {
        const FitResult fit =
            FitClassifier(GetParam(), DiscreteSamples({3, 1}, 2, 6, 9), {{"subsample", share}});
        EXPECT_THAT(fit.notes, testing::ElementsAre(HasSubstr("no split in 4 training rows")));
    }
}

INSTANTIATE_TEST_SUITE_P(,
                         Boosting,
                         testing::Values("lightgbm", "xgboost"),
                         ClassifierSuite::CaseName);

/// A library whose one tree says even odds, and whose own prediction says otherwise.
class Misread : public Booster
{
  public:
    explicit Misread(ParamReader& params)
        : Booster(params, 0.1, 0)
    {
    }

    Outcome Boost(const Samples& samples, uint32_t /* seed */, const Matrix& probes) const override
    {
        return {{samples.x.columns,
                 TreeEnsemble::Link::Sigmoid,
                 {0},
                 {Tree{}},
                 {TreeNode::Leaf(0, 0)},
                 {1},
                 Matrix(1, 1)},
                std::vector<float>(probes.rows, 0.51F)};
    }
};

TEST(Booster, RefusesTreesThatDoNotGiveTheLibrarysPredictions)
{
    Notes notes;
    EXPECT_THAT(
        [&] {
            ParamReader params("misread", {});
            Misread(params).Fit(DiscreteSamples({5, 5}, 2, 6), 1, notes);
        },
        testing::ThrowsMessage<Error>(HasSubstr("do not give its own predictions")));
}

} // namespace
} // namespace ns3::wsn::test
