// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/harness.h"

#include "ns3/wsn-row-sketch.h"

#include <cmath>
#include <numeric>

namespace ns3::wsn::test
{
namespace
{

Table
Counting(double first, std::size_t rows)
{
    Column x{"x"};
    x.values.resize(rows);
    std::iota(x.values.begin(), x.values.end(), first);
    return {{x}};
}

} // namespace

TEST(RowSketch, KnowsASmallPartOfALargeTrainingFile)
{
    const Table training = Counting(0, 200000);
    EXPECT_TRUE(RowSketch(training).WhyNotScore(Counting(0, 1000), "model"));
    EXPECT_FALSE(RowSketch(training).WhyNotScore(Counting(200000, 1000), "model"));
    EXPECT_THAT(BadInputMessage([&] { RequireOtherData(training, Counting(0, 50)); }),
                testing::HasSubstr("has the same rows"));
}

TEST(RowSketch, KnowsRowsThatWereSavedWithFewerDigits)
{
    const auto sines = [](double first, bool rounded) {
        Table table;
        for (const char* name : {"a", "b", "c", "d", "e"})
        {
            Column& column = table.columns.emplace_back(Column{name});
            for (int row = 0; row < 200; ++row)
            {
                const double value = std::sin(first++);
                column.values.push_back(rounded ? static_cast<float>(value) : value);
            }
        }
        return table;
    };
    EXPECT_TRUE(RowSketch(sines(0, false)).WhyNotScore(sines(0, true), "model"));
    EXPECT_FALSE(RowSketch(sines(0, false)).WhyNotScore(sines(0.5, true), "model"));
}

TEST(RowSketch, EstimatesTheShareOfTrainingRows)
{
    // About 4,096 rows are sampled; four standard errors.
    EXPECT_NEAR(RowSketch(Counting(0, 50000)).ShareKnown(Counting(25000, 50000)), 0.5, 0.032);
}

} // namespace ns3::wsn::test
