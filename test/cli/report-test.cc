// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/cli/report-fixture.h"

#include <SQLiteCpp/Statement.h>
#include <fmt/format.h>

#include <cmath>
#include <regex>
#include <set>

namespace ns3::wsn::test
{
namespace
{

namespace fs = std::filesystem;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using Texts = std::vector<std::string>;

/// What lies between each `open` and the next `close`.
Texts
Between(const std::string& text, const std::string& open, const std::string& close)
{
    Texts parts;
    for (auto at = text.find(open); at != std::string::npos; at = text.find(open, at))
    {
        at += open.size();
        parts.push_back(text.substr(at, text.find(close, at) - at));
    }
    return parts;
}

class ReportPage : public ReportFixture
{
  protected:
    std::string File(const std::string& folder, const std::string& name) const
    {
        return ReadFile(m_scratch / folder / "report-files" / name);
    }

    void Change(const std::string& folder, const std::string& sql) const
    {
        SQLite::Database((m_scratch / folder / "results.sqlite").string(), SQLite::OPEN_READWRITE)
            .exec(sql);
    }

    std::set<double> StoredNumbers(const std::string& folder) const
    {
        const SQLite::Database database((m_scratch / folder / "results.sqlite").string());
        std::set<double> numbers;
        SQLite::Statement tables(database, "SELECT name FROM sqlite_master WHERE type = 'table'");
        while (tables.executeStep())
        {
            SQLite::Statement rows(database, "SELECT * FROM " + tables.getColumn(0).getString());
            while (rows.executeStep())
            {
                for (int i = 0; i < rows.getColumnCount(); ++i)
                {
                    numbers.insert(rows.getColumn(i).getDouble());
                }
            }
        }
        return numbers;
    }

    /// The numbers of the page's opening and tables that round no stored one.
    Texts UnstoredInPage(const std::string& folder, const std::string& page) const
    {
        const std::set<double> stored = StoredNumbers(folder);
        Texts texts = Between(page, "<td>", "</td>");
        EXPECT_GE(texts.size(), 4);
        texts.push_back(Between(page, "<header>", "</header>").at(0));
        const std::regex number(R"((?:^|[ >])(-?\d+(?:,\d{3})*(?:\.(\d+))?(e[-+]\d+)?)(%?))");
        Texts strays;
        for (const std::string& text : texts)
        {
            for (std::sregex_iterator found(text.begin(), text.end(), number), end; found != end;
                 ++found)
            {
                const double unit = found->length(4) > 0 ? 0.01 : 1;
                const double shown =
                    unit * std::stod(std::regex_replace(found->str(1), std::regex(","), ""));
                const double slack =
                    unit * std::stod("0.5001" + found->str(3)) * std::pow(10, -found->length(2));
                if (stored.lower_bound(shown - slack) == stored.upper_bound(shown + slack))
                {
                    strays.push_back(found->str(1));
                }
            }
        }
        return strays;
    }

    /// The numbers of the CSV files that are not stored, to the last bit. Shades are not numbers
    /// of the page.
    Texts UnstoredInFiles(const std::string& folder) const
    {
        const std::set<double> stored = StoredNumbers(folder);
        Texts strays;
        for (const auto& entry : fs::directory_iterator(m_scratch / folder / "report-files"))
        {
            if (entry.path().extension() != ".csv")
            {
                continue;
            }
            std::istringstream lines(ReadFile(entry.path()));
            Texts names;
            for (std::string line; std::getline(lines, line);)
            {
                const Texts cells = Between("," + line, ",", ",");
                names = names.empty() ? cells : names;
                for (std::size_t i = 0; i < cells.size() && cells.size() == names.size(); ++i)
                {
                    char* end = nullptr;
                    const double value = std::strtod(cells[i].c_str(), &end);
                    if (!cells[i].empty() && *end == '\0' && stored.count(value) == 0 &&
                        names[i] != "shade" && cells[0] != "all other features")
                    {
                        strays.push_back(entry.path().filename().string() + ": " + cells[i]);
                    }
                }
            }
        }
        return strays;
    }

