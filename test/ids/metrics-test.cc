// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/evaluate/paired-test.h"
#include "ids/evaluate/scorer.h"
#include "test/harness/harness.h"
#include "test/ids/toy-tables.h"

#include "ns3/wsn-statistics.h"

#include <cmath>
#include <set>

namespace ns3::wsn::test
{
namespace
{

using ::testing::DoubleEq;
using ::testing::ElementsAre;
using ::testing::Optional;

Column
Labels(std::vector<std::string> categories, std::vector<double> codes)
{
    Column labels{"label", Column::Type::Category, Role::Truth};
    labels.categories = std::move(categories);
    labels.values = std::move(codes);
    return labels;
}

Matrix
Rows(std::size_t columns, std::vector<float> values)
{
    Matrix matrix(values.size() / columns, columns);
    matrix.values = std::move(values);
    return matrix;
}

Scores
ScoresOf(const Scorer& scorer)
{
    EXPECT_TRUE(scorer.Score());
    return scorer.Score().value_or(Scores());
}

TEST(Metrics, ThreeClassesEqualValuesWorkedByHand)
{
    // Codes 0, 1 and 3: "b" has no rows, so it is in no average but still holds its code.
    Scorer scorer(Task::Multiclass);
    scorer.Add(Labels({"normal", "a", "b", "c"}, {0, 0, 0, 1, 1, 3}),
               {"normal", "a", "c"},
               Rows(3, {.8, .1, .1, .6, .3, .1, .2, .3, .5, .1, .8, .1, .6, .3, .1, .2, .1, .7}));
    const Scores scores = ScoresOf(scorer);

    EXPECT_FALSE(scores.twoClasses);
    EXPECT_THAT(scores.confusion,
                ElementsAre(ElementsAre(2, 0, 1), ElementsAre(1, 1, 0), ElementsAre(0, 0, 1)));
    EXPECT_DOUBLE_EQ(scores.accuracy, 4. / 6);
    EXPECT_THAT(scores.macroPrecision, Optional(DoubleEq((2. / 3 + 1 + .5) / 3)));
    EXPECT_THAT(scores.macroRecall, Optional(DoubleEq((2. / 3 + .5 + 1) / 3)));
    EXPECT_THAT(scores.macroF1, DoubleEq(2. / 3));
    EXPECT_THAT(scores.mcc, Optional(DoubleEq((4. * 6 - 13) / (36 - 14))));
    EXPECT_DOUBLE_EQ(scores.mae, (3. + 1) / 6);
    EXPECT_DOUBLE_EQ(scores.mse, (9. + 1) / 6);
    EXPECT_DOUBLE_EQ(scores.rmse, std::sqrt(10. / 6));
    EXPECT_THAT(scores.classes.at(2).specificity, Optional(DoubleEq(4. / 5)));
    // Pairs ranked rightly, a tie counting half: 7 of 9, 7 of 8, 5 of 5.
    EXPECT_THAT(scores.auc, Optional(DoubleEq((7. / 9 + 7. / 8 + 1) / 3)));
    EXPECT_THAT(scores.hardAuc, Optional(DoubleEq((2. / 3 + .75 + .9) / 3)));
    EXPECT_THAT(scores.auprc, Optional(DoubleEq(((1 + 2. / 3 + .6) / 3 + .75 + 1) / 3)));
    EXPECT_EQ(scores.baselineClass, "normal");
    EXPECT_DOUBLE_EQ(scores.baselineAccuracy, .5);
    EXPECT_THAT(scores.baselineMacroF1, Optional(DoubleEq(2. / 3 / 3)));
}

TEST(Metrics, TheBinaryTaskJoinsTheAttacksAndGivesTheirAreas)
{
    Scorer scorer(Task::Binary);
    scorer.Add(Labels({"dos", "Normal", "flooding"}, {1, 1, 1, 0, 2}),
               {"normal", "attack"},
               Rows(2, {.9, .1, .8, .2, .4, .6, .6, .4, .1, .9}));
    const Scores scores = ScoresOf(scorer);

    EXPECT_TRUE(scores.twoClasses);
    EXPECT_THAT(scores.confusion, ElementsAre(ElementsAre(2, 1), ElementsAre(1, 1)));
    EXPECT_THAT(scores.mcc, Optional(DoubleEq(1. / 6)));
    EXPECT_THAT(scores.auc, Optional(DoubleEq(5. / 6)));
    EXPECT_THAT(scores.auprc, Optional(DoubleEq((1 + 2. / 3) / 2)));
}

TEST(Metrics, AClassThatTheModelNeverSawIsMissed)
{
    Scorer scorer(Task::Multiclass);
    scorer.Add(Labels({"normal", "dos"}, {0, 1}), {"normal", "dos"}, Rows(2, {1, 0, 0, 1}));
    scorer.Add(Labels({"sybil", "dos"}, {0, NAN}), {"normal", "dos"}, Rows(2, {1, 0, 1, 0}));
    const Scores scores = ScoresOf(scorer);

    EXPECT_THAT(scores.confusion,
                ElementsAre(ElementsAre(1, 0, 0), ElementsAre(0, 1, 0), ElementsAre(1, 0, 0)));
    EXPECT_EQ(scores.classes.at(2).name, "sybil");
    EXPECT_FALSE(scores.classes.at(2).learned);
    EXPECT_THAT(scores.classes.at(1).auc, Optional(1.0));
    EXPECT_THAT(scores.macroF1, DoubleEq((2. / 3 + 1 + 0) / 3));
}

TEST(Metrics, WhatIsUndefinedIsEmpty)
{
    Scorer scorer(Task::Multiclass);
    EXPECT_FALSE(scorer.Score());

    scorer.Add(Labels({"normal"}, {0, 0}), {"normal", "a", "b"}, Rows(3, {1, 0, 0, 0, 1, 0}));
    const Scores scores = ScoresOf(scorer);
    EXPECT_FALSE(scores.auc);
    EXPECT_FALSE(scores.auprc);
    for (const char* name :
         {"macro_precision", "macro_recall", "macro_f1", "mcc", "hard_auc", "baseline_macro_f1"})
    {
        EXPECT_FALSE(FindFigure(scores.Figures(), name)) << name;
    }
    EXPECT_FALSE(scores.classes.at(0).specificity);
    EXPECT_FALSE(scores.classes.at(1).recall);
    EXPECT_EQ(scores.Headline().name, "false_positive_rate");
    EXPECT_EQ(scores.Headline().value, 0.5);
}

TEST(Metrics, AStrayVerdictCostsOnlyItsOwnRow)
{
    Scorer scorer(Task::Multiclass);
    scorer.Add(Labels({"normal", "a"}, {0, 0, 0, 1}),
               {"normal", "a", "b"},
               Rows(3, {1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0}));
    const Scores scores = ScoresOf(scorer);
    EXPECT_THAT(scores.Headline().value, Optional(DoubleEq((0.8 + 1) / 2)));
    EXPECT_THAT(scores.macroRecall, Optional(DoubleEq((2. / 3 + 1) / 2)));
    EXPECT_EQ(scores.macroPrecision, 1);
    EXPECT_EQ(scores.falsePositiveRate, 1. / 3);
}

TEST(Metrics, AttacksAloneHaveNoFalsePositives)
{
    for (const std::vector<double>& truth : {std::vector<double>{0, 0, 0}, {0, 0, 1}})
    {
        Scorer scorer(Task::Multiclass);
        scorer.Add(Labels({"a", "b"}, truth),
                   {"normal", "a", "b"},
                   Rows(3, {0, 1, 0, 0, 0, 1, 0, 0, 1}));
        const Scores scores = ScoresOf(scorer);
        EXPECT_FALSE(scores.falsePositiveRate);
        EXPECT_EQ(scores.Headline().name, truth.back() == 0 ? "accuracy" : "macro_f1");
    }
}

TEST(Metrics, ThePositiveClassIsNotNormalOrElseIsTheRarer)
{
    EXPECT_EQ(PositiveClass({{"dos", 9}, {"Normal", 1}}), "dos");
    EXPECT_EQ(PositiveClass({{"-1", 1}, {"0", 0}, {"1", 9}}), "-1");
    EXPECT_EQ(PositiveClass({{"a", 5}, {"b", 5}}), "b");
    EXPECT_EQ(PositiveClass({{"a", 5}, {"b", 5}, {"c", 1}}), "");
}

TEST(Scorer, FalseAlarmsCountOnlyHeadsThatAreNormal)
{
    Table records{
        {NumberColumn("is_head", {1, 1, 1, 0, 1, 1}),
         TextColumn(LABEL_COLUMN, {"normal", "normal", "normal", "normal", "dos", "normal"})}};
    records.Get(LABEL_COLUMN).values.back() = NAN;
    Answers answers{{"normal", "attack"}, {6, 2}, 12e-6};
    answers.probabilities.values = {1, 0, 1, 0, 0, 1, 0, 1, 0, 1, 0, 1};
    Scorer scorer(Task::Binary);
    scorer.Add(records, answers);
    answers.seconds.reset();
    scorer.Add(records, answers);

    const Scores scores = ScoresOf(scorer);
    EXPECT_EQ(scores.honestHeads, 6U);
    EXPECT_EQ(scores.honestHeadFalseAlarmRate, 1.0 / 3);
    EXPECT_DOUBLE_EQ(scores.predictUsPerRow.value_or(0), 2);
}

TEST(Curve, HasAPointForEachProbabilityUnlessTheyCrowd)
{
    const auto curveOf = [](const std::vector<int32_t>& truth, const std::vector<float>& attack) {
        Predictions predictions{{"normal", "attack"},
                                {true, true},
                                truth,
                                truth,
                                {truth.size(), 2}};
        for (std::size_t row = 0; row < truth.size(); ++row)
        {
            predictions.probabilities.Row(row)[1] = attack[row];
        }
        std::vector<std::vector<double>> points;
        const Scores scores = Score(predictions);
        for (const CurvePoint& point : scores.classes[1].curve)
        {
            points.push_back(
                {point.threshold, point.falsePositiveRate, point.recall, point.precision});
        }
        return points;
    };
    using Points = std::vector<std::vector<double>>;
    EXPECT_EQ(curveOf({0, 1, 0, 1, 0}, {0.25, 0.5, 0.5, 0.75, 0.25}),
              (Points{{0.75, 0, 0.5, 1}, {0.5, 1.0 / 3, 1, 2.0 / 3}, {0.25, 1, 1, 0.4}}));

    std::vector<int32_t> truth;
    std::vector<float> attack;
    for (int row = 0; row < 8192; ++row)
    {
        truth.push_back(row / 4096);
        attack.push_back(static_cast<float>(row) / 8192);
    }
    const Points thinned = curveOf(truth, attack);
    EXPECT_NEAR(thinned.size(), 2 / CURVE_STEP, 2);
    EXPECT_EQ(thinned.back(), (std::vector<double>{0, 1, 1, 0.5}));
}

TEST(Spread, EveryScoreHasItsRange)
{
    const std::set<std::string> amounts{"mae", "mse", "rmse", "predict_us_per_row"};
    for (const NamedFigures& figures : {Scores().Figures(), ClassScores().Figures()})
    {
        for (const auto& [name, value] : figures)
        {
            EXPECT_EQ(RangeOf(name).least, name == "mcc" ? -1 : 0) << name;
            EXPECT_EQ(RangeOf(name).most, amounts.count(name) > 0 ? INFINITY : 1) << name;
        }
    }
}

TEST(PairedTests, HolmsAdjustmentEqualsValuesWorkedByHand)
{
    std::vector<PairedTest> tests;
    for (const double p : {0.04, 0.01, 0.5, 0.03, 0.01})
    {
        tests.push_back({"a", "b", "mcc", {}, {0, 0, p}, p});
    }
    AdjustForPairs(tests);
    const std::vector<double> expected{0.09, 0.05, 0.5, 0.09, 0.05};
    for (std::size_t i = 0; i < tests.size(); ++i)
    {
        EXPECT_DOUBLE_EQ(tests[i].holmP, expected[i]);
    }
}

TEST(Spread, PassesOverFoldsThatLackTheFigure)
{
    const std::vector<Spread> spreads = SpreadOver({{{"a", 3}, {"b", 1}},
                                                    {{"a", std::nullopt}, {"b", std::nullopt}},
                                                    {{"a", 1}, {"b", std::nullopt}},
                                                    {{"a", 5}, {"b", std::nullopt}}});
    ASSERT_EQ(spreads.size(), 1U);
    EXPECT_EQ(spreads[0].folds, 3U);
    const MeanEstimate estimate = EstimateMeanOfFolds({3, NAN, 1, 5}, {0});
    EXPECT_EQ(spreads[0].Figures(),
              (NamedFigures{{"mean", 3},
                            {"std", 2},
                            {"min", 1},
                            {"max", 5},
                            {"low", estimate.low},
                            {"high", estimate.high}}));
}

} // namespace
} // namespace ns3::wsn::test
