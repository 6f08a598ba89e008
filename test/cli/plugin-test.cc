// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/program-fixture.h"

#include "ns3/wsn-records.h"
#include "ns3/wsn-table-io.h"

namespace ns3::wsn::test
{
namespace
{

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class Plugins : public ProgramFixture
{
  protected:
    void SetUp() override
    {
        m_scratch.Write("a.toml", R"(
rounds = 16
field.nodes = 30
attack = [{type = "swallow", nodes = [0, 1], head_probability = 0.5}]
ids = {model = "decision-tree", warmup_rounds = 8}
)");
    }

    Table Read(const std::string& file) const
    {
        Notes notes;
        return ReadTable(m_scratch / file, {"", true}, notes);
    }

    const std::string m_plugin = " --plugin " + ShellWord(BuildPath("test/libevery-kind.so"));
    const std::string m_run = "run a.toml --no-report" + m_plugin;
};

TEST_F(Plugins, ACounterReachesBothViewsAndTheDetector)
{
    const Json run = Succeed(m_run + " --out o --save-model model.h5");
    EXPECT_GT(run["labels"]["swallow"], 0);
    const Table records = Read("o/records.h5");
    const Table reported = Read("o/reported.h5");
    EXPECT_EQ(records.Get("turns").values, records.Get("is_head").values);
    EXPECT_THAT(records.Get("swallowed").values, Contains(testing::Gt(0)));
    EXPECT_EQ(reported.Get("swallowed").values, records.Get("swallowed").values);
    EXPECT_EQ(reported.Find("turns"), nullptr);
    // The model needs the counter, which a run without the plug-in lacks.
    EXPECT_THAT(Refusal("run clean --seed 9 --set ids.load=model.h5"), HasSubstr("swallowed"));
}

TEST_F(Plugins, AJudgeTakesItsSettingsFromTheScenario)
{
    const std::string run = m_run + " --model swallow-judge --set ids.params.allowed=";
    EXPECT_EQ(Succeed(run + "0")["ids"][0]["accuracy"], 1);
    EXPECT_EQ(Succeed(run + "100000")["ids"][0]["mcc"], 0);
    ExpectRefusal(run + "-1", "swallow-judge parameter 'allowed' cannot be '-1'");
    EXPECT_EQ(
        Succeed("list swallow-judge" + m_plugin)["judges"]["swallow-judge"]["settings"].size(),
        1);
}

TEST_F(Plugins, AnOutlierDetectorLearnsFromAWarmupWithoutAttacks)
{
    const Json scores = Succeed(m_run + " --model norm --set attack.start_round=9 --out o "
                                        "--save-model norm.h5")["ids"][0];
    EXPECT_GT(scores["auc"], 0.95);

    Succeed(m_run + " --seed 2 --out p");
    const Json saved = Succeed("predict norm.h5 p/reported.h5 --out verdicts.csv" + m_plugin);
    EXPECT_GT(saved["scores"]["auc"], 0.95);
    ExpectRefusal("predict norm.h5 p/reported.h5 --out other.csv", "give its --plugin");
}

TEST_F(Plugins, BesideAnOutlierDetectorEveryModelHasTheBinaryTask)
{
    Succeed(m_run + " --out o");
    const Json both =
        Succeed("evaluate o/records.h5 --folds 2 --no-report --model norm,knn" + m_plugin);
    EXPECT_EQ(both["options"]["task"], "binary");
    EXPECT_EQ(both["paired_tests"].empty(), false);
}

TEST_F(Plugins, ASweepsWorkersHaveThem)
{
    const Json sweep = Succeed("sweep a.toml --set sweep.seeds=2 --no-report --out o" + m_plugin);
    EXPECT_EQ(sweep["runs"], 2);
    EXPECT_THAT(LabelsOf(Read("o/records.h5")).categories, Contains("swallow"));
}

TEST_F(Plugins, NamingOneTwiceLoadsItOnce)
{
    std::filesystem::copy_file(BuildPath("test/libevery-kind.so"), m_scratch / "copy.so");
    EXPECT_THAT(Printed("list attacks --plugin copy.so" + m_plugin), HasSubstr("swallow"));
    EXPECT_THAT(Printed("list attacks"), Not(HasSubstr("swallow")));
}

TEST_F(Plugins, AFileThatIsNoneIsRefused)
{
    ExpectRefusal("list --plugin missing.so", "there is no such plug-in");
    ExpectRefusal("list --plugin a.toml", "cannot load the plug-in");
    ExpectRefusal("list --plugin " + ShellWord(BuildPath("test/libno-locks.so")), "adds nothing");
}

TEST_F(Plugins, TheTrustElectionWinsBackWhatBlackholesTake)
{
    const std::string run = "run " + ShellWord(SourcePath("examples/plugins/trust.toml")) +
                            " --no-report --plugin " +
                            ShellWord(BuildPath("examples/trust-election.so"));
    EXPECT_LT(Succeed(run + " --set protocol.name=leach")["delivery_ratio"], 0.5);
    EXPECT_GT(Succeed(run + " --out trust")["delivery_ratio"], 0.8);
    EXPECT_THAT(Read("trust/records.h5").Get("distrusted").values, Contains(testing::Gt(1)));
    // Without attackers, nobody is distrusted.
    Succeed(run + " --set 'attack=[]' --out clean");
    EXPECT_THAT(Read("clean/records.h5").Get("distrusted").values, testing::Each(0));
}

TEST_F(Plugins, ThePlainProgramSaysHowToRunAPythonModel)
{
    ExpectRefusal("run demo --model python:mine:Model", "python -m wsn_ids");
    ExpectRefusal("evaluate missing.csv --model python:mine:Model", "python -m wsn_ids");
}

TEST_F(Plugins, AnotherModelInheritsOnlyTheSettingsThatItTakes)
{
    m_scratch.Write("b.toml", "rounds = 2\nids = {model = 'knn', params = {neighbours = 3}}");
    EXPECT_THAT(Succeed("run b.toml --no-report --model xgboost")["notes"].dump(),
                HasSubstr("ids.params.neighbours has no effect"));
    ExpectRefusal("run b.toml --model xgboost --set ids.params.neighbours=4", "neighbours");
}

} // namespace
} // namespace ns3::wsn::test
