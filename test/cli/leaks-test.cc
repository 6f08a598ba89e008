// SPDX-License-Identifier: GPL-2.0-or-later

// Ways in which a model could be scored on what it has learned, through the program.

#include "test/harness/program-fixture.h"

#include <fmt/format.h>

namespace ns3::wsn::test
{
namespace
{

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class Leaks : public ProgramFixture
{
  protected:
    Leaks()
    {
        m_scratch.Write(
            "s.toml",
            "rounds = 20\nfield.nodes = 40\nprotocol = {round_s = 5, head_fraction = 0.1}\n"
            "attack = [{type = 'grayhole', share = 0.2}]");
    }

    Json Evaluate(const std::string& arguments) const
    {
        return Succeed("evaluate --model decision-tree --no-report --force --out scores " +
                       arguments);
    }
};

TEST_F(Leaks, EveryFormatKeepsTheRunsOfOneSeedTogether)
{
    std::map<std::string, std::string> files; // by ending
    for (int run = 0; run < 6; ++run)
    {
        // Five runs of seed 1, whose losses make their rows differ, and one of seed 2.
        Printed(
            fmt::format("run s.toml --no-report --out {0} --set radio.loss_rate=0.1{0} --seed {1}",
                        run,
                        1 + run / 5));
        for (const std::string ending : {".h5", ".sqlite", ".csv", ".csv.gz", "-old.csv"})
        {
            Printed(fmt::format("convert {0}/records.h5 {0}{1}{2}",
                                run,
                                ending,
                                ending[0] == '-' ? " --layout wsn-ds" : ""));
            files[ending] += fmt::format(" {}{}", run, ending);
        }
    }
    for (const auto& [ending, names] : files)
    {
        SCOPED_TRACE(ending);
        EXPECT_EQ(Evaluate(names + " --folds 2")["groups"], 2);
        EXPECT_THAT(Refusal(fmt::format("evaluate 0{0} --test 1{0}", ending)),
                    HasSubstr("both come from"));
        ExpectRefusal("evaluate --group run --folds 3" + names, "cannot deal 2 groups");
        Evaluate(fmt::format("0{0} --test 5{0}", ending));
        Printed(fmt::format("train 0{} --model decision-tree --force --out model.h5", ending));
        EXPECT_EQ(
            Succeed(fmt::format("predict model.h5 1{} --force --out v.csv", ending))["scores"],
            nullptr);
    }
}

TEST_F(Leaks, OneRunCannotBeSplitIntoATrainingAndATestFile)
{
    Printed("run s.toml --no-report --out run");
    Printed("convert run/records.h5 all.csv");
    Script("awk 'NR == 1 || NR % 3' all.csv >train.csv; awk 'NR == 1 || NR % 3 == 0' all.csv "
           ">test.csv");
    ExpectRefusal("evaluate train.csv --test test.csv", "both come from seed 1");
}

TEST_F(Leaks, TheEnergyLeftIsAFeatureOnlyIfAskedFor)
{
    Printed("run s.toml --no-report --out run --set rounds=60 --set attack.drop_probability=1e-9 "
            "--set attack.battery_j=100");
    const Json usual = Evaluate("run/records.h5");
    EXPECT_THAT(usual["features"], Not(Contains("energy_left_j")));
    EXPECT_LT(usual["results"][0]["classes"]["grayhole"]["precision"], 0.35)
        << "a fifth of the heads are grayholes";
    EXPECT_GT(Evaluate("run/records.h5 --features is_head,energy_left_j")["results"][0]["mcc"],
              0.9);
}

TEST_F(Leaks, AColumnOfTheReportedViewIsNeverTakenForALabel)
{
    Printed("run s.toml --no-report --out run --set attack.type=denial-of-sleep --set "
            "protocol.reports=true");
    Printed("convert run/reported.h5 reported.csv");
    for (const char* file : {"run/reported.h5", "reported.csv"})
    {
        EXPECT_THAT(Evaluate(file)["features"], Contains("kept_awake_share")) << file;
    }
}

TEST_F(Leaks, TheUserOverrulesTheGuesses)
{
    std::string rows = "Rising,cell,a,b,label\n";
    for (int row = 0; row < 200; ++row)
    {
        rows += fmt::format("{},{},{},{},{}\n",
                            0.5 * row,
                            row % 10,
                            row * 7 % 13,
                            row * 5 % 11,
                            row % 3 == 0 ? "attack" : "normal");
    }
    m_scratch.Write("t.csv", rows);
    EXPECT_EQ(Evaluate("t.csv")["features"], Json({"cell", "a", "b"}));
    EXPECT_EQ(Evaluate("t.csv --features rising,b")["features"], Json({"Rising", "b"}));
    const Json grouped = Evaluate("t.csv --drop a --group cell");
    EXPECT_EQ(grouped["features"], Json({"b"}));
    EXPECT_EQ(grouped["groups"], 10);
    Printed("train t.csv --features Rising,a --out model.h5");
    EXPECT_EQ(Succeed("predict model.h5 t.csv --out v.csv")["rows"], 200);

    m_scratch.Write("u.csv", "Rising,cell,a,b,label\n1,3,1,1,attack\n2,77,1,1,normal\n");
    ExpectRefusal("evaluate t.csv --test u.csv --group cell", "values of 'cell' in common");
    ExpectRefusal("evaluate t.csv --drop cel", "Did you mean 'cell'?");
    ExpectRefusal("evaluate t.csv --features a,label", "truth");
    ExpectRefusal("evaluate t.csv --features a,b --drop b", "both name 'b'");
    ExpectRefusal("evaluate t.csv --group cell --split rows", "Give one");
}

TEST_F(Leaks, RecordsThatNoJobWroteOutliveForce)
{
    Printed("run s.toml --no-report --out run");
    Printed("convert run/records.h5 mine/records.h5");
    Printed("evaluate run/records.h5 --model decision-tree --no-report --out mine --force");
    EXPECT_EQ(Succeed("inspect mine/records.h5")["rows"], 800);
}

TEST_F(Leaks, AnAttackThatSendsNothingLabelsNothing)
{
    m_scratch.Write("idle.toml",
                    "rounds = 5\nattack = [{type = 'jamming', mode = 'random', duty_cycle = 0}]");
    EXPECT_EQ(Succeed("run idle.toml --no-report")["labels"]["normal"], 500);
}

/// An attack, and the keys that leave it without strength.
class IdleAttack : public Leaks,
                   public testing::WithParamInterface<std::pair<const char*, const char*>>
{
};

TEST_P(IdleAttack, IsFoundNoMoreOftenThanChance)
{
    // One set of attackers acts in the warm-up, and another after it.
    const auto [type, keys] = GetParam();
    m_scratch.Write("idle.toml",
                    fmt::format("rounds = 240\nprotocol = {{round_s = 5, head_fraction = 0.1}}\n"
                                "ids = {{warmup_rounds = 120, params.trees = 30}}\n"
                                "attack = [{{type = '{0}', share = 0.2, {1}, stop_round = 120}}, "
                                "{{type = '{0}', share = 0.2, {1}, start_round = 121}}]",
                                type,
                                keys));
    double lead = 0;
    for (const char* seed : {"1", "2", "3"})
    {
        const Json scores =
            Succeed(fmt::format("run idle.toml --no-report --seed {}", seed))["ids"][0];
        EXPECT_GT(scores["classes"][type]["support"], 150);
        lead += (scores["classes"][type]["recall"].get<double>() -
                 scores["honest_head_false_alarm_rate"].get<double>()) /
                3;
    }
    // By chance, an attacker's turn is accused as often as an honest head's. There are some 700
    // such turns, so four standard errors are at most 0.08.
    EXPECT_LT(lead, 0.08);
}

INSTANTIATE_TEST_SUITE_P(
    EveryStrength,
    IdleAttack,
    testing::Values(std::pair("grayhole", "drop_probability = 1e-9, battery_j = 100"),
                    std::pair("flooding", "adverts = 1, power_gain_db = 1e-9")));

} // namespace
} // namespace ns3::wsn::test
