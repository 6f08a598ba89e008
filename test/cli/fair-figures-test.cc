// SPDX-License-Identifier: GPL-2.0-or-later

// Scores and means on the data that would make them mislead.

#include "test/cli/report-audit.h"

#include <fmt/format.h>

#include <random>

namespace ns3::wsn::test
{
namespace
{

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class FairFigures : public ReportAudit
{
  protected:
    /// Runs of 100 rows of noise, in each of which so many are labelled -1 and the others `rest`.
    void WriteRuns(const char* file, const std::vector<int>& attacks, const char* rest = "1")
    {
        std::string rows = "run,x,y,label\n";
        for (std::size_t run = 0; run < attacks.size(); ++run)
        {
            for (int row = 0; row < 100; ++row)
            {
                const auto x = m_random() % 9973;
                const auto y = m_random() % 9973;
                rows += fmt::format("{},{},{},{}\n",
                                    run,
                                    x,
                                    y,
                                    row * 37 % 100 < attacks[run] ? "-1" : rest);
            }
        }
        m_scratch.Write(file, rows);
    }

    static void ExpectPositive(const Json& scores)
    {
        EXPECT_EQ(scores["positive_class"], "-1");
        EXPECT_EQ(scores["auprc"], scores["classes"]["-1"]["auprc"]);
        EXPECT_NE(scores["auprc"], scores["classes"]["1"]["auprc"]);
        EXPECT_NEAR(scores["false_positive_rate"],
                    1 - scores["classes"]["1"]["recall"].get<double>(),
                    1e-12);
    }

    std::mt19937 m_random{1};
};

TEST_F(FairFigures, WithoutNormalTheRarerClassIsPositiveInEveryFold)
{
    WriteRuns("data.csv", {10, 10, 80, 10, 10});
    WriteRuns("test.csv", {20});
    const std::string options = " --model decision-tree --resample none --force --out ";
    const Json result = Succeed("evaluate data.csv" + options + "out")["results"][0];
    ExpectPositive(result);
    int outnumbering = 0;
    for (const Json& fold : result["folds"])
    {
        ExpectPositive(fold);
        outnumbering += fold["classes"]["-1"]["support"] == 80 ? 1 : 0;
    }
    EXPECT_EQ(outnumbering, 1);
    EXPECT_THAT(Query("out", "SELECT DISTINCT positive_class FROM scores"), ElementsAre("-1"));

    ExpectPositive(Succeed("evaluate data.csv --test test.csv" + options + "out")["results"][0]);
    Succeed("train data.csv" + options + "model.h5");
    ExpectPositive(Succeed("predict model.h5 test.csv --out verdicts.csv")["scores"]);
}

TEST_F(FairFigures, AFoldWithOneClassIsLeftOutOfMeansAndTests)
{
    WriteRuns("data.csv", {30, 0, 30, 30, 30}, "normal");
    const Json outcome = Succeed("evaluate data.csv --model decision-tree,knn --out out");
    const Json& result = outcome["results"][0];
    double sum = 0;
    for (const Json& fold : result["folds"])
    {
        sum += fold["mcc"].is_null() ? 0 : fold["mcc"].get<double>();
    }
    EXPECT_EQ(result["spread"]["mcc"]["folds"], 4);
    EXPECT_NEAR(result["spread"]["mcc"]["mean"], sum / 4, 1e-12);
    EXPECT_EQ(outcome["paired_tests"][0]["folds"], 4);
    EXPECT_EQ(Ask("out", "SELECT count(*) FROM scores WHERE coalesce(mcc, macro_f1) IS NULL"), "2");
    ExpectSound("out", {"folds", "paired-tests"});
}

/// Its detector learns from another simulation, so it can judge a run without attacks.
const std::string WATCHED = R"(rounds = 10
field.nodes = 30
protocol.round_s = 5
[ids]
model = "decision-tree"
train_on = "training.toml"
[[attack]]
type = "blackhole"
share = 0.2
)";

const std::string TRAINING = R"(seed = 99
rounds = 20
field.nodes = 30
protocol.round_s = 5
attack = [{ type = "blackhole", share = 0.2 }]
)";