    /// The page has these exhibits, each with its files; its numbers are the stored ones; and the
    /// results alone give it again.
    void ExpectSound(const std::string& folder, const Texts& exhibits) const
    {
        const std::string page = Page(folder);
        const Texts figures = Between(page, "<figure class=\"plot\" id=\"", "\"");
        Texts all = Between(page, "<figure class=\"grid\" id=\"", "\"");
        for (const std::string& table : all)
        {
            EXPECT_THAT(File(folder, table + ".tex"), HasSubstr("\\end{tabular}"));
            EXPECT_NE(File(folder, table + ".csv"), "");
        }
        for (const std::string& figure : figures)
        {
            EXPECT_THAT(File(folder, figure + ".svg"), HasSubstr("</svg>"));
            EXPECT_THAT(File(folder, figure + ".pdf"), HasSubstr("%%EOF"));
            EXPECT_NE(File(folder, figure + ".csv"), "");
            all.push_back(figure);
        }
        EXPECT_THAT(all, testing::IsSupersetOf(exhibits));
        EXPECT_EQ(Between(page, "<svg", ">").size(), figures.size());
        EXPECT_THAT(Between(page, "<pre tabindex=\"0\">", "</pre>").back(),
                    testing::StartsWith("wsn-ids "));
        EXPECT_THAT(UnstoredInPage(folder, page), testing::IsEmpty());
        EXPECT_THAT(UnstoredInFiles(folder), testing::IsEmpty());

        const std::string copy = folder + "-copy";
        fs::create_directory(m_scratch / copy);
        fs::copy(m_scratch / folder / "results.sqlite", m_scratch / copy);
        Succeed("report " + copy);
        EXPECT_TRUE(Page(copy) == page);
    }
};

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

TEST_F(ReportPage, TreesGiveReasonsForEveryAlarmAndOtherModelsForEachNodesFirst)
{
    const std::string alarms = "FROM verdicts WHERE predicted != 'normal'";
    const std::string reasons =
        "SELECT count(*) FROM reasons JOIN verdicts USING (round, node) WHERE "
        "sentence LIKE 'Node ' || node || ' was flagged as ' || predicted || '%'";
    Succeed("run small.toml --set ids.response=none --out trees");
    EXPECT_EQ(Ask("trees", reasons), Ask("trees", "SELECT count(*) " + alarms));
    Succeed("run small.toml --set ids.response=none --set ids.model=knn --out knn");
    EXPECT_EQ(Ask("knn", reasons), Ask("knn", "SELECT count(DISTINCT node) " + alarms));
    EXPECT_EQ(Ask("knn", "SELECT count(*) > count(DISTINCT node) " + alarms), "1");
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
                 "mcc-by-radio-loss-rate",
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
                AllOf(HasSubstr("Thinned to one round in 8; records.h5"),
                      HasSubstr("As each round ends. Thinned to one round in 2.")));
}

TEST_F(ReportPage, ResultsWithoutTheLaterTablesGiveWhatTheyCan)
{
    Succeed("run small.toml --out run");
    Succeed("evaluate odd.csv --model decision-tree --out evaluate");
    Succeed("train odd.csv --model decision-tree --out model.h5");
    Succeed("explain model.h5 odd.csv --out explain");
    Change("run",
           "DROP TABLE node_rounds; DROP TABLE reasons; DROP TABLE fates; DROP TABLE stations");
    Change("explain", "DROP TABLE feature_values");
    for (const std::string folder : {"run", "evaluate", "explain"})
    {
        Change(folder,
               "DROP TABLE curves; DROP TABLE training; DROP TABLE tuning; ALTER TABLE spread DROP "
               "low; ALTER TABLE spread DROP high; DELETE FROM info WHERE key = 'name'");
        Succeed("report --force " + folder);
    }
    ExpectSound("run", {"delivery", "losses-by-round", "confusion-decision-tree", "map"});
    ExpectSound("evaluate", {"models-by-fold"});
    ExpectSound("explain", {"shap-summary-id"});
    EXPECT_THAT(Page("run"), HasSubstr("Run the scenario again"));
    EXPECT_THAT(Page("evaluate"), HasSubstr("the least and the greatest"));
}

TEST_F(ReportPage, WithoutGnuplotThePageHasAllButTheDrawings)
{
    const ProgramResult result = Shell("run small.toml --out out", "PATH=/nowhere");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, HasSubstr("gnuplot-nox"));
    EXPECT_THAT(Page("out"),
                AllOf(HasSubstr("field-data"), HasSubstr("<td>"), Not(HasSubstr("<svg"))));
    EXPECT_NE(File("out", "alive.csv"), "");
    Succeed("report out --force");
    EXPECT_THAT(Page("out"), HasSubstr("<svg"));
}

TEST_F(ReportPage, ReplacesItsOwnFilesAndNoOthers)
{
    m_scratch.Write("mine/report.html", "mine");
    ExpectRefusal("run small.toml --out mine", "report.html exists already");

    Succeed("run small.toml --out out");
    Succeed("report out");
    m_scratch.Write("out/report.html", "edited");
    ExpectRefusal("report out", "--force");

    m_scratch.Write("out/report-files/mine.gp", "mine");
    Succeed("run clean --set rounds=2 --out out --force");
    EXPECT_THAT(m_scratch.List(), Not(Contains(HasSubstr("confusion"))));
    Succeed("run clean --set rounds=2 --out out --force --no-report");
    EXPECT_THAT(m_scratch.List(), Not(Contains("out/report.html")));
    EXPECT_THAT(m_scratch.List(), Contains(HasSubstr("report-files/")).Times(1));
    EXPECT_EQ(File("out", "mine.gp"), "mine");
}

TEST_F(ReportPage, AJobKeepsItsResultsIfTheReportCannotBeWritten)
{
    m_scratch.Write("out/report-files", "a file");
    const ProgramResult result = Shell("run clean --set rounds=2 --out out");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, HasSubstr("their report could not be written"));
    EXPECT_THAT(result.out, Not(HasSubstr("report.html")));
    EXPECT_EQ(Ask("out", "SELECT rounds FROM runs"), "2");
}

TEST_F(ReportPage, RefusesWhatIsNotResults)
{
    ExpectRefusal("report nowhere", "nowhere is not a folder with results.sqlite");
    m_scratch.Write("text/results.sqlite", std::string(200, 'x'));
    ExpectRefusal("report text", "is damaged, or is not a file of results");
    Succeed("run clean --set rounds=2 --out out --no-report");
    Change("out", "DELETE FROM runs");
    ExpectRefusal("report out", "is damaged");
    Change("out", "UPDATE info SET value = '99' WHERE key = 'format_version'");
    ExpectRefusal("report out", "has format 99");
}

} // namespace
} // namespace ns3::wsn::test
