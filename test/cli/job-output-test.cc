// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/data-jobs.h"
#include "jobs/model-jobs.h"
#include "test/harness/program-fixture.h"
#include "test/ids/toy-tables.h"

#include <regex>

namespace ns3::wsn::test
{
namespace
{

using testing::HasSubstr;

class LibraryFront : public ProgramFixture
{
  protected:
    void SetUp() override
    {
        WriteTable(ToyRuns(3, 0.8), m_data);
    }

    const std::filesystem::path m_data{m_scratch / "toy.h5"};
    Notes m_notes;
};

TEST_F(LibraryFront, GetsWhatTheProgramPrintsAndAPage)
{
    const JobOutput output = InspectJob{{m_data}}.Run(m_notes);
    EXPECT_EQ(output.Text(), Printed("inspect " + ShellWord(m_data)));
    EXPECT_EQ(output.JsonText(m_notes), Printed("inspect --json " + ShellWord(m_data)));
    EXPECT_THAT(output.Page(m_notes), HasSubstr("<td class=\"text\">blackhole</td><td>120</td>"));
}

TEST_F(LibraryFront, TheTextOfStoredResultsIsPartOfTheirPage)
{
    EvaluateJob job{{{m_data}}, {ChooseModels({"decision-tree"}, {})}};
    job.options.folds.count = 3;
    job.destination = {m_scratch / "out", false, true};
    const JobOutput output = job.Run(m_notes);
    EXPECT_FALSE(std::filesystem::exists(m_scratch / "out/report.html"));
    const std::string page = output.Page(m_notes);
    EXPECT_EQ(page, ReadFile(m_scratch / "out/report.html"));
    const std::string text = output.Text();
    const std::regex score(R"(\d\.\d{4})");
    const std::vector<std::string> scores(
        std::sregex_token_iterator(text.begin(), text.end(), score),
        std::sregex_token_iterator());
    EXPECT_GT(scores.size(), 30);
    for (const std::string& shown : scores)
    {
        EXPECT_NE(page.find(shown), std::string::npos) << shown;
    }
}

} // namespace

} // namespace ns3::wsn::test
