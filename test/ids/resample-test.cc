// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/resample/smote-tomek.h"
#include "test/harness/harness.h"
#include "test/ids/kernel-fixtures.h"

#include "ns3/wsn-resample.h"

#include <array>
#include <cmath>
#include <numeric>

namespace ns3::wsn::test
{

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

namespace
{

Resampled
Apply(Resampling method, const Samples& samples, uint64_t seed = 1)
{
    Notes notes;
    return Resample(samples, method, seed, {"a", "b", "c", "d"}, notes);
}

std::vector<uint8_t>
BruteTomekLinks(const Samples& samples)
{
    std::vector<uint32_t> rows(samples.x.rows);
    std::iota(rows.begin(), rows.end(), 0);
    std::vector<uint32_t> nearest(rows.size());
    for (const uint32_t row : rows)
    {
        nearest[row] = BruteNearest(samples.x, rows, row, 1)[0].row;
    }
    std::vector<uint8_t> linked(rows.size());
    for (const uint32_t row : rows)
    {
        linked[row] = nearest[nearest[row]] == row && samples.y[nearest[row]] != samples.y[row];
    }
    return linked;
}

} // namespace

TEST(TomekLinks, ByHand)
{
    // 1 and 2 are a link. 4 lies midway between 3 and 5, and takes 3, of its own class. Of the
    // three twins, the first two take each other.
    const Samples samples{MatrixOf(1, {0, 3, 4, 10, 11, 12, 20, 20, 20}),
                          {0, 0, 1, 1, 1, 0, 1, 0, 0},
                          2};
    EXPECT_THAT(FindTomekLinks(samples), ElementsAre(0, 1, 1, 0, 0, 0, 1, 1, 0));
}

TEST(TomekLinks, EqualBruteForceAmongTiesAndTwins)
{
    for (const uint32_t levels : {2, 4, 7, 12, 1000})
    {
        const Samples samples = DiscreteSamples({150, 0, 120, 1, 90}, 3, levels);
        const std::vector<uint8_t> expected = BruteTomekLinks(samples);
        EXPECT_THAT(expected, testing::Contains(1));
        EXPECT_EQ(FindTomekLinks(samples), expected) << levels << " levels";
    }
}

TEST(TomekLinks, EqualBruteForceWhereNoTreeCanPrune)
{
    for (const uint32_t levels : {2, 1000})
    {
        const Samples samples = DiscreteSamples({500, 300, 200}, 40, levels);
        const std::vector<uint8_t> expected = BruteTomekLinks(samples);
        const auto find = [&] { return FindTomekLinks(samples); };
        EXPECT_THAT(expected, testing::Contains(1));
        EXPECT_EQ(WithThreads(1, find), expected) << levels << " levels";
        EXPECT_EQ(WithThreads(3, find), expected) << levels << " levels";
        EXPECT_THAT(WithNarrowerVectors(find), testing::Each(expected));
    }
}

TEST(Smote, NewRowsLieBetweenARowAndOneOfItsFiveNearestClassmates)
{
    const Samples real = DiscreteSamples({30, 1030, 60}, 3, 5);
    const auto byClass = real.RowsByClass();
    const auto [samples, origins] = Apply(Resampling::Smote, real);
    ASSERT_THAT(samples.RowsByClass(), ElementsAre(SizeIs(1030), SizeIs(1030), SizeIs(1030)));
    ASSERT_EQ(origins.size(), samples.x.rows);
    EXPECT_TRUE(std::equal(real.x.values.begin(), real.x.values.end(), samples.x.values.begin()));

    std::array<double, 5> timesChosen{};
    double gapSum = 0;
    for (std::size_t row = 0; row < samples.x.rows; ++row)
    {
        const RowOrigin origin = origins[row];
        ASSERT_EQ(origin.synthetic, row >= real.x.rows);
        ASSERT_EQ(samples.y[row], real.y[origin.base]);
        if (!origin.synthetic)
        {
            ASSERT_EQ(origin.base, row);
            continue;
        }
        const auto nearest = BruteNearest(real.x, byClass[samples.y[row]], origin.base, 5);
        const auto chosen = std::find_if(nearest.begin(), nearest.end(), [&](Neighbour candidate) {
            return candidate.row == origin.neighbour;
        });
        ASSERT_NE(chosen, nearest.end());
        ++timesChosen[chosen - nearest.begin()];
        ASSERT_TRUE(origin.gap >= 0 && origin.gap < 1);
        gapSum += origin.gap;
        for (std::size_t column = 0; column < real.x.columns; ++column)
        {
            const float from = real.x.Row(origin.base)[column];
            const float to = real.x.Row(origin.neighbour)[column];
            ASSERT_NEAR(samples.x.Row(row)[column], from + origin.gap * (to - from), 1e-6);
        }
    }
    // Four standard deviations of a binomial count, and of the mean of uniform draws.
    const double made = samples.x.rows - real.x.rows;
    EXPECT_THAT(timesChosen,
                testing::Each(testing::DoubleNear(made / 5, 4 * std::sqrt(made * 0.2 * 0.8))));
    EXPECT_NEAR(gapSum / made, 0.5, 4 / std::sqrt(12 * made));
}

TEST(Smote, SmallClassesUseWhatTheyHaveAndSaySo)
{
    const Samples real = DiscreteSamples({40, 3, 0, 1}, 2, 1000);
    Notes notes;
    const auto [samples, origins] =
        Resample(real, Resampling::Smote, 1, {"big", "three", "none", "one"}, notes);
    EXPECT_THAT(samples.RowsByClass(), ElementsAre(SizeIs(40), SizeIs(40), IsEmpty(), SizeIs(40)));
    EXPECT_THAT(notes,
                ElementsAre(HasSubstr("'three' has only 3 rows, so SMOTE uses 2 of"),
                            HasSubstr("'one' has only 1 row")));
    for (std::size_t row = real.x.rows; row < samples.x.rows; ++row)
    {
        EXPECT_EQ(real.y[origins[row].neighbour], samples.y[row]);
        EXPECT_EQ(origins[row].neighbour == origins[row].base, samples.y[row] == 3);
    }
}

TEST(SmoteTomek, IsSmoteLessBothRowsOfEachLink)
{
    const Samples real = DiscreteSamples({120, 25, 50}, 3, 6);
    const Resampled raised = Apply(Resampling::Smote, real);
    const std::vector<uint8_t> linked = BruteTomekLinks(raised.samples);
    const Resampled cleaned = Apply(Resampling::SmoteTomek, real);
    ASSERT_LT(cleaned.samples.x.rows, raised.samples.x.rows);

    std::vector<float> values;
    std::vector<int32_t> labels;
    for (std::size_t row = 0; row < linked.size(); ++row)
    {
        if (!linked[row])
        {
            EXPECT_EQ(cleaned.origins.at(labels.size()).base, raised.origins[row].base);
            values.insert(values.end(), raised.samples.x.Row(row), raised.samples.x.Row(row + 1));
            labels.push_back(raised.samples.y[row]);
        }
    }
    EXPECT_EQ(cleaned.samples.x.values, values);
    EXPECT_EQ(cleaned.samples.y, labels);
    EXPECT_EQ(cleaned.origins.size(), labels.size());
}

TEST(SmoteTomek, NeverEmptiesAClass)
{
    Notes notes;
    const Samples pair{MatrixOf(1, {0, 1}), {0, 1}, 2};
    EXPECT_EQ(Resample(pair, Resampling::SmoteTomek, 1, {"a", "b"}, notes).samples.y, pair.y);
    EXPECT_THAT(notes, ElementsAre(HasSubstr("'a' is in a Tomek link"), HasSubstr("'b'")));
    EXPECT_THAT(Apply(Resampling::SmoteTomek, DiscreteSamples({0, 0}, 2, 5)).origins, IsEmpty());
}

TEST(SmoteTomek, DependsOnTheSeedAndNotOnTheThreadsOrTheInstructionSet)
{
    const Samples real = DiscreteSamples({6000, 2500, 40}, 4, 9);
    const auto run = [&](int threads, uint64_t seed) {
        return WithThreads(threads, [&] {
            return Apply(Resampling::SmoteTomek, real, seed).samples.x.values;
        });
    };
    EXPECT_TRUE(run(1, 7) == run(3, 7));
    EXPECT_THAT(WithNarrowerVectors([&] { return run(1, 7); }), testing::Each(run(1, 7)));
    EXPECT_FALSE(run(1, 7) == run(1, 8));
}

TEST(NoResampling, LeavesTheRowsAsTheyAre)
{
    const Samples real = DiscreteSamples({20, 5}, 2, 3);
    const Resampled same = Apply(Resampling::None, real);
    EXPECT_EQ(same.samples.x.values, real.x.values);
    EXPECT_THAT(same.origins, SizeIs(25));
}

} // namespace ns3::wsn::test
