// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/cli/browser.h"
#include "test/cli/report-fixture.h"

namespace ns3::wsn::test
{
namespace
{

using testing::HasSubstr;
using testing::IsEmpty;

class ReportInBrowser : public ReportFixture
{
  protected:
    void SetUp() override
    {
        if (!Browser::IsInstalled())
        {
            GTEST_SKIP() << "chromium is not on PATH";
        }
        m_browser = std::make_unique<Browser>();
    }

    std::string Text(const std::string& id) const
    {
        return m_browser->Evaluate("document.getElementById('" + id + "').textContent");
    }

    std::string Node() const
    {
        return m_browser->Evaluate("document.getElementById('field-node').value");
    }

    /// What picks the shown node and round in a query.
    std::string Shown() const
    {
        return " WHERE node = " + Node() + " AND round = " + Text("field-round").substr(6);
    }

    /// The texts of an element's items, by what their first and last parts say.
    Json Pairs(const std::string& id) const
    {
        return m_browser->Evaluate(
            "Object.fromEntries([...document.getElementById('" + id +
            "').children].map(({ lastChild }) => [lastChild.previousSibling.textContent, "
            "parseFloat(lastChild.textContent)]))");
    }

    void ExpectTheStoredRecord() const
    {
        const Json record = Pairs("field-record");
        EXPECT_EQ(record.size(), 19);
        for (const auto& [name, shown] : record.items())
        {
            const double stored =
                std::stod(Ask("out", "SELECT " + name + " FROM node_rounds" + Shown()));
            EXPECT_NEAR(shown.get<double>(), stored, 5e-5 * std::abs(stored)) << name;
        }
    }

    void ExpectToFit(const std::string& folder) const
    {
        for (const int widthPx : {1400, 400})
        {
            m_browser->Open(m_scratch / folder / "report.html", widthPx);
            EXPECT_LE(m_browser->Evaluate("document.documentElement.scrollWidth"), widthPx);
            EXPECT_GE(m_browser->Evaluate("document.querySelector('svg').clientWidth"), 320);
        }
    }

    std::unique_ptr<Browser> m_browser;
};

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
            Pairs("field-key")["Caught"].dump(),
            Ask("out",
                "SELECT count(*) FROM verdicts JOIN nodes USING (node) WHERE predicted = label "
                "AND label != 'normal' AND round = " +
                    round));

        const std::string picture = "document.getElementById('field-map').toDataURL()";
        const Json before = m_browser->Evaluate(picture);
        m_browser->Click("field-slider", 0.99);
        EXPECT_EQ(Text("field-round"), "Round 14");
        EXPECT_TRUE(m_browser->Evaluate(picture) != before);
        EXPECT_EQ(Pairs("field-key")["Dead"].dump(), Ask("out", "SELECT nodes - alive FROM runs"));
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
