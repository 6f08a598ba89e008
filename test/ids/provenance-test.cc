// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/seeds.h"
#include "ids/provenance/provenance.h"
#include "ids/training-set.h"
#include "test/harness/harness.h"

#include "ns3/wsn-records.h"

#include <cmath>
#include <numeric>
#include <random>

namespace ns3::wsn::test
{
namespace
{

using testing::HasSubstr;
using testing::Optional;

Table
Counting(double first, std::size_t rows)
{
    Column x{"x"};
    x.values.resize(rows);
    std::iota(x.values.begin(), x.values.end(), first);
    return {{x}};
}

/// Normal noise, in which every `every`th row is an attack.
Table
NoiseTable(uint64_t seed, std::size_t features, std::size_t every = 2)
{
    constexpr std::size_t ROWS = 600;
    std::mt19937_64 random(seed);
    std::normal_distribution<double> normal;
    Table table{
        {{LABEL_COLUMN, Column::Type::Category, Role::Truth, "", "", {"normal", "attack"}}}};
    for (std::size_t row = 0; row < ROWS; ++row)
    {
        table.columns.front().values.push_back(row % every == 0 ? 1 : 0);
    }
    while (table.columns.size() <= features)
    {
        Column& column =
            table.columns.emplace_back(Column{"f" + std::to_string(table.columns.size())});
        std::generate_n(std::back_inserter(column.values), ROWS, [&] { return normal(random); });
    }
    return table;
}

Table
Changed(Table table, const std::function<double(double)>& change)
{
    for (Column& column : table.columns)
    {
        std::transform(column.values.begin(), column.values.end(), column.values.begin(), change);
    }
    return table;
}

Table
Rounded(const Table& table, double scale)
{
    return Changed(table, [&](double value) { return std::round(value * scale) / scale; });
}

std::optional<std::string>
WhyNotForModel(const Table& training, const Table& tested)
{
    return WhyNotScore(tested, Provenance::Of(training, Task::Multiclass), "the model");
}

std::optional<std::string>
WhyNotForFile(const Table& training, const Table& tested)
{
    return WhyNotScore(tested, Provenance::Against(training, Task::Multiclass, tested), "the file");
}

TEST(Provenance, KnowsASmallPartOfALargeTrainingFile)
{
    const Table training = Counting(0, 200000);
    EXPECT_TRUE(WhyNotForModel(training, Counting(0, 1000)));
    EXPECT_FALSE(WhyNotForModel(training, Counting(200000, 1000)));
    EXPECT_THAT(WhyNotForFile(training, Counting(0, 50)), Optional(HasSubstr("has the same rows")));
}

TEST(Provenance, KnowsRowsThatWereSavedWithFewerDigits)
{
    const Table rows = NoiseTable(1, 5);
    EXPECT_TRUE(WhyNotForModel(rows, Changed(rows, [](double value) {
                                   return static_cast<float>(value);
                               })));
    for (const double scale : {10, 1000})
    {
        EXPECT_TRUE(WhyNotForModel(Rounded(rows, scale), rows)) << scale;
        EXPECT_TRUE(WhyNotForFile(Rounded(rows, scale), rows)) << scale;
        EXPECT_TRUE(WhyNotForFile(rows, Rounded(rows, scale))) << scale;
        EXPECT_FALSE(WhyNotForFile(Rounded(rows, scale), NoiseTable(2, 5))) << scale;
    }
}

TEST(Provenance, EstimatesTheShareOfTrainingRows)
{
    // About 4,096 rows are sampled; four standard errors.
    EXPECT_NEAR(RowSketch(Counting(0, 50000)).ShareKnown(Counting(25000, 50000)), 0.5, 0.032);
}

TEST(Provenance, ASeedIsRngRunAndRngSeedTogether)
{
    const auto simulated = [](uint64_t rngRun, uint64_t rngSeed) {
        return Table{{}, {{SEED_KEY, NameOfSeed(rngRun, rngSeed)}}};
    };
    EXPECT_THAT(WhyNotForFile(simulated(7, 3), simulated(7, 3)), Optional(HasSubstr("seed 7/3")));
    EXPECT_FALSE(WhyNotForFile(simulated(7, 3), simulated(7, 1)));
    EXPECT_FALSE(WhyNotForFile(simulated(7, 3), simulated(3, 7)));
}

TEST(Provenance, DataThatWasBalancedElsewhereIsNotScored)
{
    for (const std::size_t features : {4, 8, 30})
    {
        const Table real = NoiseTable(features, features, 10);
        Notes notes;
        Table balanced = ResampleTable(real, {}, notes);
        balanced.columns.pop_back(); // the mark, which other tools do not leave
        EXPECT_THAT(WhyNotScore(balanced), Optional(HasSubstr("line between"))) << features;
        EXPECT_THAT(WhyNotScore(Rounded(balanced, 1e5)), Optional(HasSubstr("line between")))
            << features;
        EXPECT_FALSE(WhyNotScore(NoiseTable(features, features))) << features;
    }
}

TEST(Provenance, AClassThatWasCopiedBeforeTheSplitIsNotScored)
{
    const Table training = NoiseTable(1, 5);
    Table tested = NoiseTable(2, 5);
    for (std::size_t column = 1; column < tested.columns.size(); ++column)
    {
        for (std::size_t attack = 0; attack < tested.Rows(); attack += 2)
        {
            tested.columns[column].values[attack] = training.columns[column].values[attack];
        }
    }
    EXPECT_THAT(WhyNotForFile(training, tested), Optional(HasSubstr("has the same rows")));
    tested.metadata[REAL_ROWS_KEY] = "1";
    EXPECT_FALSE(WhyNotForFile(training, tested));
}

TEST(Provenance, ColumnsThatFollowFromEachOtherAreNoSignOfBalancing)
{
    Table table = NoiseTable(1, 3);
    for (std::size_t row = 0; row < table.Rows(); row += 2) // in one class
    {
        const double celsius = table.Get("f1").values[row];
        table.Get("f2").values[row] = 1.8 * celsius + 32;
        table.Get("f3").values[row] = celsius + 273.15;
    }
    EXPECT_FALSE(WhyNotScore(table));
}

} // namespace
} // namespace ns3::wsn::test
