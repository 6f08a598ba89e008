// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/layers/basic-layers.h"
#include "ids/models/neural/validated-training.h"
#include "ids/numeric/rows.h"
#include "ids/training-set.h"
#include "test/harness/harness.h"
#include "test/ids/kernel-fixtures.h"

#include "ns3/wsn-records.h"
#include "ns3/wsn-resample.h"

#include <set>

namespace ns3::wsn::test
{
namespace
{

using testing::ElementsAre;
using testing::FloatNear;

using Row = std::vector<float>;

Row
RowOf(const Samples& samples, std::size_t row)
{
    return {samples.x.Row(row), samples.x.Row(row + 1)};
}

/// Overlapping classes with many twins, after the pipeline's SMOTETomek.
Samples
ResampledRows()
{
    const Samples grid = DiscreteSamples({800, 200}, 2, 25, 5);
    Table table;
    table.columns = {{"a", Column::Type::Real},
                     {"b", Column::Type::Real},
                     {LABEL_COLUMN, Column::Type::Category}};
    table.columns[2].role = Role::Truth;
    table.columns[2].categories = {"normal", "dos"};
    for (std::size_t row = 0; row < grid.x.rows; ++row)
    {
        table.columns[0].values.push_back(grid.x.Row(row)[0]);
        table.columns[1].values.push_back(grid.x.Row(row)[1]);
        table.columns[2].values.push_back(grid.y[row]);
    }
    Notes notes;
    return PrepareTraining(table, {}, notes).rows.samples;
}

/// Logistic regression on one feature, from this weight and bias.
Network
Line(float weight, float bias)
{
    return {Chain().Add<Dense>(1, 1), 1, 2, {weight, bias}};
}

} // namespace

TEST(Validation, TakesRealRowsWithTheirTwinsAndDropsTheirBlends)
{
    const Samples samples = ResampledRows();
    ASSERT_TRUE(samples.ancestry);
    const Samples& real = samples.ancestry->real;
    ASSERT_EQ(real.x.rows, 1000U);
    const ValidationRows split = HoldOutValidation(samples, 0.125, 1);
    EXPECT_THAT(split.validation.RowsByClass(),
                ElementsAre(testing::SizeIs(100), testing::SizeIs(25)));

    std::set<Row> held;
    for (const uint32_t row : AllRows(split.validation))
    {
        held.insert(RowOf(split.validation, row));
    }
    EXPECT_LT(held.size(), 125U);
    const auto isHeld = [&](uint32_t row) { return held.count(RowOf(real, row)) > 0; };
    const std::vector<uint32_t> realRows = AllRows(real);
    EXPECT_EQ(std::count_if(realRows.begin(), realRows.end(), isHeld), 125);

    std::vector<uint32_t> unrelated;
    for (const uint32_t row : AllRows(samples))
    {
        const RowOrigin origin = samples.ancestry->origins[row];
        if (!isHeld(origin.base) && !isHeld(origin.neighbour))
        {
            unrelated.push_back(row);
        }
    }
    EXPECT_EQ(split.training, unrelated);
    EXPECT_NE(HoldOutValidation(samples, 0.125, 2).training, unrelated);
}

TEST(Validation, IsLeftOutWhenItCouldNotJudge)
{
    for (const Samples& samples : {DiscreteSamples({200, 200}, 3, 50),
                                   DiscreteSamples({900, 5}, 3, 50),
                                   DiscreteSamples({900, 900}, 3, 1)})
    {
        const ValidationRows split = HoldOutValidation(samples, 0.1, 1);
        EXPECT_EQ(split.validation.x.rows, 0U);
        EXPECT_EQ(split.training, AllRows(samples));
    }
}

TEST(Threshold, MovesAMisplacedBoundaryAndLeavesARightOne)
{
    Samples rows{{}, std::vector<int32_t>(30, 0), 2};
    rows.y.resize(40, 1);
    const auto logits = [](float low, float high) {
        Row values(30, low);
        values.resize(40, high);
        return MatrixOf(1, values);
    };
    EXPECT_THAT(ChooseLogitShifts(logits(1.1F, 2.4F), rows), ElementsAre(-1.75F));
    EXPECT_THAT(ChooseLogitShifts(logits(-0.1F, 4), rows), ElementsAre(0));
}

TEST(Threshold, ShiftsOnlyTheClassesThatGainAndHaveEnoughRows)
{
    // Every row is taken for class 0, though its own logit is raised by 2.
    Samples rows{{}, std::vector<int32_t>(30, 0), 3};
    rows.y.resize(40, 1);
    rows.y.resize(49, 2);
    Matrix logits(49, 3);
    for (std::size_t row = 0; row < logits.rows; ++row)
    {
        logits.Row(row)[0] = 2.9F;
        logits.Row(row)[rows.y[row]] += 2;
    }
    EXPECT_THAT(ChooseLogitShifts(logits, rows), ElementsAre(0, 1.5F, 0));
}

TEST(Threshold, RareClassesThatLookOrdinaryDoNotTakeTheOrdinaryRows)
{
    // No feature tells classes 1 to 3 from class 0, and balanced training has put them ahead of it.
    Samples validation{Matrix(1000, 1), std::vector<int32_t>(1000), 4};
    Matrix logits(1000, 4);
    for (std::size_t row = 0; row < 1000; ++row)
    {
        validation.y[row] = row < 60 ? static_cast<int32_t>(1 + row % 3) : 0;
        std::fill_n(logits.Row(row) + 1, 3, 0.5F);
    }
    const float rare = std::log(20.0F / 940);
    const Matrix shifted =
        Shifted(logits, ChooseLogitShifts(logits, validation, {0, rare, rare, rare}));
    EXPECT_EQ(BestClass(shifted, 999), 0);
}

TEST(Threshold, OrdinaryRowsAreKeptWhereOtherRareClassesAreEasy)
{
    // Classes 1 to 3 look like class 0 and are ahead of it. Classes 4 to 7 stand out, but by less
    // than the correction to the real shares, so that start scores worse before the search.
    Samples validation{Matrix(1000, 1), std::vector<int32_t>(1000), 8};
    Matrix logits(1000, 8);
    for (std::size_t row = 0; row < 1000; ++row)
    {
        const int32_t label = row < 140 ? static_cast<int32_t>(1 + row / 20) : 0;
        validation.y[row] = label;
        std::fill_n(logits.Row(row) + 1, 3, 0.5F);
        logits.Row(row)[label] += label >= 4 ? 2 : 0;
    }
    std::vector<float> toRealShares(8, std::log(20.0F / 860));
    toRealShares[0] = 0;
    const Matrix shifted = Shifted(logits, ChooseLogitShifts(logits, validation, toRealShares));
    EXPECT_EQ(BestClass(shifted, 999), 0);
    EXPECT_EQ(BestClass(shifted, 139), 7);
}

TEST(Threshold, ARareClassIsNotBoughtWithManyFalseAlarms)
{
    // Classes 1 to 3 are easy. The 20 rows of class 4 look like 100 of the 920 ordinary rows, so
    // flagging them raises macro-F1 from 0.798 to 0.846, and lowers MCC from 0.86 to 0.65.
    Samples validation{Matrix(1000, 1), std::vector<int32_t>(1000), 5};
    Matrix logits(1000, 5);
    for (std::size_t row = 0; row < 1000; ++row)
    {
        validation.y[row] = row < 80 ? static_cast<int32_t>(1 + row / 20) : 0;
        logits.Row(row)[row < 60 ? validation.y[row] : 0] = 9;
        logits.Row(row)[4] = row >= 60 && row < 180 ? 8 : 0;
    }
    EXPECT_EQ(BestClass(Shifted(logits, ChooseLogitShifts(logits, validation)), 179), 0);
}

TEST(Plateau, LowersTheRateAndThenStops)
{
    const TrainingPlan plan{{}, 1, 50, 3, 2, 0, false, false};
    Plateau plateau{plan};
    std::vector<double> rates;
    for (const double loss : {5, 6, 4, 4, 7})
    {
        plateau.Record(loss);
        rates.push_back(plateau.rate);
    }
    EXPECT_THAT(rates, ElementsAre(1, 1, 1, 1, 0.1));
    EXPECT_FALSE(plateau.ShouldStop());
    EXPECT_FALSE(plateau.Record(NAN));
    EXPECT_TRUE(plateau.ShouldStop());
}

TEST(ValidatedTraining, RestoresTheBestEpochAndFoldsInTheThreshold)
{
    const Samples samples = DiscreteSamples({900, 100}, 1, 400, 200);
    const auto train = [&](uint32_t epochs, bool threshold) {
        // The decay takes nearly half of a good weight in each epoch, so the first is the best.
        Network network = Line(0.2F, -5.5F);
        Notes notes;
        TrainWithValidation(
            network,
            samples,
            {{"m", 1000, 0, 4e4, true, true}, 1e-5, epochs, 10, 10, 0.5, false, threshold},
            1,
            notes);
        return network.parameters;
    };
    const std::vector<float> first = train(1, false);
    EXPECT_NEAR(first[0], 0.12, 1e-4);
    EXPECT_EQ(train(4, false), first);
    EXPECT_THAT(train(4, true), ElementsAre(first[0], testing::Gt(first[1])));
}

TEST(Trainer, DecaysWeightsApartFromTheGradientOrWithinIt)
{
    // With no gradient from the rows, Adam scales that of the decay up to a whole step.
    const Samples samples{Matrix(2, 1), {0, 1}, 2};
    for (const auto& [decoupled, weight] : {std::pair{true, 2.997F}, {false, 2.9F}})
    {
        Network network = Line(3, 0);
        Trainer(network, samples, {0, 1}, {"m", 2, 0, 0.01, decoupled}, 1).RunEpoch(0.1);
        EXPECT_THAT(network.parameters, ElementsAre(FloatNear(weight, 1e-5F), 0));
    }
}

TEST(Trainer, BalancedClassesCountAlike)
{
    const Samples samples{Matrix(4, 1), {0, 1, 1, 1}, 2};
    Network network = Line(0, 1);
    Trainer trainer(network, samples, AllRows(samples), {"m", 4, 0, 0, false, true}, 1);
    EXPECT_NEAR(trainer.RunEpoch(0),
                (std::log1p(std::exp(1)) + std::log1p(std::exp(-1))) / 2,
                1e-6);
}

TEST(Trainer, ATeacherGivesHalfOfTheTargetAndKnowsOnlyTheGivenRows)
{
    // The feature says nothing, so the teacher answers with the shares of its rows. Of those a
    // quarter are of class 1, and so the mean target is a quarter too. Of all rows, most are.
    Samples samples{Matrix(1000, 1), std::vector<int32_t>(300, 0), 2};
    samples.y.resize(1000, 1);
    std::vector<uint32_t> rows(400);
    std::iota(rows.begin(), rows.end(), 0);
    Network network = Line(0, 1);
    TrainerOptions options{"m", 400, 0};
    options.taught = true;
    EXPECT_NEAR(Trainer(network, samples, rows, options, 1).RunEpoch(0),
                std::log1p(std::exp(1)) - 0.25,
                1e-4);

    // A row alone has the mean of that quarter and its own class.
    options.epochRows = 1;
    const double loss = Trainer(network, samples, rows, options, 1).RunEpoch(0);
    EXPECT_THAT(std::log1p(std::exp(1)) - loss,
                testing::AnyOf(testing::DoubleNear(0.125, 1e-4), testing::DoubleNear(0.625, 1e-4)));
}

TEST(Trainer, CappedEpochsTakeTurnsOverTheGivenRows)
{
    // A row's loss is its feature.
    const Samples samples{MatrixOf(1, {100, 200, 400, 800, 1600}), {0, 0, 0, 0, 0}, 2};
    Network network = Line(1, 0);
    Trainer trainer(network, samples, {0, 1, 2, 4}, {"m", 8, 0, 0, false, false, 2}, 1);
    for (int pass = 0; pass < 5; ++pass)
    {
        EXPECT_EQ(2 * (trainer.RunEpoch(0) + trainer.RunEpoch(0)), 2300);
    }
}

TEST(Trainer, AveragesTheStepsOfAnEpoch)
{
    // Each step halves the weight.
    const Samples samples{Matrix(3, 1), {0, 0, 0}, 2};
    Network network = Line(24, 0);
    Trainer trainer(network, samples, AllRows(samples), {"m", 1, 0, 1, true}, 1);
    trainer.RunEpoch(0.5);
    EXPECT_FLOAT_EQ(trainer.MeanParameters()[0], (12 + 6 + 3) / 3.0F);
}

} // namespace ns3::wsn::test
