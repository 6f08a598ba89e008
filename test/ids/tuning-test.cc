// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/evaluate/evaluation.h"
#include "support/checkpoints.h"
#include "test/harness/harness.h"
#include "test/ids/toy-tables.h"

#include <nlohmann/json.hpp>

namespace ns3::wsn::test
{
namespace
{

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

EvaluationOptions
Searching(const std::string& axis, const std::string& model = "decision-tree")
{
    EvaluationOptions options{{{model, {}}}};
    options.pipeline.resampling = Resampling::None;
    options.folds.count = 3;
    options.tuning = {false, ParseGrid({axis}), 2};
    return options;
}

std::vector<std::optional<double>>
MeanMccs(const Evaluation& evaluation, std::size_t fold)
{
    std::vector<std::optional<double>> means;
    for (const Candidate& candidate : evaluation.results.at(0).fits.at(fold).candidates)
    {
        means.push_back(candidate.meanMcc);
    }
    return means;
}

TEST(Grid, ThePapersHaveItsSizesLessWhatIsFixed)
{
    const auto size = [](const ModelChoice& model, const Grid& own = {}) {
        const std::vector<Params> combinations = Combinations(GridOf(model, {true, own}));
        for (const Params& params : combinations)
        {
            CreateClassifier(model.name, params);
        }
        return combinations.size();
    };
    EXPECT_EQ(size({"dcnn-sa", {}}), 81);
    EXPECT_EQ(size({"gru", {}}), 27);
    EXPECT_EQ(size({"svm", {}}), 12);
    EXPECT_EQ(size({"random-forest", {}}), 36);
    EXPECT_EQ(size({"xgboost", {}}), 108);
    EXPECT_EQ(size({"knn", {}}), 0);
    EXPECT_EQ(size({"xgboost", {{"max_depth", "2"}}}), 27);
    EXPECT_EQ(size({"xgboost", {}}, ParseGrid({"trees = 5, 10"})), 2);
    EXPECT_EQ(size({"svm", {}}, ParseGrid({"trees=5,10"})), 12);
}

TEST(Grid, StepsStartFromTheDefaultsOfTheGivenForm)
{
    EXPECT_THAT(Steps({"dcnn", {{"form", "paper"}}}, ParseGrid({"learning_rate=0.1,0.0005"})),
                ElementsAre(Params{{"learning_rate", "0.0005"}}, Params{{"learning_rate", "0.1"}}));
}

TEST(Tuning, FitsTheFirstOfTheBestCandidates)
{
    // Three classes need two splits.
    Notes notes;
    const Evaluation evaluation = CrossValidate(ToyRuns(6, 3), Searching("max_depth=1,3,2"), notes);
    EXPECT_EQ(evaluation.results.at(0).pooled.scores.mcc, 1);
    for (const FitRecord& fit : evaluation.results.at(0).fits)
    {
        EXPECT_THAT(fit.candidates.at(0).meanMcc, testing::Optional(testing::Lt(0.9)));
        EXPECT_TRUE(fit.candidates.at(1).chosen);
        EXPECT_FALSE(fit.candidates.at(2).chosen);
    }
    EXPECT_LT(CrossValidate(ToyRuns(6, 3), Searching("max_depth=1"), notes)
                  .results[0]
                  .pooled.scores.mcc.value_or(NAN),
              0.9);
}

TEST(Tuning, AStepKeepsTheBestOfTheKeysBeforeItAndUsesOneInnerFold)
{
    // The classes overlap, so the default, a tree without a limit, does worse than a shallow one.
    const Table table = ToyRuns(6, 0.7);
    EvaluationOptions options = Searching("max_depth=1,2");
    options.tuning.own["min_samples_leaf"] = {"1", "500"};
    options.tuning.stepwise = true;
    Notes notes;
    const Holdout holdout(table, options.folds, options.pipeline, notes);
    EXPECT_EQ(EstimateTuning(holdout, options).fits, 3 * 4);
    const Evaluation tuned = Evaluate(holdout, options, notes);
    const std::vector<Candidate>& steps = tuned.results.at(0).fits.at(1).candidates;
    std::vector<std::string> tried;
    tried.reserve(steps.size());
    for (const Candidate& step : steps)
    {
        tried.push_back(step.params.at("max_depth") + " " + step.params.at("min_samples_leaf"));
    }
    EXPECT_THAT(tried, ElementsAre("none 1", "1 1", "2 1", "2 500"));
    EXPECT_TRUE(steps.at(2).chosen);

    holdout.Visit(1, [&](const Table& training, const Table&) {
        const EvaluationOptions plain{{{"decision-tree", {{"max_depth", "2"}}}},
                                      options.pipeline,
                                      {SplitBy::Groups, 2}};
        EXPECT_EQ(steps.at(2).meanMcc,
                  CrossValidate(training, plain, notes).results.at(0).folds.at(0).scores.mcc);
    });
}

TEST(Tuning, IsCrossValidationOfAFoldsTrainingRowsAlone)
{
    const Table table = ToyRuns(6, 0.5);
    EvaluationOptions options = Searching("max_depth=4");
    options.pipeline.selection = {Selection::Shap, 0.5};
    options.pipeline.resampling = Resampling::Smote;
    Notes notes;
    const Holdout holdout(table, options.folds, options.pipeline, notes);
    const Evaluation tuned = Evaluate(holdout, options, notes);

    holdout.Visit(1, [&](const Table& training, const Table&) {
        const EvaluationOptions plain{{{"decision-tree", {{"max_depth", "4"}}}},
                                      options.pipeline,
                                      {SplitBy::Groups, 2}};
        const auto folds = CrossValidate(training, plain, notes).results.at(0).folds;
        EXPECT_THAT(
            MeanMccs(tuned, 1),
            ElementsAre(
                (folds.at(0).scores.mcc.value_or(NAN) + folds.at(1).scores.mcc.value_or(NAN)) / 2));
    });
}

TEST(Tuning, PassesOverInnerFoldsWithOneClass)
{
    // One run of the three has no attack, and each is an inner fold.
    Table training = ToyRuns(3, 3);
    for (std::size_t row = 0; row < 200; ++row)
    {
        training.Get(LABEL_COLUMN).values[row] = 0;
        training.Get("x").values[row] = training.Get("y").values[row] = 0.2 + row / 400.0;
    }
    EvaluationOptions options = Searching("max_depth=3");
    options.tuning.innerFolds = 3;
    Notes notes;
    EXPECT_THAT(
        MeanMccs(Evaluate({training, ToyRuns(1, 3, 2), Task::Multiclass, notes}, options, notes),
                 0),
        ElementsAre(1));
}

TEST(Tuning, TakesFewerInnerFoldsRatherThanSplitARun)
{
    EvaluationOptions options = Searching("max_depth=1,2");
    options.tuning.innerFolds = 5;
    Notes notes;
    CrossValidate(ToyRuns(3, 1), options, notes);
    EXPECT_THAT(notes, Contains(HasSubstr("Fold 1: Tuning holds out runs in 2 inner folds")));
    Evaluate({ToyRuns(4, 1), ToyRuns(1, 1, 2), Task::Multiclass, notes}, options, notes);
    EXPECT_THAT(notes, Contains(HasSubstr("Tuning holds out runs in 4 inner folds")));
}

TEST(Tuning, ResumesWithTheSameResultAndCountsWhatIsLeft)
{
    const Table table = ToyRuns(6, 0.5);
    EvaluationOptions options = Searching("max_depth=1,3,9");
    Notes notes;
    const Holdout holdout(table, options.folds, options.pipeline, notes);
    const Evaluation whole = Evaluate(holdout, options, notes);

    // What a search leaves if it is interrupted after eight fits, of an hour each.
    const Scratch scratch;
    Checkpoints all(scratch / "all.sqlite", {});
    options.checkpoints = &all;
    Evaluate(holdout, options, notes);
    Checkpoints some(scratch / "some.sqlite", {});
    const Checkpoints::Values attempts = all.Load();
    std::for_each_n(attempts.begin(), 8, [&](const auto& attempt) {
        nlohmann::json fields = nlohmann::json::from_cbor(attempt.second);
        fields.at(1) = 3600;
        const std::vector<uint8_t> bytes = nlohmann::json::to_cbor(fields);
        some.Keep({{attempt.first, {bytes.begin(), bytes.end()}}});
    });
    options.checkpoints = &some;
    // Ten fits are left, and the three of the outer folds.
    EXPECT_EQ(EstimateTuning(holdout, options).Describe(),
              "18 fits, 8 of them done; about 13 hours to go");

    const Checkpoints::Values before = some.Load();
    const Evaluation resumed = Evaluate(holdout, options, notes);
    const Checkpoints::Values after = Checkpoints(some.Place(), {}).Load();
    EXPECT_EQ(after.size(), 18);
    EXPECT_THAT(after, testing::IsSupersetOf(before)); // a second fit would have another time
    for (std::size_t fold = 0; fold < 3; ++fold)
    {
        EXPECT_EQ(MeanMccs(resumed, fold), MeanMccs(whole, fold));
    }
}

TEST(Tuning, PassesOverACandidateThatDivergesUnlessAllDo)
{
    EvaluationOptions options = Searching("learning_rate=10,0.001", "dcnn-sa");
    options.models[0].params = {{"epochs", "1"}, {"batch_size", "32"}};
    Notes notes;
    EXPECT_THAT(MeanMccs(CrossValidate(ToyRuns(3, 1), options, notes), 0),
                ElementsAre(std::nullopt, testing::Ne(std::nullopt)));
    EXPECT_THAT(notes, Contains(AllOf(HasSubstr("1 failed"), HasSubstr("diverged"))));

    options.tuning.own["learning_rate"].pop_back();
    EXPECT_THAT(BadInputMessage([&] { CrossValidate(ToyRuns(3, 1), options, notes); }),
                HasSubstr("no combination in the grid of dcnn-sa works"));
}

} // namespace
} // namespace ns3::wsn::test
