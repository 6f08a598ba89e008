// SPDX-License-Identifier: GPL-2.0-or-later

// The expected figures are SciPy 1.18's: t.interval, and wilcoxon by its exact method or, with
// ties, by all permutations.

#include "ns3/wsn-statistics.h"

#include <gtest/gtest.h>

#include <cmath>

namespace ns3::wsn::test
{
namespace
{

TEST(MeanEstimate, HasStudentsInterval)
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
