// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/program-fixture.h"

namespace ns3::wsn::test
{
namespace
{

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class RunVerb : public ProgramFixture
{
  protected:
    Json Demo(const std::string& options) const
    {
        return Succeed(m_demo + options);
    }

    const std::string m_demo = "run " + ShellWord(SourcePath("scenarios/demo.toml")) + " ";
};

TEST_F(RunVerb, TheDemoDetectsAllFiveAttacksOverSeveralSeedsInEitherView)
{
    for (const auto& [view, least] : {std::pair{"true", 0.95}, {"reported", 0.95}})
    {
        const int seeds = Repeats(1, 10);
        double all = 0;
        for (int seed = 1; seed <= seeds; ++seed)
        {
            const Json scores = Demo("--seed " + std::to_string(seed) + " --set ids.view=" + view +
                                     " --no-report")["ids"][0];
            ASSERT_EQ(scores["classes"].size(), 6);
            for (const Json& one : scores["classes"])
            {
                EXPECT_GE(one["support"], 30) << seed;
            }
            all += scores["macro_f1"].get<double>() / seeds;
        }
        EXPECT_GE(all, least) << view;
    }
}

TEST_F(RunVerb, TheDemoDoesNotFindGrayholesThatDropNothing)
{
    for (int seed = 1; seed <= Repeats(1, 10); ++seed)
    {
        const Json scores = Demo("--no-report --set attack.grayhole.drop_probability=1e-9 --seed " +
                                 std::to_string(seed))["ids"][0];
        EXPECT_LE(scores["classes"]["grayhole"]["recall"], 0.1) << seed;
    }
}

TEST_F(RunVerb, WritesWhatItPrintsAndScoresOnlyRoundsAfterTheWarmup)
{
    const Json run = Demo("--set rounds=130 --no-report");
    EXPECT_THAT(m_scratch.List(),
                ElementsAre("wsn-ids-out",
                            "wsn-ids-out/demo-1",
                            "wsn-ids-out/demo-1/records.h5",
                            "wsn-ids-out/demo-1/reported.h5",
                            "wsn-ids-out/demo-1/results.sqlite"));
    const Json read = Succeed("inspect wsn-ids-out/demo-1/records.h5");
    EXPECT_EQ(read["rows"], run["records"]);
    EXPECT_EQ(read["labels"], run["labels"]);
    const Json& readings = run["readings"];
    EXPECT_EQ(readings["sensed"],
              readings["delivered"].get<int>() + readings["lost"].get<int>() +
                  readings["pending"].get<int>());
    EXPECT_TRUE(run["first_death_round"].is_null());

    SQLite::Database results((m_scratch / "wsn-ids-out/demo-1/results.sqlite").string());
    EXPECT_EQ(results.execAndGet("SELECT min(round) FROM verdicts").getInt(), 121);
    EXPECT_EQ(results.execAndGet("SELECT count(*) FROM verdicts").getInt(), 1000);
    EXPECT_DOUBLE_EQ(results.execAndGet("SELECT avg(predicted = label) FROM verdicts").getDouble(),
                     run["ids"][0]["accuracy"]);
    EXPECT_DOUBLE_EQ(
        results.execAndGet("SELECT 1.0 * sum(delivered) / sum(sensed) FROM rounds").getDouble(),
        run["delivery_ratio"]);
}

TEST_F(RunVerb, RecordsAndScoresDoNotDependOnThreads)
{
    std::vector<Json> runs;
    for (const char* threads : {"1", "1", "3"})
    {
        const std::string out = "out" + std::to_string(runs.size());
        Json& run = runs.emplace_back(WithoutTimes(
            Demo(std::string("--set rounds=125 --threads ") + threads + " --out " + out)));
        run.erase("out");
        EXPECT_EQ(run, runs.front());
        EXPECT_TRUE(ReadFile(m_scratch / out / "records.h5") ==
                    ReadFile(m_scratch / "out0/records.h5"));
    }
}

TEST_F(RunVerb, ItsRecordsCanBeEvaluatedAndTrainAnotherSeedsDetector)
{
    Demo("--no-report --out a");
    const Json evaluation = Succeed("evaluate a/records.h5 --param trees=20 --no-report");
    EXPECT_THAT(evaluation["held_out"].get<std::string>(), HasSubstr("node"));
    EXPECT_EQ(evaluation["groups"], 100);

    const std::string trees = "trees=" + std::to_string(Repeats(20, 100));
    Succeed("train a/records.h5 --context --out model.h5 --param " + trees);
    const Json loaded = Demo("--no-report --seed 2 --set ids.load=model.h5")["ids"][0];
    EXPECT_EQ(loaded["first_round"], 1);
    EXPECT_GE(loaded["macro_f1"], 0.90);
    const Json recorded = Demo(
        "--no-report --seed 2 --set ids.train_on=a/records.h5 --set ids.params." + trees)["ids"][0];
    EXPECT_EQ(recorded["first_round"], 1);
    EXPECT_GE(recorded["macro_f1"], 0.90);
    const Json both = Demo("--no-report --set ids.params." + trees +
                           " --seed 2 --set "
                           "\"ids.train_on=['warmup', 'a/records.h5']\"")["ids"][0];
    EXPECT_EQ(both["first_round"], 121);

    for (const char* leak : {"ids.load=model.h5", "ids.train_on=a/records.h5"})
    {
        ExpectRefusal(m_demo + "--set " + leak, "another --seed");
    }
}

TEST_F(RunVerb, AWarmupWithFewOrNoAttacksNeverEndsTheRun)
{
    m_scratch.Write("late.toml",
                    "rounds = 8\nids.warmup_rounds = 4\n[[attack]]\ntype = 'blackhole'\nnodes = "
                    "[0]\nhead_probability = 1");
    const Json one = Succeed("run late.toml --set attack.start_round=4");
    EXPECT_EQ(one["ids"].size(), 1);
    EXPECT_THAT(one["notes"].dump(), HasSubstr("blackhole"));
    const Json none = Succeed("run late.toml --set attack.start_round=5");
    EXPECT_EQ(none["rounds"], 8);
    EXPECT_EQ(none["ids"].size(), 0);
    EXPECT_THAT(none["notes"].dump(), HasSubstr("one class only"));
}

TEST_F(RunVerb, BadInputExitsWithTwoAndWritesNothing)
{
    m_scratch.Write("s.toml", "rounds = 1");
    m_scratch.Write("pointer.csv",
                    "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n");
    EXPECT_THAT(Refusal("run none.toml"), AllOf(HasSubstr("none.toml"), HasSubstr("No such file")));
    ExpectRefusal("run s.toml --set attack.type=blakhole", "'blackhole'");
    ExpectRefusal("run s.toml --set protocol.round_s=0.5", "Make the round longer");
    ExpectRefusal("run s.toml --set ids.train_on=pointer.csv", "LFS");
    ExpectRefusal("run s.toml --set ids.load=s.toml", "s.toml");
    ExpectRefusal("run s.toml --seed -1", "--seed");
    ExpectRefusal("rnu s.toml", "run");
    Succeed("run s.toml --out out");
    ExpectRefusal("run s.toml --out out", "--force");
}

TEST_F(RunVerb, NoVerbScoresTrainingRowsOrWritesOverItsInput)
{
    Demo("--set rounds=12 --out a");
    Succeed("convert a/records.h5 all.csv");
    const std::string rows = ReadFile(m_scratch / "all.csv");
    m_scratch.Write("part.csv", rows.substr(0, rows.find('\n', rows.size() / 2) + 1));
    Succeed("train all.csv --model decision-tree --out m.h5");
    EXPECT_TRUE(Succeed("predict m.h5 part.csv --out p.csv")["scores"].is_null());
    ExpectRefusal("evaluate all.csv --test part.csv", "seed 1");
    ExpectRefusal("run clean --set \"ids={load='m.h5', test_on='part.csv'}\"", "seed 1");

    for (const char* command : {"train all.csv --force --out all.csv",
                                "predict m.h5 all.csv --force --out m.h5",
                                "resample all.csv ./all.csv --force"})
    {
        ExpectRefusal(command, "input itself");
    }
    ExpectRefusal("run demo --out b --save-model b/records.h5", "own files");
    Succeed("resample all.csv balanced.csv");
    ExpectRefusal("convert balanced.csv old.csv --layout wsn-ds", "resampled");
}

TEST_F(RunVerb, TheWarmupCountsNeitherAsUnseenNorAsTimeToDetection)
{
    m_scratch.Write("s.toml",
                    "rounds = 10\nfield.nodes = 30\nids = {warmup_rounds = 5, model = "
                    "'decision-tree'}\nattack = [{type = 'blackhole', head_probability = 1}, {type "
                    "= 'blackhole', head_probability = 1, start_round = 6}]");
    const Json run = Succeed("run s.toml --compare");
    EXPECT_EQ(run["comparison"]["oracle"]["rounds_to_detection"], 1);
    EXPECT_EQ(run["window"], Json({8, 10}));
    EXPECT_FALSE(run["ids"][0]["unseen_attackers"].is_null());
    EXPECT_TRUE(
        Succeed("run s.toml --set ids.retrain_every=2")["ids"][0]["unseen_attackers"].is_null());
}

TEST_F(RunVerb, ADefenceIsShownEvenIfItCostsNoEnergy)
{
    const std::string run =
        "run blackhole --no-report --force --out o --set rounds=14 --set field.nodes=30 --set "
        "attack.head_probability=1 --set protocol.free_control=true --set ids.warmup_rounds=5 "
        "--set ids.response=";
    for (const std::string response : {"none", "isolate"})
    {
        const std::string text = Printed(run + response);
        ASSERT_EQ(Ask("o", "SELECT defence_energy_share = 0 FROM runs"), "1");
        const std::string caught = Ask(
            "o",
            "SELECT ' ' || attackers_isolated || ' of ' || attackers || ' attackers' FROM runs");
        EXPECT_THAT(
            text,
            AllOf(HasSubstr("Defence "),
                  HasSubstr(response == "none" ? "; the blacklist was switched off\n" : caught)));
    }
    EXPECT_NE(Ask("o", "SELECT attackers_isolated FROM runs"), "0");
    EXPECT_THAT(Printed("run clean --no-report --set rounds=1 --set protocol.reports=false"),
                testing::Not(HasSubstr("Defence")));
}

TEST_F(RunVerb, AJudgeWithoutAModelIsScoredAndSavesNone)
{
    m_scratch.Write(
        "s.toml",
        "rounds = 5\nids.model = 'watchdog'\n[[attack]]\ntype = 'blackhole'\nhead_probability = 1");
    const ProgramResult result = Shell("run s.toml --set ids.warmup_rounds=2 --save-model m.h5");
    EXPECT_THAT(result.out,
                AllOf(HasSubstr("watchdog, rounds 3 to 5, reported counters: MCC"),
                      testing::Not(HasSubstr("Model file"))));
    EXPECT_THAT(result.err, HasSubstr("the judge 'watchdog' has none"));
}

TEST_F(RunVerb, TheStoredCommandGivesAShellItsArgumentsBack)
{
    const std::string name = "it's $HOME `pwd`.toml";
    m_scratch.Write(name, "rounds = 1");
    Succeed("run --out=o " + ShellWord(name) +
            " --threads 1 --seed=4 --no-report --set rounds=2 --force");
    EXPECT_EQ(
        Script("printf '%s|' " + Ask("o", "SELECT value FROM info WHERE key = 'command'")).out,
        "wsn-ids|run|" + name + "|--seed=4|--set|rounds=2|");
}

TEST_F(RunVerb, AnInterruptLeavesNothing)
{
    m_scratch.Write("s.toml", "rounds = 100000\nenergy.initial_j = 1e6");
    const ProgramResult result =
        m_scratch.Run({"-s", "TERM", "1", BuildPath("wsn-ids"), "run", "s.toml"}, "timeout");
    EXPECT_EQ(result.status, 124);
    EXPECT_THAT(m_scratch.List(), ElementsAre("s.toml"));
}

} // namespace
} // namespace ns3::wsn::test
