// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/features.h"
#include "datasets/table/join.h"
#include "datasets/table/seeds.h"
#include "test/harness/harness.h"
#include "test/ids/toy-tables.h"

#include "ns3/wsn-pipeline.h"

namespace ns3::wsn::test
{
namespace
{

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

Pipeline
FitSmall(const Table& table, Task task = Task::Multiclass)
{
    Notes notes;
    return Pipeline::Fit(table,
                         {"random-forest", {{"trees", "5"}}, task, Resampling::Smote, true, 7},
                         notes);
}

TEST(Pipeline, LearnsTheClassesThatHaveRowsFromFeaturesAlone)
{
    const Pipeline pipeline = FitSmall(ToyRuns(1, 3));
    EXPECT_THAT(pipeline.Classes(), ElementsAre("normal", "blackhole", "dos"));
    EXPECT_THAT(pipeline.Features(), ElementsAre("x", "y"));

    const Matrix probabilities = pipeline.PredictProbabilities(
        {{NumberColumn("y", {0.5, 0.5, 3.5}), NumberColumn("x", {0.5, 3.5, 0.5})}});
    for (std::size_t row = 0; row < 3; ++row)
    {
        EXPECT_EQ(BestClass(probabilities, row), row);
    }
}

TEST(Pipeline, TheBinaryTaskNeedsANormalClassOrJustTwo)
{
    EXPECT_THAT(FitSmall(ToyRuns(1, 3), Task::Binary).Classes(), ElementsAre("normal", "attack"));

    const Table coded{{NumberColumn("x", {1, 2, 3}), TextColumn(LABEL_COLUMN, {"0", "1", "2"})}};
    EXPECT_THAT(FitSmall(coded.Select({0, 1}), Task::Binary).Classes(), ElementsAre("0", "1"));
    EXPECT_THAT(BadInputMessage([&] { FitSmall(coded, Task::Binary); }), HasSubstr("--classes"));
    EXPECT_THAT(BadInputMessage([&] { FitSmall(coded.Select({1})); }), HasSubstr("one class"));
}

TEST(Pipeline, SavingAndLoadingKeepsEverything)
{
    Table table = ToyRuns(1, 0.5);
    table.Get("x").values[3] = NAN;
    std::vector<std::string> kinds(table.Rows(), "a");
    std::fill_n(kinds.begin(), 50, "b");
    table.columns.push_back(TextColumn("kind", kinds));
    const Pipeline fitted = FitSmall(table);
    const Scratch scratch;
    fitted.Save(scratch / "model.h5");
    const Pipeline loaded = Pipeline::Load(scratch / "model.h5");

    EXPECT_EQ(loaded.PredictProbabilities(table).values, fitted.PredictProbabilities(table).values);
    EXPECT_EQ(loaded.Classes(), fitted.Classes());
    EXPECT_EQ(loaded.LabelOrder(), table.Get(LABEL_COLUMN).categories);
    EXPECT_EQ(loaded.Options().params, (Params{{"trees", "5"}}));
    EXPECT_EQ(loaded.Options().resampling, Resampling::Smote);
    EXPECT_EQ(loaded.Options().seed, 7U);
    EXPECT_TRUE(loaded.Options().context);

    table.metadata[VIEW_KEY] = "reported";
    EXPECT_THAT(BadInputMessage([&] { loaded.RequireCompatible(table.Select({})); }),
                AllOf(HasSubstr("'reported'"), HasSubstr("'true'")));
    EXPECT_THAT(BadInputMessage([&] { loaded.RequireCompatible({{NumberColumn("x", {})}}); }),
                HasSubstr("needs: y, kind"));
}

TEST(Pipeline, RefusesATruncatedNewerOrForeignFile)
{
    const Scratch scratch;
    const auto refusal = [&](const char* name) {
        return BadInputMessage([&] { Pipeline::Load(scratch / name); });
    };
    FitSmall(ToyRuns(1, 3)).Save(scratch / "model.h5");
    const std::string whole = ReadFile(scratch / "model.h5");
    scratch.Write("cut.h5", whole.substr(0, whole.size() - 1));
    EXPECT_THAT(refusal("cut.h5"), HasSubstr("cut.h5"));

    Hdf5Group::CreateFile(scratch / "other.h5").Close();
    EXPECT_THAT(refusal("other.h5"), HasSubstr("is not a model"));
    {
        Hdf5Group file = Hdf5Group::CreateFile(scratch / "newer.h5");
        file.SetAttribute<std::string>("model", "random-forest");
        file.SetAttribute<int64_t>("format_version", Pipeline::FORMAT_VERSION + 1);
        file.Close();
    }
    EXPECT_THAT(refusal("newer.h5"), HasSubstr("newer wsn-ids"));
}

TEST(Pipeline, EachModelGetsTheParametersThatItTakes)
{
    const std::vector<ModelChoice> models =
        ChooseModels({"decision-tree", "random-forest"}, ParseParams({"trees=3", "max_depth=2"}));
    EXPECT_EQ(models.at(0).params, (Params{{"max_depth", "2"}}));
    EXPECT_EQ(models.at(1).params, (Params{{"max_depth", "2"}, {"trees", "3"}}));
}

TEST(TrainingTables, KeepTheSharedFeaturesAndRefuseMixedViews)
{
    Table first{
        {NumberColumn("a", {1}), NumberColumn("b", {2}), TextColumn(LABEL_COLUMN, {"normal"})}};
    Table second{{TextColumn(LABEL_COLUMN, {"dos"}),
                  NumberColumn("c", {5}),
                  NumberColumn("b", {4}),
                  NumberColumn("a", {3})},
                 {{VIEW_KEY, TRUE_VIEW}}};
    Table live{{NumberColumn("b", {}), NumberColumn("c", {})}};
    Notes notes;
    const Table joined = JoinTables(KeepSharedFeatures({first, second}, {&live}, notes), notes);
    EXPECT_THAT(FeatureNames(joined), ElementsAre("b"));
    EXPECT_THAT(joined.Get("b").values, ElementsAre(2, 4));
    EXPECT_THAT(joined.Get(LABEL_COLUMN).values, ElementsAre(0, 1));
    EXPECT_EQ(ViewOf(joined), TRUE_VIEW);
    EXPECT_THAT(notes, Contains(HasSubstr("Left out: a, c.")));

    live.metadata[VIEW_KEY] = "reported";
    EXPECT_THAT(BadInputMessage([&] {
                    KeepSharedFeatures({first, second}, {&live}, notes);
                }),
                HasSubstr("on one view"));
}

TEST(TrainingTables, JoinWithAllTheirSeedsAndOneNameForAClass)
{
    const auto part = [](const char* label, const char* seed) {
        return Table{{NumberColumn("a", {1}), TextColumn(LABEL_COLUMN, {label})},
                     {{SEED_KEY, seed}}};
    };
    Notes notes;
    const Table joined =
        JoinTables(KeepSharedFeatures({part("Worm", "8"), part("WORM", "7")}, {}, notes), notes);
    EXPECT_THAT(joined.ColumnNames(), ElementsAre("a", LABEL_COLUMN));
    EXPECT_THAT(joined.Get(LABEL_COLUMN).categories, ElementsAre("Worm"));
    EXPECT_THAT(SeedsOf(joined), ElementsAre("7", "8"));
}

} // namespace
} // namespace ns3::wsn::test
