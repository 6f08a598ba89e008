// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/program-fixture.h"
#include "test/ids/toy-tables.h"

#include "ns3/wsn-table-io.h"

namespace ns3::wsn::test
{
namespace
{

using ::testing::HasSubstr;
using ::testing::Not;

class EvaluateVerb : public ProgramFixture
{
  protected:
    void SetUp() override
    {
        Table table = ToyRuns(6, 0.8);
        table.columns.push_back(NumberColumn("constant", std::vector<double>(table.Rows())));
        WriteTable(table, m_scratch / "toy.h5");
    }

    const std::string m_tree{"evaluate toy.h5 --model decision-tree --folds 3"};
};

TEST_F(EvaluateVerb, AWiderSearchReusesANarrowerOneOfTheSameRows)
{
    const std::string command = m_tree + " --inner-folds 2 --out o --grid max_depth=1,2";
    EXPECT_THAT(Shell(command).err, HasSubstr("12 fits, 1 of them done; about"));
    ExpectRefusal(command + ",3", "--force");
    EXPECT_THAT(Shell(command + ",3 --force --scale min-max").err, HasSubstr("18 fits, 1 of"));
    const ProgramResult wider = Shell(command + ",3 --force --json");
    EXPECT_THAT(wider.err, HasSubstr("18 fits, 12 of"));

    const Json results = Json::parse(wider.out).at("results");
    EXPECT_EQ(Ask("o", "SELECT count(*) || ' ' || sum(chosen) FROM tuning"), "9 3");
    EXPECT_EQ(Ask("o", "SELECT params FROM tuning WHERE fold = 3 AND chosen"),
              "max_depth=" +
                  results[0].at("tuned").at(2)["params"]["max_depth"].get<std::string>());
    const std::string again = Ask("o", "SELECT substr(value, 9) FROM info WHERE key = 'command'");
    EXPECT_EQ(WithoutTimes(Succeed(again).at("results")), WithoutTimes(results));
}

TEST_F(EvaluateVerb, AnotherSearchLeavesAnUnfinishedOneItsFits)
{
    // Every candidate diverges, so the search ends in an error, with its fits kept.
    const std::string failing = "evaluate toy.h5 --model dcnn-sa --folds 3 --inner-folds 2 --param "
                                "epochs=1 --param batch_size=32 --grid learning_rate=10";
    ASSERT_EQ(Shell(failing).status, 2);
    Succeed(m_tree + " --inner-folds 2 --grid max_depth=1");
    EXPECT_THAT(Shell(failing).err, HasSubstr("6 fits, 2 of them done"));
}

TEST_F(EvaluateVerb, RefusesABadSearchBeforeItStarts)
{
    ExpectRefusal(m_tree + " --tune", "nothing to search for decision-tree");
    ExpectRefusal(m_tree + " --grid depth=1,2", "max_depth");
    ExpectRefusal(m_tree + " --grid max_depth", "KEY=A,B,C");
    ExpectRefusal(m_tree + " --grid max_depth=1,0", "cannot be '0'");
    ExpectRefusal(m_tree + " --grid max_depth=1,1", "repeats");
    ExpectRefusal(m_tree + " --grid max_depth=1 --grid max_depth=2", "repeats");
    ExpectRefusal(m_tree + " --grid max_depth=1 --param max_depth=2", "fixed by --param");
    ExpectRefusal(m_tree + " --grid max_depth=$(seq -s, 101) --grid max_features=$(seq -s, 100)",
                  "10100 combinations");
    ExpectRefusal(m_tree + " --stepwise", "--stepwise is a setting of --tune");
    ExpectRefusal(m_tree + " --inner-folds 3", "setting of --tune");

    WriteTable(ToyRuns(1, 1, 2), m_scratch / "other.h5");
    Succeed("resample other.h5 balanced.h5");
    ExpectRefusal("evaluate balanced.h5 --test toy.h5 --grid trees=1,2", "has been resampled");
}

TEST_F(EvaluateVerb, SaysWhenThereAreTooFewFoldsForATest)
{
    const std::string command =
        "evaluate toy.h5 --model knn,decision-tree --param max_depth=1 --folds ";
    EXPECT_THAT(Shell(command + "5").out, HasSubstr("0.0625  too few folds"));
    EXPECT_THAT(Shell(command + "6").out, Not(HasSubstr("too few folds")));

    const Json json = Succeed(command + "6 --out o");
    const auto mean = [&](int model) -> double {
        return json["results"][model]["spread"]["macro_f1"]["mean"];
    };
    EXPECT_NEAR(json.at("paired_tests").at(0)["mean_difference"], mean(0) - mean(1), 1e-12);
    EXPECT_EQ(Ask("o", "SELECT model || other || p FROM paired_tests WHERE low > 0"),
              "knndecision-tree0.03125");
}

TEST_F(EvaluateVerb, StoresWhatEachFoldSelectedAndHowItTrained)
{
    const Json json =
        Succeed("evaluate toy.h5 --model dcnn --param epochs=3 --select shap --folds 2 --out o");
    EXPECT_EQ(Ask("o", "SELECT count(*) FROM selection WHERE kept = (input != 'constant')"), "6");
    EXPECT_EQ(Ask("o", "SELECT group_concat(folds_kept) FROM input_importance"), "2,2,0");
    EXPECT_NEAR(std::stod(Ask("o", "SELECT sum(share) FROM input_importance")), 1, 1e-9);

    EXPECT_EQ(Ask("o", "SELECT count(*) FROM training WHERE training_loss > 0"), "6");
    EXPECT_EQ(Ask("o",
                  "SELECT count(*) FROM training t WHERE kept = (validation_loss = (SELECT "
                  "min(validation_loss) FROM training WHERE fold = t.fold))"),
              "6");

    // Between two stored points, neither rate moves by more than a step and one row.
    EXPECT_NEAR(std::stod(Ask("o",
                              "SELECT sum(area) FROM (SELECT (false_positive_rate - lag("
                              "false_positive_rate, 1, 0) OVER w) * (recall + lag(recall, 1, 0) "
                              "OVER w) / 2 AS area FROM curves WHERE class = 'dos' WINDOW w AS "
                              "(ORDER BY threshold DESC))")),
                json["results"][0]["classes"]["dos"]["auc"],
                0.01);
}

TEST_F(EvaluateVerb, AFinishedStepwiseSearchHasNothingLeft)
{
    const std::string command =
        m_tree + " --stepwise --out o --force --grid max_depth=1,2 --grid min_samples_leaf=5,9";
    Succeed(command);
    EXPECT_THAT(Shell(command).err,
                ::testing::ContainsRegex("(10 fits, 10|15 fits, 15) of them done"));
}

} // namespace
} // namespace ns3::wsn::test
