// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/evaluate/evaluation.h"
#include "test/harness/harness.h"
#include "test/ids/toy-tables.h"

namespace ns3::wsn::test
{
namespace
{

using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const EvaluationOptions SMALL_FOREST{{{"random-forest", {{"trees", "10"}}}}};

Scores
Pooled(const Table& table, const EvaluationOptions& options = SMALL_FOREST)
{
    Notes notes;
    return CrossValidate(table, options, notes).results.at(0).pooled.scores;
}

TEST(Evaluation, ShuffledLabelsScoreAtChance)
{
    Table table = ToyRuns(10, 3);
    EXPECT_GT(Pooled(table).mcc, 0.99);

    // Unrelated answers give an MCC with a deviation of at most 1 / sqrt(rows).
    std::vector<double>& labels = table.Get(LABEL_COLUMN).values;
    std::shuffle(labels.begin(), labels.end(), std::mt19937(1));
    EXPECT_NEAR(Pooled(table).mcc.value_or(NAN), 0, 4 / std::sqrt(table.Rows()));
}

TEST(Evaluation, AModelCannotScoreByRememberingRuns)
{
    // Each run has one class and lies between runs of the other, so only its own rows tell.
    Table table = ToyRuns(20, 0);
    for (std::size_t row = 0; row < table.Rows(); ++row)
    {
        const double run = table.Get("run").values[row];
        table.Get("x").values[row] += 2 * run;
        table.Get(LABEL_COLUMN).values[row] = std::fmod(run, 2);
    }
    EvaluationOptions options{{{"decision-tree", {}}}};
    EXPECT_LT(Pooled(table, options).accuracy, 0.6);
    options.folds.split = SplitBy::Rows;
    EXPECT_GT(Pooled(table, options).accuracy, 0.99);
}

TEST(Evaluation, EveryRealRowIsTestedOnceAndNoOther)
{
    EvaluationOptions options = SMALL_FOREST;
    options.pipeline.resampling = Resampling::Smote;
    Notes notes;
    const Evaluation evaluation = CrossValidate(ToyRuns(5, 0.5), options, notes);

    EXPECT_THAT(evaluation.classCounts.Get("resampled_rows").values, Each(4 * 140));
    ASSERT_EQ(evaluation.results.at(0).folds.size(), 5U);
    for (const TimedScores& fold : evaluation.results.at(0).folds)
    {
        std::vector<std::size_t> supports;
        supports.reserve(fold.scores.classes.size());
        for (const ClassScores& one : fold.scores.classes)
        {
            supports.push_back(one.support);
        }
        EXPECT_THAT(supports, ElementsAre(140, 40, 20));
    }
    EXPECT_EQ(evaluation.results.at(0).pooled.scores.rows, 1000U);
}

TEST(Evaluation, AClassAbsentFromTrainingIsReportedAndMissed)
{
    Notes notes;
    const Table training = RowsOfClasses(ToyRuns(1, 3), {"normal", "blackhole"});
    const Scores scores =
        Evaluate({training, ToyRuns(1, 3, 2), Task::Multiclass, notes}, SMALL_FOREST, notes)
            .results.at(0)
            .pooled.scores;

    EXPECT_THAT(notes, ElementsAre(HasSubstr("'dos' has no training rows")));
    EXPECT_DOUBLE_EQ(scores.accuracy, 0.9);
    EXPECT_DOUBLE_EQ(scores.mae, 0.1 * 5); // dos has code 5, and is taken for normal
}

TEST(Evaluation, SaysWhenTestRowsWereTrainedOn)
{
    Notes notes;
    Evaluate({ToyRuns(1, 3), ToyRuns(2, 3), Task::Multiclass, notes}, SMALL_FOREST, notes);
    EXPECT_THAT(notes, Contains(HasSubstr("200 of the 400 test rows")));
}

TEST(Evaluation, RefusesAFoldWithOneClassToLearn)
{
    Table table = ToyRuns(1, 3);
    for (std::size_t row = 0; row < table.Rows(); ++row)
    {
        table.Get(LABEL_COLUMN).values[row] = table.Get("node").values[row] == 19 ? 1 : 0;
    }
    EXPECT_THAT(BadInputMessage([&] { Pooled(table); }), HasSubstr("only 'normal' rows"));
}

} // namespace
} // namespace ns3::wsn::test
