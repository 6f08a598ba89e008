// SPDX-License-Identifier: GPL-2.0-or-later

// What a reader can find out from a run's page, in a browser.

#include "test/cli/browser-fixture.h"

#include <regex>

namespace ns3::wsn::test
{
namespace
{

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Each test sees one run, at the width of a desktop and of a phone. The run is long enough for its
/// records to be thinned, and its detector makes every kind of mistake.
class RunInBrowser : public ReportInBrowser, public testing::WithParamInterface<int>
{
  protected:
    void SetUp() override
    {
        ReportInBrowser::SetUp();
        if (IsSkipped())
        {
            return;
        }
        m_scratch.Write("story.toml", R"(rounds = 130
traffic.packets_per_round = 4
radio.loss_rate = 0.15
energy = { initial_j = 1.5, advanced_share = 0.9, advanced_extra = 100 }
attack = [{ type = "blackhole" }, { type = "grayhole", drop_probability = 0.4, share = 0.2 }]
ids = { model = "decision-tree", warmup_rounds = 40, response = "isolate" }
)");
        Succeed("run story.toml --out out");
        Open();
    }

    void TearDown() override
    {
        if (m_browser)
        {
            EXPECT_THAT(m_browser->Complaints(), IsEmpty());
        }
    }

    void Open(const std::string& hash = "") const
    {
        m_browser->Open(m_scratch / ("out/report.html" + hash), GetParam());
    }

    std::string Script(const std::string& code) const
    {
        return m_browser->Evaluate(code);
    }

    /// Opens the first verdict that meets the condition, and gives its round.
    std::string OpenVerdict(const std::string& condition) const
    {
        const std::string first = " FROM verdicts WHERE " + condition + " LIMIT 1";
        Open(Ask("out", "SELECT '#round=' || round || '&node=' || node" + first));
        return Ask("out", "SELECT round" + first);
    }

    void ExpectTheVerdictInView() const
    {
        const Json box = m_browser->Evaluate(
            "document.querySelector('#field-story .verdict').getBoundingClientRect().toJSON()");
        EXPECT_GT(m_browser->Evaluate(
                      "document.getElementById('field-when').getBoundingClientRect().top"),
                  m_browser->Evaluate("document.querySelector('nav').offsetHeight"));
        EXPECT_LT(box["bottom"], m_browser->Evaluate("innerHeight"));
        EXPECT_EQ(Text("field-when"), "in round " + Text("field-round").substr(6));
    }

    void GoBack() const
    {
        m_browser->Evaluate("new Promise((done) => { addEventListener('hashchange', () => "
                            "requestAnimationFrame(() => done())); history.back(); })");
    }

