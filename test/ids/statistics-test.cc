// SPDX-License-Identifier: GPL-2.0-or-later

// The expected figures are SciPy 1.18's: t.interval, and wilcoxon by its exact method or, with
// ties, by all permutations.

#include "ns3/wsn-statistics.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>

namespace ns3::wsn::test
{
namespace
{

TEST(MeanEstimate, HasStudentsIntervalWithoutARange)
{
    const MeanEstimate five = EstimateMean({0.93, 0.95, NAN, 0.91, 0.96, 0.94});
    EXPECT_EQ(five.count, 5);
    EXPECT_NEAR(five.deviation.value_or(0), 0.01923538406167131, 1e-12);
    EXPECT_NEAR(five.low.value_or(0), 0.9141161161190002, 1e-12);
    EXPECT_NEAR(five.high.value_or(0), 0.9618838838809997, 1e-12);
    EXPECT_NEAR(EstimateMean({1, 3}).high.value_or(0), 14.706204736174694, 1e-9);
}

TEST(MeanEstimate, LeavesOutWhatTooFewValuesCannotTell)
{
    EXPECT_EQ(EstimateMean({NAN}).mean, std::nullopt);
    EXPECT_EQ(EstimateMean({2}).mean, 2);
    EXPECT_EQ(EstimateMean({2}).low, std::nullopt);
}

TEST(MeanEstimate, OfZerosAndOnesHasWilsonsInterval)
{
    // Wilson's formula for 4 of 5, with t for 4 degrees, and n - 1 as in the sample's variance.
    const double k = 2.7764451051977987 * 2.7764451051977987 / 4;
    const double centre = (0.8 + k / 2) / (1 + k);
    const double margin = std::sqrt(k * 0.8 * 0.2 + k * k / 4) / (1 + k);
    const MeanEstimate estimate = EstimateMean({1, 1, 0, 1, 1}, {0, 1});
    EXPECT_NEAR(estimate.low.value_or(0), centre - margin, 1e-12);
    EXPECT_NEAR(estimate.high.value_or(0), centre + margin, 1e-12);
}

TEST(MeanEstimate, OfEqualValuesIsThatValue)
{
    for (const double value : {0.0, 0.1, 1.0})
    {
        const MeanEstimate estimate = EstimateMean({value, value, value}, {0, 1});
        EXPECT_EQ(estimate.low, value);
        EXPECT_EQ(estimate.high, value);
    }
}

class Coverage : public testing::Test
{
  protected:
    /// Not the library's distributions, which differ between libraries.
    double Uniform()
    {
        return (m_random() + 0.5) / (std::mt19937::max() + 1.0);
    }

    /// "About 95%" is from 92 to 99%, and the measurement may be three standard errors out.
    void Expect(const char* name,
                double mean,
                ValueRange range,
                const std::function<MeanEstimate()>& draw)
    {
        constexpr int SAMPLES = 4000;
        double covered = 0;
        for (int sample = 0; sample < SAMPLES; ++sample)
        {
            const MeanEstimate one = draw();
            ASSERT_TRUE(one.low <= one.mean && one.mean <= one.high) << name;
            // An end on the limit would show clipping.
            ASSERT_TRUE(one.deviation == 0 || (range.least < one.low && one.high < range.most))
                << name;
            covered += one.low <= mean && mean <= one.high ? 1 : 0;
        }
        const auto error = [](double p) { return 3 * std::sqrt(p * (1 - p) / SAMPLES); };
        EXPECT_GT(covered / SAMPLES, 0.92 - error(0.92)) << name;
        EXPECT_LT(covered / SAMPLES, 0.99 + error(0.99)) << name;
    }

    void ExpectOverSeeds(const char* name,
                         double mean,
                         ValueRange range,
                         const std::function<double()>& draw)
    {
        for (const std::size_t seeds : {3, 5, 10, 30})
        {
            Expect(name, mean, range, [&] {
                std::vector<double> values(seeds);
                std::generate(values.begin(), values.end(), draw);
                return EstimateMean(values, range);
            });
        }
    }

