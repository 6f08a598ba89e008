// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/evaluate/subset-scores.h"
#include "test/harness/program-fixture.h"

#include "ns3/wsn-records.h"

#include <random>

namespace ns3::wsn::test
{
namespace
{

using testing::HasSubstr;

class ScoreVerb : public ProgramFixture
{
  protected:
    void SetUp() override
    {
        m_scratch.Write("d.csv",
                        "id,x,class\n1,5,Benign\n2,3,Benign\n3,8,DoS\n4,1,DoS\n5,2,scan\n");
    }

    Json ScoresOf(const std::string& verdicts, const std::string& options = "") const
    {
        m_scratch.Write("v.csv", verdicts);
        return Succeed("score d.csv v.csv --no-report " + options)["results"][0];
    }

    void ExpectRefused(const std::string& verdicts, const std::string& cause) const
    {
        m_scratch.Write("v.csv", verdicts);
        ExpectRefusal("score d.csv v.csv --out o", cause);
    }
};

TEST_F(ScoreVerb, RowsAreMatchedByKeyAndClassesBySpelling)
{
    const Json scores = ScoresOf("id,prediction\n5,dos\n4,DOS\n3,normal\n2,benign\n1,Scan\n");
    EXPECT_EQ(scores["confusion"].dump(), "[[1,0,1],[1,1,0],[0,1,0]]");
    EXPECT_TRUE(scores["auc"].is_null());
    EXPECT_DOUBLE_EQ(scores["intervals"]["detection_rate"]["value"], 2.0 / 3);
    EXPECT_EQ(ScoresOf("row_id,mine\n2,normal\n1,scan\n3,normal\n4,dos\n5,dos\n",
                       "--verdict mine")["confusion"],
              scores["confusion"]);
}

TEST_F(ScoreVerb, TheVerdictDecidesAndTheProbabilitiesRank)
{
    const Json scores = ScoresOf("id,predicted,p_attack\n1,normal,0.1\n2,attack,0.3\n3,attack,0."
                                 "4\n4,normal,0.2\n5,attack,0.35\n");
    EXPECT_EQ(scores["confusion"].dump(), "[[1,1],[1,2]]");
    EXPECT_DOUBLE_EQ(scores["auc"], 5.0 / 6);
    EXPECT_EQ(ScoresOf("id,predicted,p_1\n1,0,0.1\n2,1,0.3\n3,1,0.4\n4,0,0.2\n5,1,0.35\n",
                       "--task binary")["auc"],
              scores["auc"]);
    EXPECT_EQ(ScoresOf("id,p_normal,p_dos\n1,1,0\n2,0.5,0.5\n3,0,1\n4,0,1\n5,1,0\n")["accuracy"],
              0.8);
}

TEST_F(ScoreVerb, OneProbabilityOrAnyWordForAnAttackMakesTheTaskBinary)
{
    for (const char* text : {"id,P_Attack\n1,0.1\n2,0.6\n3,0.7\n4,0.2\n5,0.9\n",
                             "id,pred\n1,benign\n2,anomaly\n3,anomaly\n4,benign\n5,anomaly\n"})
    {
        EXPECT_EQ(ScoresOf(text)["confusion"].dump(), "[[1,1],[1,2]]");
    }
    ExpectRefused("id,p_dos,p_scan\n1,0,0\n2,0,0\n3,1,0\n4,1,0\n5,0,1\n", "add up to 0");
}

TEST_F(ScoreVerb, APerfectScoreHasNoIntervalOfNoWidth)
{
    const Json accuracy =
        ScoresOf("id,pred\n1,normal\n2,normal\n3,dos\n4,dos\n5,scan\n")["intervals"]["accuracy"];
    EXPECT_EQ(accuracy["value"], 1);
    EXPECT_TRUE(accuracy["low"].is_null());
}

TEST_F(ScoreVerb, MissingRepeatedAndUnknownRowsAreRefused)
{
    const std::string four = "id,predicted\n1,normal\n2,normal\n3,dos\n4,dos\n";
    ExpectRefused(four, "are missing: 1 in all, and the first has id=5");
    ExpectRefused(four + "5,dos\n3,dos\n", "are repeated: 1 in all, and the first has id=3");
    ExpectRefused(four + "6,dos\n", "unknown to d.csv: 1 in all, and the first has id=6");
    ExpectRefused("row_id,id,predicted\n1,2,dos\n2,1,dos\n3,3,dos\n4,4,dos\n5,5,dos\n",
                  "row_id=1, id=2");
    ExpectRefused(four + "5,\n", "row 5, column 'predicted'");
    ExpectRefused("predicted\nnormal\nnormal\ndos\ndos\ndos\n", "with a key, such as row_id");
    ExpectRefused("x,predicted\n0,normal\n1,normal\n2,dos\n3,dos\n4,dos\n", "Add the keys id");
    ExpectRefused("id,predicted\n1,0\n2,0\n3,1\n4,1\n5,2\n", "would be a guess");
    ExpectRefused("id,label\n1,normal\n2,normal\n3,dos\n4,dos\n5,dos\n", "--verdict");
    ExpectRefused("id,predicted,p_dos\n1,normal,0\n2,normal,0\n3,dos,1\n4,dos,7\n5,dos,1\n",
                  "from 0 to 1");
    ExpectRefused("id,predicted,label\n1,dos,dos\n2,dos,normal\n3,dos,dos\n4,dos,dos\n5,dos,dos\n",
                  "1 of them differ");
}

TEST_F(ScoreVerb, OurOwnVerdictsGetTheScoresThatPredictGave)
{
    Printed("run grayhole --set rounds=25 --out a --no-report");
    Printed("run grayhole --set rounds=25 --out b --no-report --seed 2");
    Printed("train a/records.h5 --out m.h5");
    const Json theirs = Succeed("predict m.h5 b/records.h5 --out v.csv")["scores"];
    const Json ours = Succeed("score b/records.h5 v.csv --out s --name forest")["results"][0];
    for (const char* key :
         {"mcc", "auc", "auprc", "head_auc", "honest_head_false_alarm_rate", "confusion"})
    {
        EXPECT_EQ(ours[key], theirs[key]) << key;
    }
    EXPECT_EQ(ours["grouped_by"], "nodes");
    EXPECT_THAT(ReadFile(m_scratch / "s/report.html"), HasSubstr("95% intervals over 100 nodes"));
    Printed("report s");
    ExpectRefusal("score a/records.h5 v.csv", "v.csv");
}

/// Each run has an accuracy of its own, so an interval over rows would be far too narrow.
TEST(TestIntervals, CoverTheTrueScoreNineteenTimesInTwenty)
{
    constexpr int TRIALS = 400;
    std::mt19937_64 random(1);
    const auto fraction = [&] { return (random() >> 11) * 0x1p-53; };
    int covered = 0;
    for (int trial = 0; trial < TRIALS; ++trial)
    {
        Table test{{{"run", Column::Type::Integer, Role::Key},
                    {LABEL_COLUMN, Column::Type::Category, Role::Truth, "", "", {"normal", "dos"}},
                    {"x"}}};
        Answers answers{{"normal", "dos"}, Matrix(0, 2)};
        for (int run = 0; run < 12; ++run)
        {
            const double accuracy = 0.6 + 0.4 * fraction();
            for (int row = 0; row < 100; ++row)
            {
                test.columns[0].values.push_back(run);
                test.columns[1].values.push_back(row % 2);
                test.columns[2].values.push_back(fraction());
                answers.verdicts.push_back(fraction() < accuracy ? row % 2 : 1 - row % 2);
            }
        }
        const std::vector<SubsetResult> parts =
            ScoreSubsets(test, answers, Scorer(Task::Multiclass));
        for (const EstimatedScore& score : parts.at(0).intervals)
        {
            covered += score.name == "mcc" && score.low <= 0.6 && score.high >= 0.6 ? 1 : 0;
        }
    }
    EXPECT_NEAR(covered, 0.95 * TRIALS, 3 * std::sqrt(TRIALS * 0.95 * 0.05));
}

} // namespace
} // namespace ns3::wsn::test
