// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/cli/browser-fixture.h"

namespace ns3::wsn::test
{
namespace
{

using testing::HasSubstr;
using testing::IsEmpty;

TEST_F(ReportInBrowser, TheFieldFollowsTheSliderAndTheMouse)
{
    Succeed("run small.toml --out out");
    ExpectToFit("out");
    for (const int widthPx : {1400, 400})
    {
        m_browser->Open(m_scratch / "out/report.html", widthPx);
        EXPECT_THAT(Text("field-story"),
                    HasSubstr(Ask("out", "SELECT sentence FROM reasons" + Shown())));
        EXPECT_NE(Ask("out", "SELECT predicted FROM verdicts" + Shown()), "normal");
        ExpectTheStoredRecord();
        const std::string round = Text("field-round").substr(6);
        EXPECT_EQ(
            Pairs("#field-key li")["Caught"].dump(),
            Ask("out",
                "SELECT count(*) FROM verdicts JOIN nodes USING (node) WHERE predicted = label "
                "AND label != 'normal' AND round = " +
                    round));

        const std::string picture = "document.getElementById('field-map').toDataURL()";
        const Json before = m_browser->Evaluate(picture);
        m_browser->Click("field-slider", 0.99);
        EXPECT_EQ(Text("field-round"), "Round 14");
        EXPECT_TRUE(m_browser->Evaluate(picture) != before);
        EXPECT_EQ(Pairs("#field-key li")["Dead"].dump(),
                  Ask("out", "SELECT nodes - alive FROM runs"));
        m_browser->Click("field-slider", 0.01);
        EXPECT_EQ(Text("field-round"), "Round 1");

        m_browser->Click("field-map", 0.8, 0.2);
        EXPECT_EQ(Ask("out", "SELECT min(x_m, y_m) > 60 FROM node_rounds" + Shown()), "1");
        ExpectTheStoredRecord();
        m_browser->Click("field-map", 0.2, 0.8);
        EXPECT_EQ(Ask("out", "SELECT max(x_m, y_m) < 40 FROM node_rounds" + Shown()), "1");
    }
    m_browser->Click("field-play");
    EXPECT_EQ(Text("field-play"), "Pause");
    m_browser->Evaluate("new Promise((done) => new MutationObserver(() => done())"
                        ".observe(document.getElementById('field-round'), { childList: true }))");
    m_browser->Click("field-play");
    EXPECT_EQ(Text("field-play"), "Play");
    EXPECT_NE(Text("field-round"), "Round 1");
    EXPECT_THAT(m_browser->Complaints(), IsEmpty());
}

TEST_F(ReportInBrowser, OddNamesStayText)
{
    Succeed("evaluate odd.csv --model decision-tree --out evaluate");
    ExpectToFit("evaluate");
    EXPECT_THAT(Text("classes-decision-tree"), HasSubstr("</script><b>"));
    EXPECT_THAT(Text("confusion-decision-tree"), HasSubstr("</script><b>"));
    EXPECT_EQ(m_browser->Evaluate("document.querySelectorAll('b').length"), 0);

    // A scenario's name has a slash only as a path, and an attack takes its label from its code.
    m_scratch.Write("</script><b>`id`=1+1.toml", ReadFile(m_scratch / "small.toml"));
    Succeed("run '</script><b>`id`=1+1.toml' --out out");
    Ask("out", "UPDATE nodes SET attack = '</script><b>' RETURNING 1");
    Succeed("report out --force");
    ExpectToFit("out");
    EXPECT_THAT(Text("field-story"), HasSubstr("(</script><b>)"));
    EXPECT_THAT(m_browser->Evaluate("document.title").get<std::string>(), HasSubstr("<b>`id`=1+1"));
    EXPECT_THAT(m_browser->Evaluate("document.body.innerText").get<std::string>(),
                HasSubstr("wsn-ids run '</script><b>`id`=1+1.toml'"));
    EXPECT_THAT(m_browser->Complaints(), IsEmpty());
}

TEST_F(ReportInBrowser, TheBrowserNoticesErrorsAndRequests)
{
    m_browser->Open(m_scratch.Write("bad.html", "<img src='other.png'><script>nothing()</script>"),
                    400);
    EXPECT_THAT(
        m_browser->Complaints(),
        testing::IsSupersetOf({HasSubstr("requestWillBeSent"), HasSubstr("exceptionThrown")}));
}

} // namespace
} // namespace ns3::wsn::test
