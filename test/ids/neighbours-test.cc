// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/harness.h"
#include "test/ids/kernel-fixtures.h"

namespace ns3::wsn::test
{

TEST(Neighbours, EqualBruteForceAmongTiesAndTwins)
{
    for (const uint32_t levels : {1, 2, 4, 7, 1000})
    {
        const Samples samples = DiscreteSamples({250, 50}, 3, levels);
        const std::vector<uint32_t> rows = samples.RowsByClass()[0];
        const NeighbourIndex index(samples.x, rows);
        for (uint32_t row = 0; row < samples.x.rows; ++row)
        {
            std::vector<Neighbour> found(5);
            index.Search(samples.x.Row(row), row, found.data(), found.size());
            const auto expected = BruteNearest(samples.x, rows, row, found.size());
            for (std::size_t i = 0; i < found.size(); ++i)
            {
                ASSERT_EQ(found[i].row, expected[i].row) << levels << " levels, row " << row;
                ASSERT_DOUBLE_EQ(found[i].squaredDistance, expected[i].squaredDistance);
            }
            const Neighbour guess = index.SearchApproximately(samples.x.Row(row), row);
            ASSERT_NE(guess.row, row);
            ASSERT_DOUBLE_EQ(guess.squaredDistance,
                             BruteNearest(samples.x, {guess.row}, row, 1)[0].squaredDistance);
        }
    }
}

TEST(Neighbours, PlacesBeyondTheRowsStayEmpty)
{
    const Matrix x = MatrixOf(2, {0, 0, 3, 4, -0.0F, 0});
    std::vector<Neighbour> found(3);
    NeighbourIndex(x, {}).Search(x.Row(2), 2, found.data(), found.size());
    EXPECT_EQ(found[0].row, NO_ROW);

    NeighbourIndex(x, {0, 1, 2}).Search(x.Row(2), 2, found.data(), found.size());
    EXPECT_EQ(found[0].row, 0U);
    EXPECT_EQ(found[0].squaredDistance, 0);
    EXPECT_EQ(found[1].row, 1U);
    EXPECT_EQ(found[1].squaredDistance, 25);
    EXPECT_EQ(found[2].row, NO_ROW);
}

} // namespace ns3::wsn::test
