// SPDX-License-Identifier: GPL-2.0-or-later

// Each kind of page answers its own question, in a browser; and its tables fit a paper.

#include "test/cli/browser-fixture.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>

namespace ns3::wsn::test
{
namespace
{

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class PageAnswers : public ReportInBrowser
{
  protected:
    /// Runs a job, checks its page at both widths and its tables on paper, and gives its answer.
    std::string AnswerOf(const std::string& job) const
    {
        Succeed(job + " --out out --force");
        ExpectToFit("out");
        EXPECT_THAT(m_browser->Complaints(), IsEmpty());
        ExpectTablesToFitAnArticle();
        return m_browser->Evaluate("document.querySelector('.answer').textContent");
    }

    std::string Header() const
    {
        return m_browser->Evaluate("document.querySelector('header').textContent");
    }

  private:
    void ExpectTablesToFitAnArticle() const
    {
        if (Script("command -v pdflatex").status != 0)
        {
            GTEST_SKIP() << "pdflatex is not on PATH";
        }
        const ProgramResult paper = Script(R"(cd out/report-files && {
echo '\documentclass{article}\begin{document}'
for table in *.tex; do echo "\\input{$table}\\clearpage"; done
echo '\end{document}'; } >../paper.tex && pdflatex -halt-on-error -output-directory=.. ../paper.tex)");
        EXPECT_EQ(paper.status, 0) << paper.out;
        EXPECT_THAT(paper.out, AllOf(HasSubstr("settings.tex"), Not(HasSubstr("Overfull"))));
    }
};

TEST_F(PageAnswers, ALifetimeRunGivesItsThreeDeathsTheirMapAndAllItsLosses)
{
    const std::string answer = AnswerOf("run heinzelman-2000 --set energy.initial_j=0.3");
    EXPECT_THAT(answer,
                testing::StartsWith(
                    Ask("out",
                        "SELECT printf('The first sensor died in round %,d, half were dead in "
                        "round %,d, and the last died in round %,d.', first_death_round, "
                        "half_death_round, last_death_round) FROM runs")));
    EXPECT_THAT(Text("deaths"),
                HasSubstr("rounds " + Ask("out", "SELECT first_death_round FROM runs") + " to "));
    EXPECT_THAT(Text("deaths"), HasSubstr("lies outside this map"));
    EXPECT_THAT(File("out", "deaths.csv"), Not(HasSubstr("base station")));

    ASSERT_THAT(Text("losses-by-round"), HasSubstr("sum of 2 rounds"));
    EXPECT_EQ(m_browser
                  ->Evaluate("JSON.parse(document.querySelector('#losses-by-round "
                             "script').textContent).columns[1].values.reduce((a, b) => a + b)")
                  .dump(),
              Ask("out", "SELECT sum(readings) FROM fates WHERE fate GLOB 'lost_*'"));

    AnswerOf("run textbook --set energy.initial_j=0.02 --set 'field.base_station_m=[50, 140]'");
    EXPECT_THAT(File("out", "deaths.csv"), HasSubstr("base station"));
}

TEST_F(PageAnswers, AnEvaluationSaysWhetherTheLeadIsRealAndShowsAlarmsOnHonestHeads)
{
    Succeed("sweep grayhole --set rounds=20 --set sweep.seeds=5 --set radio.loss_rate=0.1 --out "
            "runs --no-report");
    EXPECT_THAT(
        AnswerOf("evaluate runs/records.h5 --context --model random-forest,isolation-forest"),
        HasSubstr("Its lead over isolation-forest is real"));
    EXPECT_THAT(Header(), HasSubstr("of honest heads' turns accused"));
    EXPECT_THAT(Text("honest-heads"), HasSubstr("isolation-forest"));
    EXPECT_THAT(AnswerOf("evaluate runs/records.h5 --resample none --model random-forest,xgboost"),
                HasSubstr("may be chance"));
}

TEST_F(PageAnswers, AnExplanationRanksByAClasssOwnRowsAndNamesItsRows)
{
    // `wide` rules both attacks out in nearly all rows. In their own rows, `sign` tells them apart.
    std::string rows = "round,node,wide,sign,label\n";
    for (int row = 0; row < 400; ++row)
    {
        const int kind = row % 10;
        rows += fmt::format("{},{},{},{},{}\n",
                            1 + row / 20,
                            row % 20,
                            row * 7 % 5 + (kind < 2 ? 9 : 0),
                            row * 3 % 7 + (kind == 0 ? 9 : 0),
                            kind == 0   ? "dos"
                            : kind == 1 ? "scan"
                                        : "normal");
    }
    m_scratch.Write("a.csv", rows);
    Succeed("train a.csv --features wide,sign --out m.h5");
    EXPECT_THAT(AnswerOf("explain m.h5 a.csv --row 21"),
                HasSubstr("Row 21 (round 2, node 0, labelled dos) was flagged as dos."));
    EXPECT_THAT(Text("shap-force-row-21"), HasSubstr("Row 21, node 0, round 2, labelled dos"));
    for (const std::string label : {"dos", "scan", "normal"})
    {
        const std::string order =
            Ask("out",
                fmt::format("SELECT iif(total(abs(shap_wide)) > total(abs(shap_sign)), 'wide, "
                            "sign', 'sign, wide') FROM shap_values JOIN feature_values USING (row) "
                            "WHERE class = label AND label = '{}'",
                            label));
        EXPECT_THAT(Text("importance-by-class"), HasSubstr(label + order));
    }
}

TEST_F(PageAnswers, AnExplanationSaysWhatTheFeaturesMean)
{
    Succeed("run demo --set ids=false --set rounds=20 --out run --no-report");
    Succeed("train run/records.h5 --model decision-tree --resample none --out m.h5");
    AnswerOf("explain m.h5 run/records.h5 --rows 50");
    EXPECT_THAT(Text("meanings"), HasSubstr(EmptyRecords().Get("adv_sent").description));
}

TEST_F(PageAnswers, ASweepNamesTheBestValueOfAnAxisInEachCase)
{
    AnswerOf("sweep textbook --set rounds=3 --set sweep.seeds=3 --set "
             "'sweep.radio.loss_rate=[0, 0.4]' --set 'sweep.field.nodes=[40, 60]'");
    EXPECT_THAT(File("out", "best-radio-loss-rate.csv"),
                testing::ContainsRegex("\n40,0,[^\n]*,yes\n60,0,[^\n]*,yes"));

    // Each run has one model, so the models compete with each other.
    AnswerOf(
        "sweep grayhole --set rounds=12 --set sweep.seeds=2 --set ids.warmup_rounds=0 --set "
        "'sweep.ids.model=[\"watchdog\", \"oracle\"]' --set 'sweep.radio.loss_rate=[0.2, 0.3]'");
    EXPECT_THAT(File("out", "best-ids-model.csv"),
                AllOf(HasSubstr("oracle"), Not(HasSubstr("watchdog"))));

    m_scratch.Write("c.toml", R"(extends = "textbook"
rounds = 8
[sweep]
seeds = 2
headline = "first_death_round"
field.nodes = [20, 30]
model = [{ name = "weak", energy.initial_j = 0.002 }, { name = "strong", energy.initial_j = 5 }]
)");
    AnswerOf("sweep c.toml");
    EXPECT_THAT(Text("best-model"), HasSubstr("20strongat least 8"));
    EXPECT_THAT(File("out", "best-model.csv"),
                testing::StartsWith("field.nodes,model,mean,model_2,"));
}

TEST_F(PageAnswers, OneEventInThreeSeedsIsNoLead)
{
    Succeed("sweep textbook --set rounds=2 --set sweep.seeds=3 --set 'sweep.field.nodes=[20, 30]' "
            "--set sweep.headline=honest_nodes_isolated --out out --no-report");
    // The counts 0, 0, 1 have this interval, and it does not reach down to the other setting's 0.
    Change("out",
           "UPDATE means SET mean = 1.0 / 3, low = 0.016, high = 6.2 WHERE setting = 1 AND "
           "figure = 'honest_nodes_isolated'");
    Succeed("report out");
    EXPECT_THAT(Page("out"), HasSubstr("do not tell the best"));
}

TEST_F(PageAnswers, SeedsThatAgreeGiveALeadOnlyIfThereAreFour)
{
    for (const int seeds : {3, 4})
    {
        Succeed("sweep textbook --set rounds=2 --set 'sweep.field.nodes=[20, 30]' --set "
                "sweep.headline=alive --out out --force --set sweep.seeds=" +
                std::to_string(seeds));
        EXPECT_THAT(Page("out"), HasSubstr("was best with field.nodes = 30"));
        EXPECT_EQ(Page("out").find("do not tell the best") != std::string::npos, seeds == 3);
    }
}

TEST_F(PageAnswers, ASweepLeadsWithItsOwnFigureAndShowsWhatWasChanged)
{
    const std::string answer = AnswerOf("sweep energy-heads --set sweep.seeds=2 --set rounds=5 "
                                        "--set 'sweep.protocol.head_fraction=[0.01, 0.05, 0.2]'");
    EXPECT_THAT(answer,
                testing::StartsWith("Energy spent (J), as a mean over the seeds, was best with "
                                    "traffic = one frame, protocol.head_fraction = 0.05: "));
    EXPECT_THAT(answer, HasSubstr("do not tell the best from every other setting"));
    EXPECT_THAT(File("out", "means.tex"), HasSubstr("Row & "));
    const std::string energy = "energy-spent-j-by-protocol-head-fraction";
    EXPECT_THAT(Text(energy + " svg"),
                AllOf(HasSubstr("full rounds"), Not(HasSubstr("one frame"))));
    EXPECT_THAT(Text(energy + "-2 svg"),
                AllOf(HasSubstr("one frame"), Not(HasSubstr("full rounds"))));
    EXPECT_THAT(
        m_browser->Evaluate("document.body.innerText").get<std::string>(),
        HasSubstr("What the command line changed in the campaign\nsweep.seeds=2\nrounds=5"));

    AnswerOf("sweep textbook --set rounds=3 --set 'sweep.radio.loss_rate=[0, 0.2]'");
    EXPECT_THAT(Header() + Text("section-1"),
                AllOf(HasSubstr("delivery_ratio"), Not(HasSubstr("offered"))));
    EXPECT_THAT(
        Printed("sweep textbook --no-report --set rounds=200 --set "
                "sweep.headline=first_death_round --set 'sweep.energy.initial_j=[0.01, 5, 50]'"),
        HasSubstr("best with energy.initial_j = 5 and with energy.initial_j = 50: at least 200"));
    ExpectRefusal("sweep energy-heads --set sweep.headline=energy", "energy_spent_j");
}

TEST_F(PageAnswers, ThePagesOfALargeFieldOfARoutedNetworkAndOfThePapersWork)
{
    AnswerOf("run large --set rounds=2");
    EXPECT_THAT(Text("field-story"), Not(IsEmpty()));
    AnswerOf("run rpl --set rounds=4 --set ids.model=watchdog "
             "--set ids.warmup_rounds=0 --set attack.type=wormhole --compare");
    EXPECT_THAT(Text("field-story"), HasSubstr("next hop"));
    EXPECT_THAT(Text("field-key"), Not(HasSubstr("head")));

    Succeed(
        "sweep demo --set ids=false --set rounds=30 --set sweep.seeds=3 --out runs --no-report");
    Succeed("convert runs/records.h5 old.csv --layout wsn-ds");
    AnswerOf("reproduce mlstl old.csv --model decision-tree --folds 2");
    AnswerOf("reproduce dcnn-sa runs/records.h5 --classes normal,grayhole --model random-forest "
             "--part models --folds 2");
    Succeed("sweep benchmark --set sweep.size=0.01 --set rounds=6 --out tracks --no-report");
    EXPECT_THAT(AnswerOf("reproduce benchmark tracks/reported.h5 --model decision-tree,anomaly"),
                HasSubstr("on the track unseen-attacks"));
}

} // namespace
} // namespace ns3::wsn::test