    void TypeNode(const std::string& number) const
    {
        m_browser->Evaluate("document.getElementById('field-node').select()");
        for (const char digit : number)
        {
            m_browser->Press(std::string(1, digit), digit, std::string(1, digit));
        }
    }
};

INSTANTIATE_TEST_SUITE_P(Px,
                         RunInBrowser,
                         testing::Values(1400, 400),
                         testing::PrintToStringParamName());

TEST_P(RunInBrowser, ReasonsAreInPlainWordsAndMeaningsOpenByTouchAndKeyboard)
{
    OpenVerdict("label = 'blackhole' AND predicted = label");
    EXPECT_THAT(Text("field-story"),
                AllOf(HasSubstr("Caught. Node " + Node() + " was flagged as blackhole."),
                      HasSubstr("chance of an attack"),
                      HasSubstr("honest heads")));
    EXPECT_THAT(Query("out", "SELECT sentence FROM reasons WHERE sentence GLOB '*[a-z]_[a-z]*'"),
                IsEmpty());

    Open("#round=2&node=0");
    const std::string meanings = "document.getElementById('field-record').innerText";
    EXPECT_THAT(Script(meanings), Not(HasSubstr("1 for a cluster head")));
    m_browser->Click("field-record summary");
    EXPECT_THAT(Script(meanings), HasSubstr("1 for a cluster head"));
    m_browser->Press("Tab", 9);
    m_browser->Press("Enter", 13, "\r");
    EXPECT_THAT(Script(meanings), HasSubstr("Distance to the node's head"));
}

TEST_P(RunInBrowser, ALinkMayNameTheNodeAlone)
{
    const std::string node =
        Ask("out", "SELECT max(node) FROM verdicts WHERE predicted != 'normal'");
    Open("#node=" + node);
    EXPECT_EQ(Node(), node);
    EXPECT_THAT(Text("field-rounds"), HasSubstr("Warm-up: round 1–40"));
}

TEST_P(RunInBrowser, AnAttackInTheWarmUpIsCalledNotJudged)
{
    Open("#node=" +
         Ask("out", "SELECT min(node) FROM node_events WHERE label != 'normal' AND round <= 40"));
    EXPECT_THAT(Text("field-rounds"), HasSubstr("Not judged: round "));
}

TEST_P(RunInBrowser, ARocCurveIsReadAtTheTopOfItsFirstRise)
{
    const std::string roc = Script("document.querySelector('[id^=roc]').id");
    m_browser->Hover(roc + " .curves", 0.4);
    EXPECT_THAT(Script("document.querySelector('#" + roc + " output').innerText"),
                AllOf(HasSubstr("blackhole: "), Not(HasSubstr(": 0 at 0"))));
}

TEST_P(RunInBrowser, EveryMistakeIsNamedAndListedEvenInARoundThatWasThinnedOut)
{
    ASSERT_EQ(Ask("out", "SELECT value FROM info WHERE key = 'round_stride'"), "2");
    const std::string round =
        OpenVerdict("label != 'normal' AND predicted = 'normal' AND round % 2 = 1");
    EXPECT_THAT(Text("field-story"),
                AllOf(HasSubstr("Missed: it carried out"), HasSubstr("A cluster head.")));
    EXPECT_TRUE(std::regex_search(Text("field-rounds"),
                                  std::regex("Missed: round [^A-Z]*\\b" + round + "(\\D|$)")));
    EXPECT_EQ(Pairs("#field-key li")["Missed"].dump(),
              Ask("out",
                  "SELECT count(*) FROM verdicts WHERE label != 'normal' AND predicted = 'normal' "
                  "AND round = " +
                      round));

    OpenVerdict("label != 'normal' AND predicted NOT IN (label, 'normal')");
    EXPECT_THAT(Text("field-story"), AllOf(HasSubstr("Misnamed"), Not(HasSubstr("Caught"))));

    EXPECT_EQ(m_browser->Evaluate("document.querySelectorAll('#mistakes tbody tr').length").dump(),
              Ask("out", "SELECT min(200, count(*)) FROM verdicts WHERE predicted != label"));
    EXPECT_THAT(Script("document.getElementById('field-marks').ariaLabel"),
                HasSubstr("Warm-up, Missed, False alarms, Misnamed, New bans, Deaths"));
    EXPECT_GT(m_browser->Evaluate("document.getElementById('field-strip').clientWidth"), 300);
}

TEST_P(RunInBrowser, AClickNearAMarkLeadsToItsRoundAndItsNode)
{
    const std::string first = " FROM verdicts WHERE label != 'normal' AND predicted = 'normal' "
                              "ORDER BY round, node LIMIT 1";
    const std::string round = Ask("out", "SELECT round" + first);
    // The second of six lanes, 6 pixels before its first mark. The lanes' names take 84 pixels.
    const double width = m_browser->Evaluate("document.getElementById('field-marks').clientWidth");
    const double x = 84 + (std::stod(round) - 1) / 130 * (width - 84) - 6;
    Open("#round=1&node=" + Ask("out", "SELECT min(node) FROM nodes WHERE attack = 'none'"));
    m_browser->Click("field-marks", x / width, 0.2);
    EXPECT_EQ(Text("field-round"), "Round " + round);
    EXPECT_EQ(Node(), Ask("out", "SELECT node" + first));
    ExpectTheVerdictInView();

    m_browser->Click("field-marks", 20 / width, 0.2); // the lane's name
    EXPECT_EQ(Text("field-round"),
              "Round " + Ask("out",
                             "SELECT min(round) FROM verdicts WHERE label != 'normal' AND "
                             "predicted = 'normal' AND round > " +
                                 round));

    m_browser->Click("field-marks", x / width, 0.98); // under the lanes
    EXPECT_LT(std::stoi(Text("field-round").substr(6)), std::stoi(round));
}

TEST_P(RunInBrowser, TheMistakesFitTheScreenAndTheirLinksBringTheVerdictIntoView)
{
    EXPECT_EQ(m_browser->Evaluate("{ const one = document.querySelector('#mistakes .scroll'); "
                                  "one.scrollWidth - one.clientWidth }"),
              0);
    m_browser->Click("mistakes tbody a");
    ExpectTheVerdictInView();
}

TEST_P(RunInBrowser, BackReturnsToTheOpeningViewAndToTheTableThatWasLeft)
{
    const std::string before = Node() + Text("field-round");
    m_browser->Click("mistakes tbody tr:last-child a");
    ASSERT_NE(Node() + Text("field-round"), before);
    GoBack();
    EXPECT_EQ(Node() + Text("field-round"), before);
    EXPECT_LT(
        m_browser->Evaluate("document.getElementById('mistakes').getBoundingClientRect().top"),
        m_browser->Evaluate("innerHeight / 2"));
}

TEST_P(RunInBrowser, ARoundThatTheBrowserRemembersFromALongerRunIsNotShown)
{
    const std::string before = Text("field-round");
    m_browser->Evaluate("history.replaceState({ round: 131, node: 0 }, ''); "
                        "dispatchEvent(new PopStateEvent('popstate'))");
    EXPECT_EQ(Text("field-round"), before);
}

TEST_P(RunInBrowser, AnAttackerThatDiesInItsTurnCountsAsAttacking)
{
    Succeed("run story.toml --set energy.advanced_share=0 --set energy.initial_j=0.2 --set "
            "ids=false --force --out out");
    const std::string round = Ask("out",
                                  "SELECT round FROM node_events JOIN nodes USING (node) WHERE "
                                  "label != 'normal' AND round = death_round");
    Open("#node=0&round=" + round);
    EXPECT_EQ(Pairs("#field-key li")["Attacking"].dump(),
              Ask("out",
                  "SELECT count(*) FROM node_events WHERE label != 'normal' AND round = " + round));
}

TEST_P(RunInBrowser, ASensorsRoundsAreThoseOfItsRecords)
{
    const std::string node = Ask("out", "SELECT node FROM bans");
    TypeNode(node);
    const std::string own = " WHERE node = " + node;
    EXPECT_THAT(
        Text("field-rounds"),
        AllOf(HasSubstr("Head: round " +
                        Ask("out", "SELECT min(round) FROM node_events" + own + " AND is_head")),
              HasSubstr("Blacklisted: round " +
                        Ask("out", "SELECT min(first_round) FROM bans" + own))));
    Printed("convert out/records.h5 all.sqlite");
    EXPECT_EQ(
        test::Query(
            m_scratch / "all.sqlite",
            "SELECT round, node, is_head, label FROM records WHERE is_head OR label != 'normal'"),
        Query("out", "SELECT * FROM node_events"));

    TypeNode("100");
    EXPECT_THAT(Text("field-story"), HasSubstr("There is no such node"));
    EXPECT_EQ(m_browser->Evaluate("document.getElementById('field-record').clientHeight"), 0);
}

TEST_P(RunInBrowser, TablesSortAndLeadToTheFieldAndBackUndoesThat)
{
    TypeNode("7");
    const std::string before = Text("field-round") + Text("field-story");
    EXPECT_THAT(Script("location.hash"), testing::EndsWith("&node=7"));

    m_browser->Click("mistakes th button");
    m_browser->Click("mistakes th button");
    m_browser->Click("mistakes tbody a");
    EXPECT_EQ(Text("field-round"),
              "Round " + Ask("out",
                             "SELECT max(round) FROM (SELECT round FROM verdicts WHERE predicted "
                             "!= label LIMIT 200)"));
    EXPECT_NE(Ask("out", "SELECT predicted" + (" FROM verdicts" + Shown())),
              Ask("out", "SELECT label FROM verdicts" + Shown()));

    GoBack();
    EXPECT_EQ(Node(), "7");
    EXPECT_EQ(Text("field-round") + Text("field-story"), before);
}

TEST_P(RunInBrowser, CurvesShowTheirValuesAndGoldMeansAMistake)
{
    const std::string readout = "document.querySelector('#alive output').innerText";
    m_browser->Hover("alive .curves", 0.99);
    EXPECT_EQ(Script(readout), "Round: 130\n" + Ask("out", "SELECT alive FROM runs"));
    m_browser->Evaluate("document.querySelector('#alive .curves').focus()");
    m_browser->Press("ArrowLeft", 37);
    EXPECT_THAT(Script(readout), testing::StartsWith("Round: 129\n"));

    EXPECT_THAT(Text("delivery"), HasSubstr("more may be delivered in a round than were sensed"));
    EXPECT_THAT(Script("[...document.querySelectorAll('svg')].map((one) => one.outerHTML).join()"),
                AllOf(HasSubstr("rgb(187,  85, 102)"), Not(HasSubstr("rgb(221, 170,  51)"))));
    EXPECT_LE(m_browser->Evaluate("document.documentElement.scrollWidth"), GetParam());
}

} // namespace
} // namespace ns3::wsn::test
