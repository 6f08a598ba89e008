// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/evaluate/evaluation.h"
#include "ids/explain/shapley.h"
#include "ids/preprocess/encoder.h"
#include "test/ids/classifier-fixtures.h"
#include "test/ids/toy-tables.h"

namespace ns3::wsn::test
{
namespace
{

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Lt;
using testing::SizeIs;
using testing::StartsWith;

/// The text `kind` tells dos apart, in place of `y`; `noise` tells nothing.
Table
MixedRuns()
{
    Table table = ToyRuns(2, 2);
    table.columns.push_back(NumberColumn("noise", ToyRuns(2, 0, 9).Get("x").values));
    std::vector<std::string> kinds;
    for (const double node : table.Get("node").values)
    {
        kinds.emplace_back(node >= 18 ? "burst" : kinds.size() % 2 == 0 ? "even" : "odd");
    }
    table.Get("y").role = Role::Key;
    table.columns.push_back(TextColumn("kind", kinds));
    return table;
}

PipelineOptions
Selecting(RankingModel model = RankingModel::Xgboost)
{
    PipelineOptions options{"decision-tree"};
    options.selection = {Selection::Shap, 0.9, model};
    return options;
}

TEST(Selection, KeepsTheFewestThatReachTheShare)
{
    const std::vector<double> importances{1, 0, 4, 1, 2};
    EXPECT_THAT(MostImportant(importances, 0.01), ElementsAre(2));
    EXPECT_THAT(MostImportant(importances, 0.75), ElementsAre(2, 4));
    EXPECT_THAT(MostImportant(importances, 0.76), ElementsAre(2, 4, 0));
    EXPECT_THAT(MostImportant(importances, 1), ElementsAre(2, 4, 0, 3));
    EXPECT_THAT(MostImportant({0, 0}, 1), IsEmpty());
}

class SelectionBy : public ClassifierSuite
{
};

TEST_P(SelectionBy, KeepsWhatTellsClassesApartAndNeedsNoOtherColumn)
{
    Table table = MixedRuns();
    Notes notes;
    const Scratch scratch;
    Pipeline::Fit(table, Selecting(ParseRankingModel(GetParam())), notes).Save(scratch / "m.h5");
    EXPECT_THAT(notes, Contains(AllOf(HasSubstr("of 5 inputs, for 90%"), HasSubstr(GetParam()))));

    const Pipeline pipeline = Pipeline::Load(scratch / "m.h5");
    EXPECT_THAT(pipeline.Features(), ElementsAre("x", "kind"));
    EXPECT_THAT(pipeline.GetEncoder().InputNames(), AllOf(Contains("kind=burst"), SizeIs(Lt(4U))));
    EXPECT_EQ(pipeline.Options().selection.share, 0.9);
    EXPECT_EQ(NameOf(pipeline.Options().selection.model), GetParam());
    table.Get("noise").name = "renamed";
    const Matrix probabilities = pipeline.PredictProbabilities(table);
    EXPECT_EQ(pipeline.Classes()[BestClass(probabilities, 0)], "normal");
    EXPECT_EQ(pipeline.Classes()[BestClass(probabilities, 14)], "blackhole");
    EXPECT_EQ(pipeline.Classes()[BestClass(probabilities, 19)], "dos");
}

INSTANTIATE_TEST_SUITE_P(Boosters,
                         SelectionBy,
                         testing::Values("xgboost", "lightgbm"),
                         ClassifierSuite::CaseName);

TEST(Selection, SeesOnlyAFoldsTrainingRows)
{
    // Each run has a feature of its own that gives the label away, and is constant in the other.
    Table table = ToyRuns(2, 0);
    for (std::size_t row = 0; row < table.Rows(); ++row)
    {
        const double isAttack = table.Get("node").values[row] >= 14 ? 1 : 0;
        table.Get("x").values[row] = row < 200 ? isAttack : 0;
        table.Get("y").values[row] = row < 200 ? 0 : isAttack;
    }
    EvaluationOptions options{{{"decision-tree", {}}}, Selecting()};
    options.folds.count = 2;
    options.pipeline.resampling = Resampling::None;
    Notes notes;
    table.columns.push_back(NumberColumn("noise", ToyRuns(2, 0).Get("x").values));
    ASSERT_EQ(CrossValidate(table, options, notes).heldOut, "runs");
    EXPECT_THAT(notes, Contains(AllOf(StartsWith("Fold "), HasSubstr("In order: x"))));
    EXPECT_THAT(notes, Contains(AllOf(StartsWith("Fold "), HasSubstr("In order: y"))));
}

TEST(Selection, KeepsAllWhenThereIsNothingToRankBy)
{
    Notes notes;
    EXPECT_THAT(Pipeline::Fit(ToyRuns(1, 1).Select({0, 1, 14, 15}), Selecting(), notes).Features(),
                ElementsAre("x", "y"));
    EXPECT_THAT(notes, Contains(StartsWith("SHAP keeps all 2 inputs")));
}

TEST(Selection, RefusesAShareThatIsNoFraction)
{
    const auto parse = [](const std::string& text) {
        PipelineOptions options;
        for (const PipelineOption& option : ListPipelineOptions())
        {
            if (option.key == "select_share")
            {
                option.Parse(options, text);
            }
        }
        return options.selection.share;
    };
    EXPECT_EQ(parse("0.5"), 0.5);
    for (const char* text : {"95", "0", "0.9x", "nan", "", "0,95", "1e999"})
    {
        EXPECT_THAT(BadInputMessage([&] { parse(text); }), HasSubstr("from 0.01 to 1"));
    }
}

} // namespace
} // namespace ns3::wsn::test