TEST_F(FairFigures, ACleanRunLeadsWithItsFalsePositivesAndIsLeftOutOfMeans)
{
    m_scratch.Write("training.toml", TRAINING);
    m_scratch.Write("watched.toml", WATCHED);
    const std::string clean = "run watched.toml --set attack.start_round=99 --force --out run";
    const Json scores = Succeed(clean)["ids"][0];
    EXPECT_EQ(scores["headline"], "false_positive_rate");
    EXPECT_TRUE(scores["macro_f1"].is_null());
    const std::string rate = fmt::format("{:.4f}", 1 - scores["accuracy"].get<double>());
    EXPECT_THAT(Printed(clean), HasSubstr("false-positive rate " + rate));
    EXPECT_THAT(Page("run"), HasSubstr("a false-positive rate of " + rate));

    m_scratch.Write("sweep.toml", WATCHED + "[sweep]\nseeds = 3\nattack.start_round = [99, 1]");
    const std::string sweep = "sweep sweep.toml --force --out sweep";
    const Json settings = Succeed(sweep)["settings"];
    EXPECT_FALSE(settings[0]["ids"]["decision-tree"].contains("macro_f1"));
    EXPECT_EQ(settings[0]["ids"]["decision-tree"]["false_positive_rate"]["runs"], 3);
    EXPECT_EQ(settings[1]["ids"]["decision-tree"]["mcc"]["runs"], 3);
    EXPECT_THAT(
        Printed(sweep),
        AllOf(HasSubstr("decision-tree mcc"), HasSubstr("decision-tree false_positive_rate")));
    EXPECT_THAT(Between(Page("sweep"), "<header>", "</header>").at(0),
                AllOf(HasSubstr("<dt>MCC"), HasSubstr("<dt>False-positive rate")));
    ExpectSound("sweep", {"means"});
}

TEST_F(FairFigures, AnAttackerThatIsNeverListedIsCensored)
{
    m_scratch.Write("training.toml", TRAINING);
    m_scratch.Write("sweep.toml", WATCHED + R"(head_probability = 1
[sweep]
seeds = 2
case = [{ name = "defended", ids.response = "isolate" },
        { name = "watched", attack.start_round = 4 },
        { name = "clean", attack.start_round = 99 }]
)");
    const Json settings = Succeed("sweep sweep.toml --out out --no-report")["settings"];
    EXPECT_EQ(settings[0]["means"]["rounds_to_detection"]["censored"], 0);
    EXPECT_EQ(settings[1]["means"]["rounds_to_detection"]["censored"], 2);
    EXPECT_EQ(settings[1]["means"]["rounds_to_detection"]["mean"], 7); // rounds 4 to 10
    EXPECT_FALSE(settings[2]["means"].contains("rounds_to_detection"));
}

TEST_F(FairFigures, ASweepsIntervalsStayInTheirRanges)
{
    // With two seeds, Student's intervals are 12.7 standard errors wide on each side.
    m_scratch.Write("sweep.toml", R"(rounds = 60
field = { nodes = 20, base_station_m = [50, 50] }
traffic.packets_per_round = 1
protocol = { head_fraction = 0.1, free_control = true }
radio.spreading_factor = 1
[sweep]
seeds = 2
energy.initial_j = [0.025, 0.03, 0.035]
)");
    Succeed("sweep sweep.toml --out out --no-report");
    const std::string varying = " FROM means JOIN settings USING (setting) WHERE std > 1e-9 AND ";
    EXPECT_THAT(Query("out",
                      "SELECT figure" + varying +
                          "NOT (0 < low AND low <= mean AND mean <= high AND high < "
                          "CASE figure WHEN 'alive' THEN 20 WHEN 'delivery_ratio' THEN 1 WHEN "
                          "'energy_spent_j' "
                          "THEN 20 * `energy.initial_j` ELSE 1e9 END)"),
                testing::IsEmpty());
    EXPECT_NE(Ask("out", "SELECT count(*)" + varying + "mean < 12.7 * std / 1.415"), "0");
}

} // namespace
} // namespace ns3::wsn::test
