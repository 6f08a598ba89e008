// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/training-set.h"
#include "test/ids/classifier-fixtures.h"
#include "test/ids/toy-tables.h"

#include "ns3/wsn-pipeline.h"

#include <numeric>

namespace ns3::wsn::test
{
namespace
{

using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;

/// 0, 1, 2 and so on.
std::vector<double>
Ramp(std::size_t count)
{
    std::vector<double> values(count);
    std::iota(values.begin(), values.end(), 0);
    return values;
}

std::vector<float>
Cleaned(const std::vector<double>& training,
        CleaningOptions options,
        const std::vector<double>& later)
{
    return Encoder::Fit({{NumberColumn("x", training)}}, options)
        .Encode({{NumberColumn("x", later)}})
        .values;
}

TEST(Cleaning, ScalesByTheTrainingRangeOrRank)
{
    const std::vector<double> training{10, 11, 12, 13, 110};
    EXPECT_THAT(Cleaned(training, {Scaling::MinMax}, {10, 60, 210, NAN}),
                Pointwise(FloatNear(1e-6F), {0.0F, 0.5F, 2.0F, 0.02F}));
    EXPECT_THAT(Cleaned(training, {Scaling::Quantile}, {-5, 11, 61.5, 210, NAN}),
                Pointwise(FloatNear(1e-6F), {0.0F, 0.25F, 0.875F, 1.0F, 0.5F}));
    EXPECT_THAT(Cleaned({3, 3}, {Scaling::MinMax}, {3, 4}), ElementsAre(0, 1));
}

TEST(Cleaning, CapsOnlyOutliersAndScalesAfterwards)
{
    // The quartiles are 25 and 75, so the fences are -50 and 150. The caps are 1 and 99.
    std::vector<double> training = Ramp(101);
    training.front() = -1000;
    training.back() = 1000;
    EXPECT_THAT(Cleaned(training, {Scaling::MinMax, true}, {-51, -48, 50, 148, 151}),
                Pointwise(FloatNear(1e-6F), {0.0F, -0.5F, 0.5F, 1.5F, 1.0F}));

    // An outlier that is within the caps stays as it is.
    training[99] = 900;
    const NumberRule rule = NumberRule::Fit(training, {Scaling::Quantile, true});
    EXPECT_EQ(rule.Apply(500), 500);
    EXPECT_EQ(rule.Apply(950), 900);
}

TEST(Cleaning, SaysWhenCappingFlattensAFeature)
{
    Table table = ToyRuns(1, 1);
    table.columns.push_back(NumberColumn("still", std::vector<double>(200)));
    table.columns.push_back(NumberColumn("rare", std::vector<double>(200)));
    table.Get("rare").values[19] = 1;
    PipelineOptions options;
    options.cleaning.capOutliers = true;
    Notes notes;
    PrepareTraining(table, options, notes);
    EXPECT_THAT(notes, ElementsAre("Capping outliers leaves only one value in: rare."));
}

TEST(Cleaning, MissingIsAValueOfItsOwnInTextsAndFromFivePercentOfNumbers)
{
    Table table{{NumberColumn("seldom", Ramp(100)),
                 NumberColumn("often", Ramp(100)),
                 TextColumn("proto", std::vector<std::string>(100, "tcp"))}};
    std::fill_n(table.Get("seldom").values.begin(), 4, NAN);
    std::fill_n(table.Get("often").values.begin(), 5, NAN);
    table.Get("proto").values[0] = NAN;
    const Encoder encoder = Encoder::Fit(table, {Scaling::MinMax});
    EXPECT_THAT(
        encoder.InputNames(),
        ElementsAre("seldom", "often", "often is missing", "proto=tcp", "proto is missing"));
    EXPECT_THAT(encoder.FeatureOfInputs(), ElementsAre(0, 1, 1, 2, 2));
    EXPECT_THAT(encoder.Encode(table.Select({0, 99})).values,
                ElementsAre(0.5, 0.5, 1, 0, 1, 1, 1, 0, 1, 0));
    EXPECT_THAT(encoder.Keep({2, 4}).Encode(table.Select({0, 99})).values, ElementsAre(1, 1, 0, 0));
}

TEST(Cleaning, IsSavedWithTheModel)
{
    Table table = ToyRuns(1, 1);
    std::fill_n(table.Get("x").values.begin(), 20, NAN);
    table.Get("y").values[0] = 1e6;
    const Scratch scratch;
    for (const Scaling scaling : {Scaling::Standard, Scaling::MinMax, Scaling::Quantile})
    {
        PipelineOptions options{"decision-tree"};
        options.cleaning = {scaling, true};
        Notes notes;
        const Pipeline fitted = Pipeline::Fit(table, options, notes);
        fitted.Save(scratch / NameOf(scaling));
        const Pipeline loaded = Pipeline::Load(scratch / NameOf(scaling));
        EXPECT_EQ(loaded.GetEncoder().Encode(table).values,
                  Encoder::Fit(table, options.cleaning).Encode(table).values);
        EXPECT_EQ(loaded.Options().cleaning.scaling, scaling);
        EXPECT_TRUE(loaded.Options().cleaning.capOutliers);
    }
}

TEST(Cleaning, ADamagedRuleIsRefused)
{
    for (const Damage& damage :
         {Rewrite<double>("scales", [](auto& values) { values[0] = 0; }),
          Rewrite<double>("low_caps", [](auto& values) { values[0] = NAN; }),
          Rewrite<double>("medians", [](auto& values) { values.pop_back(); }),
          Rewrite<uint8_t>("has_number", [](auto& values) { values[0] = 0; }),
          Rewrite<uint8_t>("is_text", [](auto& values) { values[0] = 1; })})
    {
        const Scratch scratch;
        Hdf5Group file = Hdf5Group::CreateFile(scratch / "features.h5");
        Encoder::Fit(ToyRuns(1, 1)).Save(file);
        damage(file);
        EXPECT_THAT(BadInputMessage([&] { Encoder::Load(file); }), HasSubstr("is damaged"));
    }
}

} // namespace
} // namespace ns3::wsn::test
