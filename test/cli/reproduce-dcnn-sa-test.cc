// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/reproduce/dcnn-sa-paper.h"
#include "test/harness/program-fixture.h"

#include <fmt/format.h>

#include <csignal>
#include <random>
#include <sstream>

namespace ns3::wsn::test
{
namespace
{

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

/// `rate` is high for DoS, but in every 25th row it misleads. Row 1 is of a third class.
std::string
ToyFlows(uint32_t seed)
{
    std::mt19937 random(seed);
    std::string text = "rate,noise,proto,label\n0,0,tcp,Worms\n";
    for (int row = 2; row <= 301; ++row)
    {
        const bool dos = row % 3 == 0;
        const int rate = dos != (row % 25 == 0) ? 1000 : 10;
        text += fmt::format("{},{},{},{}\n",
                            rate,
                            random() % 100000,
                            row % 2 == 0 ? "tcp" : "udp",
                            dos ? "DoS" : "Normal");
    }
    return text;
}

class ReproduceDcnnSa : public ProgramFixture
{
  protected:
    void SetUp() override
    {
        m_scratch.Write("toy.csv", ToyFlows(1));
    }

    const std::string m_plain{"reproduce dcnn-sa toy.csv --no-report"};
    const std::string m_quick{m_plain + " --select-model xgboost --threads 1 --param epochs=4 "
                                        "--param batch_size=32 --param trees=5"};
};

TEST_F(ReproduceDcnnSa, ItsCellsAreThoseOfEvaluateWithThePapersRecipe)
{
    const Json json = Succeed(m_quick + " --folds 2 --out o");
    ASSERT_EQ(json.at("cells").size(), 20);
    const std::string recipe =
        "evaluate toy.csv --no-report --classes Normal,DoS --task binary --folds 2 "
        "--scale min-max --cap-outliers --resample smote ";
    const std::string network = "--param epochs=4 --param batch_size=32 --model ";
    for (const auto& [cell, options] : std::map<std::string, std::string>{
             {"dcnn-sa/shap-0.95", network + "dcnn-sa --select shap"},
             {"dcnn/shap-0.95/paper", network + "dcnn --select shap --param form=paper"},
             {"dcnn/all", network + "dcnn"},
             {"xgboost/shap-0.7",
              "--model xgboost --param trees=5 --tune --stepwise --select shap --select-share "
              "0.7"}})
    {
        Json expected = Succeed(recipe + options).at("results").at(0);
        expected.erase("model");
        EXPECT_EQ(WithoutTimes(json["cells"].at(cell)), WithoutTimes(expected)) << cell;
    }

    EXPECT_THAT(
        json.at("conclusion"),
        AllOf(HasSubstr("Attention makes no clear difference"), HasSubstr("Selection makes no")));
    EXPECT_EQ(Ask("o", "SELECT count(DISTINCT model) FROM tuning"), "7");
    EXPECT_THAT(json.at("notes").dump(),
                AllOf(HasSubstr("not the paper's split"), HasSubstr("improved form")));
    EXPECT_EQ(Ask("o",
                  "SELECT count(*) FROM comparison c JOIN scores s ON s.model = cell AND subset = "
                  "'all' AND s.mcc = c.mcc JOIN spread p ON p.model = cell AND score = 'mcc' AND "
                  "p.low = c.low"),
              std::to_string(json.at("comparison").size()));
    EXPECT_EQ(Ask("o",
                  "SELECT count(*) FROM comparison c WHERE inputs != coalesce((SELECT sum(kept) / "
                  "2.0 FROM selection WHERE select_share = c.select_share), 4)"),
              "0");
    EXPECT_EQ(Ask("o", "SELECT published_mcc FROM comparison WHERE cell = 'dcnn/all'"), "0.9015");
    EXPECT_EQ(Ask("o", "SELECT count(*) FROM paired_tests WHERE too_few_folds"), "19");
    EXPECT_EQ(Ask("o", "SELECT count(DISTINCT model) FROM curves"), "20");
    EXPECT_EQ(Ask("o", "SELECT count(DISTINCT model) FROM training"), "13");
}

TEST_F(ReproduceDcnnSa, NamesTheFeatureBehindItsErrorsAndTheirRows)
{
    const std::string command =
        m_quick + " --folds 2 --model dcnn-sa --part models --param learning_rate=0.003 --out o";
    Succeed(command);
    const std::string rows = "SELECT group_concat(row) FROM (SELECT DISTINCT row FROM "
                             "explained_rows WHERE outcome = '{}' ORDER BY row)";
    EXPECT_EQ(Ask("o", fmt::format(fmt::runtime(rows), "miss")), "75,150,225,300");
    EXPECT_EQ(Ask("o", fmt::format(fmt::runtime(rows), "false alarm")),
              "25,50,100,125,175,200,250,275");
    EXPECT_EQ(Ask("o",
                  "SELECT group_concat(outcome || ' ' || (mean_shap > 0)) FROM outcome_features o "
                  "WHERE feature = 'rate' AND rowid = (SELECT min(rowid) FROM outcome_features "
                  "WHERE outcome = o.outcome)"),
              "detection 1,false alarm 1,miss 0,normal 0");
    EXPECT_LT(std::stod(Ask("o",
                            "SELECT max(gap) FROM (SELECT abs(base + sum(shap) - probability) AS "
                            "gap FROM explained_rows GROUP BY row)")),
              1e-5);
    EXPECT_THAT(Shell(command).out,
                AllOf(HasSubstr("false alarm: 8 rows explained"), HasSubstr("not run")));
}

TEST_F(ReproduceDcnnSa, SaysWhetherTreesBeatTheNetwork)
{
    const std::string command = m_quick + " --folds 2 --part models --model dcnn-sa,xgboost";
    EXPECT_THAT(Succeed(command + " --param learning_rate=1e-6")["conclusion"],
                HasSubstr("trees beat it: xgboost"));
    EXPECT_THAT(Succeed(command + " --param min_child_weight=1e6")["conclusion"],
                HasSubstr("trees do not beat it"));
}

TEST_F(ReproduceDcnnSa, TheGainOfAttentionIsTheMainCellsScoreLessTheOthers)
{
    // Untrained networks differ by chance.
    const Json json = Succeed(m_quick + " --folds 3 --part ablation --param learning_rate=1e-6");
    const auto mean = [&](const char* cell) {
        return json["cells"][cell]["spread"]["mcc"]["mean"].get<double>();
    };
    const double gain = mean("dcnn-sa/shap-0.95") - mean("dcnn/shap-0.95");
    ASSERT_GT(std::abs(gain), 0.001);
    EXPECT_THAT(json["conclusion"], HasSubstr(fmt::format("MCC by {:+.4f}", gain)));
}

TEST_F(ReproduceDcnnSa, ResumesAKilledSearchWithTheSameTable)
{
    const std::string command = m_quick +
                                " --folds 2 --model dcnn --part ablation --inner-folds 2 --grid "
                                "learning_rate=0.01,0.001,0.0001 --out ";
    const ProgramResult first = Shell(command + "whole --json");
    EXPECT_THAT(first.err, HasSubstr("In all: 24 fits, 2 of them done"));

    const std::string kill = "& while kill -0 $! && ! grep -qs 2.1/shap o/cells.sqlite; do sleep "
                             "0.01; done; kill -9 $!; wait $!";
    ASSERT_EQ(Shell(command + "o", "", kill).status, 128 + SIGKILL);
    const ProgramResult resumed = Shell(command + "o --json");
    EXPECT_THAT(resumed.err, Not(HasSubstr("24 fits, 2 of them done")));
    EXPECT_EQ(WithoutTimes(Json::parse(resumed.out).at("cells")),
              WithoutTimes(Json::parse(first.out).at("cells")));
}

TEST_F(ReproduceDcnnSa, AddsToItsOwnResultsAndItsCommandRepeatsThem)
{
    m_scratch.Write("other.csv", ToyFlows(2));
    const std::string command = m_quick + " --test other.csv --out o";
    Succeed(command + " --model dcnn-sa --part models");
    const Json both = Succeed(command + " --model dcnn --part ablation");
    EXPECT_EQ(both.at("cells_reused"), 1);
    EXPECT_EQ(both.at("held_out"), "file");
    EXPECT_EQ(both.at("comparison").at(0).at("low"), nullptr);
    EXPECT_EQ(both.at("paired_tests").size(), 0);

    std::istringstream commands(Ask("o", "SELECT value FROM info WHERE key = 'command'"));
    Json again;
    for (std::string program, arguments; commands >> program && std::getline(commands, arguments);)
    {
        again = Succeed(arguments + " --out again");
    }
    ASSERT_EQ(both.at("cells").size(), 3);
    for (const auto& cell : both["cells"].items())
    {
        EXPECT_EQ(WithoutTimes(again.at("cells").at(cell.key())), WithoutTimes(cell.value()));
    }
    EXPECT_EQ(again.at("outcome_features"), both.at("outcome_features"));

    ExpectRefusal(command + " --param heads=2", "--force");
    m_scratch.Write("other.csv", ToyFlows(3));
    ExpectRefusal(command, "--force");
}

TEST_F(ReproduceDcnnSa, WithoutLightgbmRunsOnlyWhatSelectsNothing)
{
    // A copy of the library, away from its build, finds no trainer beside it.
    std::filesystem::copy_file(BuildPath("libwsn-ids.so"), m_scratch / "libwsn-ids.so");
    const ProgramResult result = Shell(m_plain + " --model dcnn,svm --param epochs=1 --out o",
                                       "PATH=/nowhere LD_LIBRARY_PATH=.");
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.err, AllOf(HasSubstr("Not run: 3 cells"), HasSubstr("wsn-ids-lightgbm")));
    EXPECT_EQ(Ask("o", "SELECT group_concat(cell) FROM comparison WHERE status = 'done'"),
              "dcnn/all");
}

TEST_F(ReproduceDcnnSa, RefusesBadInputAndWritesNothing)
{
    ExpectRefusal(m_plain + " --model knn", "unknown model of the paper");
    ExpectRefusal(m_plain + " --part oblation", "ablation");
    ExpectRefusal(m_plain + " --part sweep --model svm", "none of these --model");
    ExpectRefusal(m_plain + " --param head=2", "heads");
    ExpectRefusal(m_plain + " --grid heads=2,99", "cannot be '99'");
    ExpectRefusal(m_plain + " --classes Normal,Fuzzers", "Fuzzers");
    ExpectRefusal(m_plain + " --test toy.csv", "toy.csv");
    ExpectRefusal(m_plain + " --test toy.csv --folds 3", "--folds with --test");
    ExpectRefusal(m_plain + " --protocol paper", "does not take --protocol");
    ExpectRefusal("reproduce mlstl toy.csv --tune", "does not take --tune");
}

TEST(DcnnSaPaper, CallsOnlyItsOwnFormThePapers)
{
    EXPECT_THAT(dcnnsa::Departures({{"form", "improved"}}),
                testing::Contains(HasSubstr("form=paper")));
    EXPECT_THAT(dcnnsa::Departures({{"form", "paper"}}),
                Not(testing::Contains(HasSubstr("form="))));
}

TEST(DcnnSaPaper, AFeatureHelpsOnlyIfItsWholeIntervalIsAboveZero)
{
    const auto describe = [](double low, double high) {
        MeanEstimate gain;
        gain.mean = (low + high) / 2;
        gain.low = low;
        gain.high = high;
        return dcnnsa::DescribeGain("It", gain);
    };
    EXPECT_THAT(describe(0.01, 0.03), HasSubstr("It helps: it changes the MCC by +0.0200"));
    EXPECT_THAT(describe(-0.03, -0.01), HasSubstr("It does harm"));
    EXPECT_THAT(describe(-0.01, 0.03), HasSubstr("no clear difference"));
}

TEST(DcnnSaPaper, KnowsItsSplitByTheRows)
{
    EXPECT_EQ(dcnnsa::WhyNotThePapersSplit(68'264, 41'089), "");
    EXPECT_THAT(dcnnsa::WhyNotThePapersSplit(41'089, 68'264), HasSubstr("swap the files"));
    EXPECT_THAT(dcnnsa::WhyNotThePapersSplit(68'264, 100),
                AllOf(HasSubstr("not the paper's split"), Not(HasSubstr("swap"))));
}

} // namespace
} // namespace ns3::wsn::test
