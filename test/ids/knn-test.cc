// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/ids/classifier-fixtures.h"

#include <cmath>
#include <numeric>

namespace ns3::wsn::test
{

TEST(Knn, GivesTheSharesOfTheRowsThatBruteForceFinds)
{
    // The last rows are the queries. So few levels give many ties, which the lowest row wins.
    const Samples all = DiscreteSamples({300, 200, 100}, 3, 5, 1);
    Samples training = all;
    training.y.resize(500);
    training.x = MatrixOf(3, {all.x.Row(0), all.x.Row(500)});
    std::vector<uint32_t> rows(500);
    std::iota(rows.begin(), rows.end(), 0);

    for (const auto& [params, k] : {std::pair{Params{}, 5}, {Params{{"neighbours", "12"}}, 12}})
    {
        const Matrix shares =
            FitClassifier("knn", training, params).classifier->PredictProbabilities(all.x);
        for (uint32_t row = 500; row < all.x.rows; ++row)
        {
            std::vector<int> votes(3);
            for (const Neighbour& neighbour : BruteNearest(all.x, rows, row, k))
            {
                ++votes[all.y[neighbour.row]];
            }
            for (std::size_t label = 0; label < 3; ++label)
            {
                ASSERT_NEAR(shares.Row(row)[label] * static_cast<double>(k), votes[label], 1e-5);
            }
        }
    }
}

TEST(Knn, GivesARowTheSameSharesInEveryBlockOfAFile)
{
    const Samples samples = DiscreteSamples({800, 700}, 2, 50, 10);
    const FitResult fit = FitClassifier("knn", samples, {{"neighbours", "1000"}});
    const Matrix shares = fit.classifier->PredictProbabilities(samples.x);
    const Matrix last = MatrixOf(2, {samples.x.Row(1400), samples.x.Row(1500)});
    EXPECT_THAT(fit.classifier->PredictProbabilities(last).values,
                testing::ElementsAreArray(shares.Row(1400), 200));
}

TEST(Knn, LetsEveryRowVoteWhenTheyAreTooFew)
{
    const FitResult fit = FitClassifier("knn", DiscreteSamples({3, 1}, 2, 6));
    EXPECT_THAT(fit.classifier->PredictProbabilities(Matrix(1, 2)).values,
                testing::ElementsAre(0.75F, 0.25F));
    EXPECT_THAT(fit.notes, testing::ElementsAre(testing::HasSubstr("only 4 training rows")));
}

TEST(Knn, ADamagedModelIsRefused)
{
    ExpectDamageRefused("knn",
                        DiscreteSamples({5, 5}, 2, 6),
                        {Rewrite<float>("rows", [](auto& values) { values.pop_back(); }),
                         Rewrite<float>("rows", [](auto& values) { values[3] = NAN; }),
                         Rewrite<int32_t>("labels", [](auto& values) { values[0] = -1; }),
                         Rewrite<int32_t>("labels", [](auto& values) { values[0] = 2; }),
                         [](Hdf5Group& group) { group.SetAttribute<int64_t>("neighbours", 0); },
                         [](Hdf5Group& group) { group.SetAttribute<int64_t>("neighbours", 11); }});
}

} // namespace ns3::wsn::test
