// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/numeric/neighbour-scan.h"
#include "ids/numeric/rows.h"
#include "test/harness/harness.h"
#include "test/ids/kernel-fixtures.h"

namespace ns3::wsn::test
{

namespace
{

void
ExpectBruteForce(const Samples& samples,
                 const std::vector<uint32_t>& rows,
                 const NeighbourQueries& queries)
{
    for (std::size_t query = 0; query < queries.rows.size(); ++query)
    {
        const auto expected = BruteNearest(samples.x, rows, queries.rows[query], queries.k);
        for (std::size_t i = 0; i < queries.k; ++i)
        {
            const Neighbour& found = queries.nearest[query * queries.k + i];
            ASSERT_EQ(found.row, expected[i].row) << "query " << query;
            ASSERT_DOUBLE_EQ(found.squaredDistance, expected[i].squaredDistance);
        }
    }
}

/// Both ways of searching, with queries that are too few for the index to leave its tree.
void
ExpectTreeAndScanAreExact(const Samples& samples)
{
    const std::vector<uint32_t> rows = samples.RowsByClass()[0];
    const NeighbourIndex index(samples.x, rows);
    for (const uint32_t row : AllRows(samples))
    {
        NeighbourQueries one(samples.x, {row}, 5, true);
        index.Search(one);
        ExpectBruteForce(samples, rows, one);
    }
    NeighbourQueries all(samples.x, AllRows(samples), 5, true);
    ScanNeighbours(samples.x, rows, all, {all.rows.begin(), all.rows.end()});
    ExpectBruteForce(samples, rows, all);

    const NeighbourQueries close = index.FindCloseRows();
    for (std::size_t i = 0; i < close.rows.size(); ++i)
    {
        const Neighbour& guess = close.nearest[i];
        ASSERT_NE(guess.row, close.rows[i]);
        ASSERT_DOUBLE_EQ(guess.squaredDistance,
                         BruteNearest(samples.x, {guess.row}, close.rows[i], 1)[0].squaredDistance);
    }
}

} // namespace

TEST(Neighbours, EqualBruteForceAmongTiesAndTwins)
{
    for (const uint32_t levels : {1, 2, 4, 7, 1000})
    {
        for (const std::size_t columns : {3, 37})
        {
            SCOPED_TRACE(testing::Message() << levels << " levels, " << columns << " columns");
            ExpectTreeAndScanAreExact(DiscreteSamples({250, 50}, columns, levels));
        }
    }
}

TEST(Neighbours, EqualBruteForceWhereSinglePrecisionFails)
{
    // Squares overflow, squares underflow, and lengths dwarf the distances.
    for (const auto& [scale, offset] : {std::pair{1e36F, 0.0F}, {1e-25F, 0.0F}, {0.1F, 1e5F}})
    {
        SCOPED_TRACE(scale);
        Samples samples = DiscreteSamples({250, 50}, 20, 7);
        for (float& value : samples.x.values)
        {
            value = value * scale + offset;
        }
        ExpectTreeAndScanAreExact(samples);
    }
}

TEST(Neighbours, PlacesBeyondTheRowsStayEmpty)
{
    const Matrix x = MatrixOf(2, {0, 0, 3, 4, -0.0F, 0});
    NeighbourQueries queries(x, {2}, 3, true);
    const std::vector<Neighbour>& found = queries.nearest;
    NeighbourIndex(x, {}).Search(queries);
    EXPECT_EQ(found[0].row, NO_ROW);

    NeighbourIndex(x, {0, 1, 2}).Search(queries);
    EXPECT_EQ(found[0].row, 0U);
    EXPECT_EQ(found[0].squaredDistance, 0);
    EXPECT_EQ(found[1].row, 1U);
    EXPECT_EQ(found[1].squaredDistance, 25);
    EXPECT_EQ(found[2].row, NO_ROW);
}

} // namespace ns3::wsn::test
