// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_FIXTURE_H
#define WSN_REPORT_FIXTURE_H

#include "test/harness/program-fixture.h"

namespace ns3::wsn::test
{

/// Has small inputs for the jobs that write a report.
class ReportFixture : public ProgramFixture
{
  protected:
    ReportFixture()
    {
        m_scratch.Write("small.toml", R"(rounds = 14
field.nodes = 40
energy.initial_j = 4
[ids]
model = "decision-tree"
warmup_rounds = 6
response = "isolate"
[[attack]]
type = "blackhole"
share = 0.1
head_probability = 0.5
)");
        // Three classes that overlap, and three columns, under names that must stay text.
        const std::vector<std::string> classes{"</script><b>", "`id`", "=1+1"};
        std::string rows = "</script><b>,`id`,=1+1,label\n";
        for (int row = 0; row < 150; ++row)
        {
            rows += std::to_string(row % 3 * 10 + row % 17) + "," + std::to_string(row) + "," +
                    classes[row % 7 % 3] + "," + classes[row % 3] + "\n";
        }
        m_scratch.Write("odd.csv", rows);
    }

    std::string Page(const std::string& folder) const
    {
        return ReadFile(m_scratch / folder / "report.html");
    }

    std::string File(const std::string& folder, const std::string& name) const
    {
        return ReadFile(m_scratch / folder / "report-files" / name);
    }

    void Change(const std::string& folder, const std::string& sql) const
    {
        SQLite::Database((m_scratch / folder / "results.sqlite").string(), SQLite::OPEN_READWRITE)
            .exec(sql);
    }
};

} // namespace ns3::wsn::test

#endif // WSN_REPORT_FIXTURE_H
