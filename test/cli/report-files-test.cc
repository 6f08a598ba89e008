// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/cli/report-fixture.h"

namespace ns3::wsn::test
{
namespace
{

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using ReportFiles = ReportFixture;

TEST_F(ReportFiles, WithoutGnuplotThePageHasAllButTheDrawings)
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

TEST_F(ReportFiles, ADrawingThatGnuplotCouldNotFinishFailsTheReport)
{
    m_scratch.WriteProgram("bin/gnuplot", "#!/bin/sh\necho '<svg' >alive.svg\n");
    EXPECT_EQ(Shell("run small.toml --out out", "PATH=bin").status, 1);
    EXPECT_THAT(m_scratch.List(), Not(Contains("out/report.html")));
    Succeed("report out");
}

TEST_F(ReportFiles, ReplacesItsOwnFilesAndNoOthers)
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

TEST_F(ReportFiles, AJobKeepsItsResultsIfTheReportCannotBeWritten)
{
    m_scratch.Write("out/report-files", "a file");
    const ProgramResult result = Shell("run clean --set rounds=2 --out out");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, HasSubstr("their report could not be written"));
    EXPECT_THAT(result.out, Not(HasSubstr("report.html")));
    EXPECT_EQ(Ask("out", "SELECT rounds FROM runs"), "2");
}

} // namespace
} // namespace ns3::wsn::test
