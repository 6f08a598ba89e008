// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_BROWSER_FIXTURE_H
#define WSN_BROWSER_FIXTURE_H

#include "test/cli/browser.h"
#include "test/cli/report-fixture.h"

namespace ns3::wsn::test
{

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
        return m_browser->Evaluate("document.querySelector('#" + id + "').textContent");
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

    /// The texts of some items, by what their first and last parts say.
    Json Pairs(const std::string& selector) const
    {
        return m_browser->Evaluate(
            "Object.fromEntries([...document.querySelectorAll('" + selector +
            "')].map(({ lastChild }) => [lastChild.previousSibling.textContent, "
            "parseFloat(lastChild.textContent)]))");
    }

    void ExpectTheStoredRecord() const
    {
        const Json record = Pairs("#field-record summary");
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

} // namespace ns3::wsn::test

#endif // WSN_BROWSER_FIXTURE_H