    std::mt19937 m_random{1};
};

TEST_F(Coverage, OfAMeanOverSeedsIsAboutThatStated)
{
    ExpectOverSeeds("uniform", 0.5, {0, 1}, [&] { return Uniform(); });
    ExpectOverSeeds("beta(20, 1)", 20. / 21, {0, 1}, [&] { return std::pow(Uniform(), 1. / 20); });
    ExpectOverSeeds("exponential", 1, {0}, [&] { return -std::log(Uniform()); });
    ExpectOverSeeds("recall of 40 rows, often 1", 0.95, {0, 1}, [&] {
        double found = 0;
        for (int row = 0; row < 40; ++row)
        {
            found += Uniform() < 0.95 ? 1 : 0;
        }
        return found / 40;
    });
}

TEST_F(Coverage, OfAMeanOverFoldsIsAboutThatStated)
{
    // The nearest neighbour on random labels is right half of the time. Its folds are correlated,
    // since two rows in different folds are often each other's neighbour.
    constexpr std::size_t FOLDS = 10;
    constexpr std::size_t ROWS = 100;
    Expect("nearest neighbour", 0.5, {0, 1}, [&] {
        std::vector<double> x(ROWS);
        std::vector<bool> y(ROWS);
        for (std::size_t row = 0; row < ROWS; ++row)
        {
            x[row] = Uniform();
            y[row] = Uniform() < 0.5;
        }
        std::vector<double> accuracies(FOLDS);
        for (std::size_t row = 0; row < ROWS; ++row)
        {
            std::size_t nearest = (row + 1) % ROWS;
            for (std::size_t other = 0; other < ROWS; ++other)
            {
                const bool nearer = std::abs(x[other] - x[row]) < std::abs(x[nearest] - x[row]);
                nearest = nearer && other % FOLDS != row % FOLDS ? other : nearest;
            }
            accuracies[row % FOLDS] += y[nearest] == y[row] ? 1.0 * FOLDS / ROWS : 0;
        }
        return EstimateMeanOfFolds(accuracies, {0, 1});
    });
}

TEST(MedianTime, IsKaplanAndMeiers)
{
    EXPECT_EQ(MedianTime({3, 1, 2}, {}), 2);
    EXPECT_EQ(MedianTime({4, 1, 2, 2, 3, 9}, {}), 2.5);
    // Survival is 5/6 after 1, 5/8 after 3, and 5/12 after 5.
    EXPECT_EQ(MedianTime({1, 3, 5}, {2, 5, 9}), 5);
    EXPECT_EQ(MedianTime({1, 1}, {9, 9, 9}), std::nullopt);
    EXPECT_EQ(MedianTime({}, {}), std::nullopt);
}

void
ExpectTest(const std::vector<double>& differences, double statistic, double p)
{
    const SignedRankTest test = TestSignedRanks(differences);
    EXPECT_EQ(test.statistic, statistic);
    EXPECT_NEAR(test.p, p, 1e-12);
}

TEST(SignedRanks, AreExact)
{
    ExpectTest({1, -2, -3, 4}, 5, 1);
    ExpectTest({6, 8, 14, 16, 23, 24, 28, 29, 41, -48, 49, 56, 60, -67, 75}, 24, 0.041259765625);
    ExpectTest({1, 1, -1, 2, 2, 0, 3, -3, 4, 5, 0, 5}, 8.5, 0.060546875);

    std::vector<double> forty;
    for (int size = 1; size <= 40; ++size)
    {
        forty.push_back(size % 3 == 0 ? -size : size);
    }
    ExpectTest(forty, 273, 0.06616061626664305);
}

TEST(SignedRanks, NeedSixPairsThatDiffer)
{
    ExpectTest({1, 2, 3, 4, 5}, 0, 0.0625);
    ExpectTest({-1, -2, -3, -4, -5, -6}, 0, 0.03125);
    ExpectTest({0, 0}, 0, 1);
    EXPECT_TRUE(TestSignedRanks({1, 2, 3, 4, 5, 0}).HasTooFewPairs());
    EXPECT_FALSE(TestSignedRanks({1, -2, 3, -4, 5, -6}).HasTooFewPairs());
}

} // namespace
} // namespace ns3::wsn::test
