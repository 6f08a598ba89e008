// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/program-fixture.h"
#include "test/ids/toy-tables.h"

#include "ns3/wsn-table-io.h"

namespace ns3::wsn::test
{
namespace
{

using Ordered = nlohmann::ordered_json; // equal only if the keys are in the same order
using Words = std::vector<std::string>;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class LearningVerbs : public ProgramFixture
{
  protected:
    void SetUp() override
    {
        WriteTable(ToyRuns(5, 0.8), m_scratch / "toy.h5");
        WriteTable(ToyRuns(1, 0.8, 2), m_scratch / "other.h5");
    }
};

TEST_F(LearningVerbs, EvaluatePrintsAndStoresTheSameScores)
{
    const Json json =
        Succeed("evaluate toy.h5 --model decision-tree,random-forest --param trees=5 --out out");
    EXPECT_EQ(json.at("rows"), 1000);
    EXPECT_EQ(json.at("groups"), 5);
    EXPECT_EQ(json.at("features"), Json({"x", "y"}));
    const Json& forest = json.at("results").at(1);
    EXPECT_EQ(forest.at("model"), "random-forest");
    EXPECT_EQ(forest.at("folds").size(), 5U);
    EXPECT_EQ(forest.at("classes").at("dos").at("support"), 100);

    SQLite::Database database((m_scratch / "out/results.sqlite").string());
    const auto stored = [&](const std::string& column, const std::string& subset) {
        return database
            .execAndGet("SELECT " + column +
                        " FROM scores WHERE model = 'random-forest' AND subset = '" + subset + "'")
            .getDouble();
    };
    for (const char* key : {"fit_s",
                            "predict_us_per_row",
                            "model_bytes",
                            "accuracy",
                            "macro_precision",
                            "macro_recall",
                            "macro_f1",
                            "mcc",
                            "auc",
                            "auprc",
                            "mae",
                            "mse",
                            "rmse"})
    {
        EXPECT_EQ(forest.at(key), stored(key, "all")) << key;
        EXPECT_EQ(forest.at("folds").at(2).at(key), stored(key, "fold 3")) << key;
    }
    EXPECT_GT(forest.at("predict_us_per_row"), 0);
    EXPECT_TRUE(forest.at("honest_head_false_alarm_rate").is_null());
    for (const std::string key : {"mean", "std", "min", "max"})
    {
        EXPECT_EQ(forest.at("spread").at("mcc").at(key),
                  database
                      .execAndGet("SELECT " + key +
                                  " FROM spread WHERE model = 'random-forest' AND score = 'mcc'")
                      .getDouble());
    }
    ExpectRefusal("evaluate toy.h5 --out out", "--force");
}

TEST_F(LearningVerbs, EvaluateSaysWhatWasHeldOutAndGivesTheBaseline)
{
    EXPECT_THAT(m_scratch.Run({"evaluate", "other.h5", "--task", "binary"}).out,
                AllOf(HasSubstr("20 groups (nodes)"),
                      HasSubstr("random-forest: MCC 0."),
                      HasSubstr("always answering 'normal': 0.0000, 0.7000"),
                      HasSubstr("over the folds"),
                      HasSubstr("microseconds a row"),
                      HasSubstr("wsn-ids-out/evaluate-1/results.sqlite")));
}

TEST_F(LearningVerbs, ScoresDoNotDependOnThreads)
{
    const auto with = [&](const std::string& threads) {
        return WithoutTimes(
            Succeed<Ordered>("evaluate toy.h5 --param trees=10 --threads " + threads)
                .at("results")
                .at(0));
    };
    EXPECT_EQ(with("1"), with("2"));
}

TEST_F(LearningVerbs, TrainThenPredictEqualsEvaluateOnASecondFile)
{
    Succeed("train toy.h5 --seed 3 --out model.h5");
    Ordered scores = Succeed<Ordered>("predict model.h5 other.h5 --out p.csv").at("scores");
    Ordered expected =
        Succeed<Ordered>("evaluate toy.h5 --seed 3 --test other.h5").at("results").at(0);
    EXPECT_EQ(expected.at("model_bytes"), std::filesystem::file_size(m_scratch / "model.h5"));
    for (const char* key : {"intervals", "groups", "grouped_by"}) // predict gives no intervals
    {
        EXPECT_EQ(expected.erase(key), 1);
    }
    for (const char* key :
         {"model", "fit_s", "folds", "spread", "predict_us_per_row", "model_bytes"})
    {
        scores.erase(key);
        expected.erase(key);
    }
    EXPECT_EQ(scores, expected);
    EXPECT_THAT(ReadFile(m_scratch / "p.csv"),
                StartsWith("run,node,predicted,p_normal,p_blackhole,p_dos,label"));
}

TEST_F(LearningVerbs, PredictNeedsNoLabels)
{
    Succeed("train toy.h5 --out model.h5");
    m_scratch.Write("new.csv", "y,x\n0.2,0.2\n1.6,0.5\n");
    const Json json = Succeed("predict model.h5 new.csv --out p.h5");
    EXPECT_TRUE(json.at("scores").is_null());

    Notes notes;
    const Column predicted = ReadTable(m_scratch / "p.h5", {}, notes).Get("predicted");
    EXPECT_THAT(predicted.categories, ElementsAre("normal", "blackhole", "dos"));
    EXPECT_THAT(predicted.values, ElementsAre(0, 2));

    m_scratch.Write("short.csv", "x,z\n0.2,1\n");
    ExpectRefusal("predict model.h5 short.csv --out q.csv", "needs: y");
    ExpectRefusal("predict model.h5 new.csv --out q.xlsx", "q.xlsx");
}

TEST_F(LearningVerbs, AResampledFileTrainsButIsNeverTestedOn)
{
    for (const std::string name : {"even.csv", "even.h5", "even.sqlite"})
    {
        const auto json = Succeed<Ordered>("resample toy.h5 " + name + " --resample smote");
        EXPECT_EQ(json.at("rows"), 2100);
        EXPECT_EQ(json.at("labels"), Ordered({{"normal", 700}, {"blackhole", 700}, {"dos", 700}}));
        ExpectRefusal("evaluate " + name, "has been resampled");
        ExpectRefusal("evaluate toy.h5 --test " + name, "has been resampled");
    }
    EXPECT_THAT(Succeed("train even.csv --out model.h5").at("features").get<Words>(),
                ::testing::Not(::testing::Contains("synthetic")));
    EXPECT_TRUE(Succeed("predict model.h5 even.csv --out p.csv").at("scores").is_null());
}

TEST_F(LearningVerbs, BadInputIsNamedAndWritesNothing)
{
    m_scratch.Write("pointer.csv",
                    "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 26\n");
    m_scratch.Write("bare.csv", "x,y\n1,2\n3,4\n");
    for (const char* verb : {"evaluate ", "train --out model.h5 "})
    {
        const auto refuse = [&](const std::string& arguments, const std::string& cause) {
            ExpectRefusal(verb + arguments, cause);
        };
        refuse("absent.csv", "absent.csv");
        refuse("pointer.csv", "LFS");
        refuse("bare.csv", "--label");
        refuse("toy.h5 --classes Normal", "only one class");
        refuse("toy.h5 --classes normal,blackhol", "Did you mean 'blackhole'");
        refuse("toy.h5 --context", "is_head");
        // Options are checked before the file is opened.
        refuse("absent.csv --model random-forrest", "Did you mean 'random-forest'");
        refuse("absent.csv --param tree=5", "Did you mean 'trees'");
        refuse("absent.csv --param trees=0", "'trees'");
        refuse("absent.csv --param trees", "KEY=VALUE");
        refuse("absent.csv --task binry", "Did you mean 'binary'");
        refuse("absent.csv --resample adasyn", "smote-tomek");
    }
    ExpectRefusal("evaluate toy.h5 --folds 1", "--folds");
    ExpectRefusal("evaluate toy.h5 --test absent.csv", "absent.csv");
    ExpectRefusal("evaluate toy.h5 --test other.h5 --folds 3", "no folds");
    ExpectRefusal("predict toy.h5 other.h5 --out p.csv", "is not a model");
    ExpectRefusal("predict absent.h5 other.h5 --out p.csv", "absent.h5");
    ExpectRefusal("resample toy.h5 other.h5", "--force");
}

TEST_F(LearningVerbs, TheDefaultsScoreWsnDsByRun)
{
    SKIP_WITHOUT_REAL_DATA("WSN-DS.csv.gz");
    const Json json = Succeed("evaluate " + ShellWord(RealData("WSN-DS.csv.gz")));
    EXPECT_EQ(json.at("rows"), 374661);
    EXPECT_EQ(json.at("groups"), 136);
    EXPECT_EQ(json.at("features").size(), 15U);
    EXPECT_GE(json.at("results").at(0).at("macro_f1"), 0.95);
}

TEST_F(LearningVerbs, ContextRaisesTheScoreOnWsnDs)
{
    SKIP_WITHOUT_REAL_DATA("WSN-DS.csv.gz");
    const std::string data = ShellWord(RealData("WSN-DS.csv.gz"));
    ExpectRefusal("evaluate " + data + " --context --split rows", "would leak");
    const Json forest =
        Succeed("evaluate " + data + " --context --resample none").at("results").at(0);
    EXPECT_GE(forest.at("macro_f1"), 0.975);
    EXPECT_EQ(forest.at("honest_heads"), 9201);
}

} // namespace
} // namespace ns3::wsn::test
