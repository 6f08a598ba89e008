// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/cli/report-audit.h"

#include <fmt/format.h>

namespace ns3::wsn::test
{
namespace
{

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using ReportPage = ReportAudit;

TEST_F(ReportPage, OfARunWithoutADetector)
{
    const Json run = Succeed("run blackhole --set rounds=8 --out out");
    ExpectSound("out", {"alive", "delivery", "energy-left-j", "losses", "fates", "map"});
    const std::string delivery = fmt::format("{:.2f}%", 100 * run["delivery_ratio"].get<double>());
    EXPECT_THAT(
        Page("out"),
        HasSubstr(delivery + " of honest readings arrived, and no sensor died in 8 rounds."));
    EXPECT_EQ(Ask("out", "SELECT sum(readings) FROM fates"), run["readings"]["sensed"].dump());
    EXPECT_EQ(Ask("out", "SELECT count(*) FROM node_rounds"), run["records"].dump());
}

TEST_F(ReportPage, OfAComparison)
{
    const Json run = Succeed("run small.toml --compare --out out");
    ExpectSound("out",
                {"comparison",
                 "delivered-by-arm",
                 "scores",
                 "confusion-decision-tree",
                 "roc-decision-tree",
                 "precision-recall-decision-tree"});
    const auto percent = [&](const char* arm) {
        return 100 * run["comparison"][arm]["delivery_ratio"].get<double>();
    };
    EXPECT_THAT(
        Page("out"),
        HasSubstr(fmt::format("{:.2f}% without the attack, {:.2f}% under it, and {:.2f}% with the",
                              percent("clean"),
                              percent("attacked"),
                              percent("defended"))));
    EXPECT_THAT(Page("out"),
                HasSubstr(fmt::format("<td>{:.4f}</td><td>{:.4f}</td><td>{:.4f}</td>",
                                      run["ids"][0]["macro_f1"].get<double>(),
                                      run["ids"][0]["baseline_macro_f1"].get<double>(),
                                      run["ids"][0]["mcc"].get<double>())));
}

TEST_F(ReportPage, EveryAlarmHasReasonsButOnlySomeAreSampled)
{
    const std::string alarms = "FROM verdicts WHERE predicted != 'normal'";
    const std::string reasons =
        "SELECT count(*) FROM reasons JOIN verdicts USING (round, node) WHERE "
        "sentence LIKE 'Node ' || node || ' was flagged as ' || predicted || '%'";
    Succeed("run small.toml --set ids.response=none --out trees");
    EXPECT_EQ(Ask("trees", reasons), Ask("trees", "SELECT count(*) " + alarms));
    Succeed("run small.toml --set ids.response=none --set ids.model=knn --set rounds=30 --set "
            "energy.initial_j=50 --out knn");
    EXPECT_EQ(Ask("knn", reasons), Ask("knn", "SELECT count(*) " + alarms));
    EXPECT_EQ(
        Ask("knn",
            "SELECT count(*) FROM reasons AS r WHERE round > (SELECT min(round) FROM reasons "
            "WHERE node = r.node) AND sentence NOT LIKE '%may have gone by other things%' AND "
            "sentence NOT LIKE '%unusual by itself%'"),
        "0");
    EXPECT_EQ(Ask("knn", "SELECT count(*) > count(DISTINCT node) " + alarms), "1");
    Succeed("run blackhole --set ids.model=watchdog --set rounds=60 --out watchdog");
    EXPECT_EQ(Ask("watchdog", "SELECT count(*) FROM reasons"),
              Ask("watchdog", "SELECT count(*) " + alarms));
    EXPECT_THAT(Ask("watchdog", "SELECT sentence FROM reasons LIMIT 1"), HasSubstr("honest heads"));
}

TEST_F(ReportPage, TheCheckOfNumbersFindsOneThatIsNotStored)
{
    Succeed("run small.toml --out out");
    Change("out", "UPDATE fates SET readings = readings + 1000003, share = 2 WHERE rowid = 1");
    EXPECT_THAT(UnstoredInPage("out", Page("out")), Not(testing::IsEmpty()));
    EXPECT_THAT(UnstoredInFiles("out"), Not(testing::IsEmpty()));
}

TEST_F(ReportPage, OfAnEvaluationKeepsOddNamesAsText)
{
    Succeed("evaluate odd.csv --model decision-tree,mlp --param epochs=3 --folds 3 --select shap "
            "--out out");
    ExpectSound("out",
                {"models",
                 "models-by-fold",
                 "paired-tests",
                 "confusion-mlp",
                 "roc-mlp",
                 "precision-recall-mlp",
                 "training-loss-mlp",
                 "resampling",
                 "inputs-ranked"});
    EXPECT_THAT(Page("out"),
                AllOf(Not(HasSubstr("<b>")),
                      HasSubstr(">&lt;/script&gt;&lt;b&gt;</td>"),
                      HasSubstr(">`id`</td>")));
    EXPECT_THAT(
        File("out", "confusion-mlp.svg"),
        AllOf(HasSubstr(">&lt;/script>&lt;b></"), HasSubstr(">`id`</"), HasSubstr(">=1+1</")));
    EXPECT_THAT(File("out", "classes-mlp.tex"),
                HasSubstr("\\textasciigrave{}id\\textasciigrave{} &"));
    for (const char* name : {"classes-mlp.csv", "confusion-mlp.csv", "roc-mlp.csv"})
    {
        EXPECT_THAT(File("out", name),
                    AllOf(HasSubstr("\n'=1+1,"), Not(HasSubstr("\n=")), Not(HasSubstr(",="))));
    }
}

TEST_F(ReportPage, OfAnExplanationAddsUpToTheVerdict)
{
    Succeed("train odd.csv --model decision-tree --out model.h5");
    const Json explained = Succeed("explain model.h5 odd.csv --row 7 --rows 40 --out out");
    ExpectSound("out", {"importance", "shap-summary-id", "shap-summary-1-1", "shap-force-row-7"});
    EXPECT_THAT(Page("out"), Not(HasSubstr("<b>")));
    EXPECT_THAT(File("out", "shap-force-row-7.svg"), HasSubstr(">&lt;/script>&lt;b> = 6</"));
    double output = explained["row"]["base"];
    const Texts pushes = Between(File("out", "shap-force-row-7.csv"), ",", "\n");
    for (std::size_t i = 1; i < pushes.size(); ++i)
    {
        output += std::stod(pushes[i]);
    }
    EXPECT_NEAR(output, explained["row"]["probability"], 1e-5);
}

TEST_F(ReportPage, OfMlstl)
{
    Succeed("run demo --set rounds=12 --out data --no-report");
    Succeed("convert data/records.h5 data.csv --layout wsn-ds");
    const Json table = Succeed("reproduce mlstl data.csv --model decision-tree --task "
                               "binary --folds 2 --out out");
    ExpectSound("out", {"macro-f1-binary-none", "comparison-binary-smote-tomek", "resampled-rows"});
    EXPECT_THAT(
        Page("out"),
        HasSubstr(fmt::format("0.9965 in the paper, {:.4f} under the paper's leaky "
                              "protocol here, and {:.4f} on real rows",
                              table["comparison"][1]["reproduced"]["macro_f1"].get<double>(),
                              table["comparison"][1]["honest"]["macro_f1"].get<double>())));
}

TEST_F(ReportPage, OfDcnnSaWholeAndInPart)
{
    const std::string command =
        "reproduce dcnn-sa odd.csv --classes 'normal,=1+1' --select-model xgboost --threads 1 "
        "--param epochs=2 --param trees=3 ";
    const std::string rows =
        std::regex_replace(ReadFile(m_scratch / "odd.csv"), std::regex(",`id`\n"), ",normal\n");
    m_scratch.Write("odd.csv", rows);
    const Json whole = Succeed(command + "--folds 2 --out whole");
    ExpectSound("whole",
                {"models-mcc",
                 "ablation-mcc",
                 "ablation",
                 "form-mcc",
                 "form",
                 "sweep-mcc",
                 "paired-tests",
                 "roc-dcnn-sa-shap-0-95",
                 "training-loss-dcnn-sa-shap-0-95",
                 "inputs-ranked",
                 "resampling"});
    EXPECT_THAT(
        Page("whole"),
        AllOf(HasSubstr("id=\"shap-summary-"),
              HasSubstr("id=\"shap-force-"),
              HasSubstr(fmt::format("<dt>MCC of dcnn-sa</dt><dd>{:.4f}</dd>",
                                    whole["cells"]["dcnn-sa/shap-0.95"]["mcc"].get<double>())),
              Not(HasSubstr("<b>"))));

    m_scratch.Write("test.csv", std::regex_replace(rows, std::regex("\n(\\d+),"), "\n$1.5,"));
    Succeed(command + "--test test.csv --model xgboost --part models --out part");
    ExpectSound("part", {"models-mcc", "ablation"});
    EXPECT_THAT(Page("part"), HasSubstr(">not run</td>"));
}

TEST_F(ReportPage, OfASweepHasEachOutcomeAgainstEachSetting)
{
    m_scratch.Write("grid.toml", ReadFile(m_scratch / "small.toml") + R"([sweep]
seeds = 2
radio.loss_rate = [0.2, 0]
case = [{ name = "</script><b>", field.nodes = 20 }, { name = "=1+1", field.nodes = 30 }]
)");
    Succeed("sweep grid.toml --out out");
    ExpectSound("out",
                {"delivery-ratio-by-radio-loss-rate",
                 "delivery-ratio-by-case",
                 "first-death-round-by-radio-loss-rate",
                 "energy-spent-j-by-case",
                 "means"});
    EXPECT_THAT(Page("out"), Not(HasSubstr("<b>")));

    // The second series, in the order of its values.
    const Texts lines =
        Between(File("out", "delivery-ratio-by-radio-loss-rate.csv"), "\n'=1+1,", "\n");
    ASSERT_EQ(lines.size(), 2);
    const Texts cells = Between("," + lines[1], ",", ",");
    EXPECT_EQ(cells[0], "0.2");
    std::size_t place = 0;
    for (const std::string column : {"runs", "mean", "low", "high"})
    {
        EXPECT_NEAR(
            std::stod(cells.at(++place)),
            std::stod(Ask("out",
                          "SELECT " + column +
                              " FROM means JOIN settings USING (setting) WHERE figure = "
                              "'delivery_ratio' AND `case` = '=1+1' AND `radio.loss_rate` = 0.2")),
            1e-12);
    }
}

TEST_F(ReportPage, ALongRunIsThinnedAndSaysSo)
{
    Succeed("run clean --set rounds=520 --set energy.initial_j=1000 --set protocol.round_s=3 --out "
            "out");
    EXPECT_EQ(Ask("out", "SELECT min(round) || ' ' || count(*) FROM node_rounds"), "8 6500");
    EXPECT_THAT(Page("out"),
                AllOf(HasSubstr("thinned to one round in 8; records.h5"),
                      HasSubstr("As each round ends. Thinned to one round in 2.")));
}

TEST_F(ReportPage, ThinningKeepsTheLastRoundOfEachArm)
{
    Succeed("run small.toml --compare --out out --no-report");
    Change("out",
           "WITH RECURSIVE later(round) AS (SELECT 15 UNION SELECT round + 1 FROM later WHERE "
           "round < 600) INSERT INTO comparison_rounds SELECT arm, later.round, time_s, 7, heads, "
           "frames_sent, energy_spent_j, energy_left_j, sensed, delivered, pending, 0, 0, 0, 0, 0, "
           "0, 0, 0, 0, 0, 0, 0, 0, 0 FROM comparison_rounds AS arms, later WHERE arms.round = 1 "
           "AND (arm = "
           "'clean' OR (arm = 'oracle' AND later.round <= 101)) ORDER BY later.round");
    Succeed("report out");
    EXPECT_THAT(File("out", "alive-by-arm.csv"),
                AllOf(HasSubstr("\n101,oracle,7\n"), Not(HasSubstr("\n101,clean"))));
    EXPECT_THAT(Page("out"), HasSubstr("Run the scenario again without --no-report"));
}

TEST_F(ReportPage, TheHeadlineIsTheTerminals)
{
    // Classes lie ten apart. A test file has some of them, and `named` is what it calls the last.
    const auto write = [&](const char* file, int classes, const std::string& named, int offset) {
        std::string rows = "x,label\n";
        for (int row = 0; row < 20 * classes; ++row)
        {
            const int label = row % classes;
            rows += fmt::format("{}.{}{},{}\n",
                                10 * label,
                                row,
                                offset,
                                label == classes - 1 ? named : Texts{"normal", "dos"}[label]);
        }
        m_scratch.Write(file, rows);
    };
    const auto expect = [&](const std::string& job, const char* terminal, const char* page) {
        const std::string command = "evaluate three.csv --resample none --out out --force ";
        EXPECT_THAT(Shell(command + job).out, HasSubstr(terminal));
        EXPECT_THAT(Page("out"), HasSubstr(page));
    };
    write("three.csv", 3, "flooding", 1);
    write("two.csv", 2, "dos", 2);
    write("mislabelled.csv", 3, "dos", 2);

    expect("--model decision-tree --test two.csv", "macro-F1 1.0000", "a macro-F1 of 1.0000,");
    expect("--model decision-tree --test two.csv --task binary",
           "MCC 1.0000",
           "<dl>\n<div><dt>MCC of");
    expect("--model decision-tree --test mislabelled.csv",
           "macro-F1 0.8333,",
           "a macro-F1 of 0.8333,");
    write("one.csv", 1, "normal", 2);
    expect("--model decision-tree --test one.csv",
           "false-positive rate 0.0000",
           "a false-positive rate of 0.0000,");
    expect("--model decision-tree,knn --test two.csv",
           "knn: macro-F1 1.0000",
           "decision-tree and knn tied for the highest score");
}

TEST_F(ReportPage, TheHeadlineFollowsAStoredTwoClasses)
{
    Succeed("run small.toml --out out");
    EXPECT_THAT(Page("out"), HasSubstr("reached an MCC of"));
    Change("out", "UPDATE scores SET two_classes = 0");
    Succeed("report out --force");
    EXPECT_THAT(Page("out"), HasSubstr("reached a macro-F1 of"));
}

TEST_F(ReportPage, ASweepDoesNotLeadWithWhatOnlySomeRunsHave)
{
    m_scratch.Write("grid.toml",
                    "rounds = 2\nfield.nodes = 20\n[sweep]\nseeds = 2\nradio.loss_rate = [0, 0.5]");
    Succeed("sweep grid.toml --out out --no-report");
    const auto opening = [&] {
        Succeed("report out --force");
        return Between(Page("out"), "<header>", "</header>").at(0);
    };
    Change("out",
           "INSERT INTO means (setting, figure, runs, mean) VALUES (0, 'first_death_round', 2, 1), "
           "(1, 'first_death_round', 2, 2); UPDATE runs SET alive = 19");
    EXPECT_THAT(
        opening(),
        HasSubstr(
            "First death (round), as a mean over the seeds, was best with radio.loss_rate = 0.5"));
    Change("out", "UPDATE means SET runs = 1 WHERE figure = 'first_death_round' AND setting = 1");
    EXPECT_THAT(opening(), AllOf(HasSubstr("Delivery, as a mean"), Not(HasSubstr("First death"))));
    EXPECT_THAT(Page("out"), HasSubstr("Some runs lack this outcome"));

    // Nor with what differs only by rounding errors.
    Change("out", "UPDATE means SET mean = 0.5 + 1e-15 * setting WHERE figure = 'delivery_ratio'");
    EXPECT_THAT(opening(), HasSubstr("Energy spent (J), as a mean"));
}

} // namespace
} // namespace ns3::wsn::test
