// SPDX-License-Identifier: GPL-2.0-or-later

// Runs the commands and snippets of the manual, as they stand on its pages.

#include "test/harness/program-fixture.h"

#include <boost/algorithm/string/join.hpp>

#include <sstream>

namespace ns3::wsn::test
{
namespace
{

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

/// Stands for the launcher. All is built and the tests are running; and of a paper's hours of
/// fitting, one model's part will do.
constexpr const char* LAUNCHER = R"(#!/bin/sh
case $* in
build* | test*) ;;
*--model*) exec build/wsn-ids "$@" ;;
reproduce*) exec build/wsn-ids "$@" --model decision-tree ;;
*) exec build/wsn-ids "$@" ;;
esac
)";

/// The lines of a page's fenced blocks in that language. Shell commands name none.
Lines
CodeOf(const std::string& page, const std::string& language)
{
    std::istringstream text(ReadFile(SourcePath(page)));
    Lines code;
    std::string fence;
    for (std::string line; std::getline(text, line);)
    {
        if (line.rfind("```", 0) == 0)
        {
            fence = fence.empty() ? line : "";
        }
        else if (fence == "```" + language)
        {
            code.push_back(line);
        }
    }
    return code;
}

class Pages : public ProgramFixture
{
  protected:
    void SetUp() override
    {
        m_scratch.WriteProgram("wsn-ids", LAUNCHER);
        fs::create_directory_symlink(BuildPath(""), m_scratch / "build");
        for (const char* folder : {"scenarios", "examples"})
        {
            fs::create_directory_symlink(SourcePath(folder), m_scratch / folder);
        }
    }

    /// Runs those of the page's commands that name WSN-DS, or the others, and counts them.
    int RunCommands(const std::string& page, bool onRealData = false) const
    {
        int count = 0;
        for (const std::string& command : CodeOf(page, ""))
        {
            if ((command.substr(0, command.find('#')).find("WSN-DS") != std::string::npos) ==
                onRealData)
            {
                const ProgramResult result = m_scratch.Run({"-c", command}, "sh");
                EXPECT_EQ(result.status, 0) << command << '\n' << result.err;
                ++count;
            }
        }
        return count;
    }

    double Number(const std::string& folder, const std::string& sql) const
    {
        return std::stod(Ask(folder, sql));
    }
};

TEST_F(Pages, TheReadmesCommandsRun)
{
    EXPECT_GE(RunCommands("README.md"), 4);
}

TEST_F(Pages, TheReadmesCommandsOnWsnDsRun)
{
    SKIP_WITHOUT_REAL_DATA("WSN-DS.csv.gz");
    // The header, and a row in 30 of every run.
    m_scratch.Run(
        {"-c", "gzip -dc \"$0\" | awk 'NR % 30 == 1' >WSN-DS.csv", RealData("WSN-DS.csv.gz")},
        "sh");
    EXPECT_GE(RunCommands("README.md", true), 1);
}

TEST_F(Pages, TheTutorialsCommandsRunAndShowWhatItSays)
{
    EXPECT_GE(RunCommands("doc/guides/tutorial.md"), 15);
    EXPECT_EQ(RunCommands("doc/guides/tutorial.md", true), 0) << "the tutorial needs no download";

    const std::string firstDeath = "SELECT first_death_round FROM runs";
    EXPECT_GT(Number("lessons/leach", firstDeath), 8 * Number("lessons/direct", firstDeath));

    const std::string worstLoss =
        "SELECT fate FROM fates WHERE fate LIKE 'lost%' ORDER BY readings DESC";
    EXPECT_EQ(Ask("lessons/blackhole", worstLoss), "lost_dropped");
    EXPECT_EQ(Ask("lessons/grayhole", worstLoss), "lost_dropped");
    EXPECT_EQ(Ask("lessons/scheduling", worstLoss), "lost_collision");
    EXPECT_EQ(Ask("lessons/dos", worstLoss), "lost_collision");
    EXPECT_GT(Number("lessons/flooding", "SELECT delivery_ratio FROM runs"), 0.99);

    const std::string all = " FROM scores WHERE subset = 'all'";
    EXPECT_LT(Number("lessons/plain", "SELECT accuracy - baseline_accuracy" + all), 0);
    EXPECT_GT(Number("lessons/context", "SELECT mcc" + all),
              Number("lessons/plain", "SELECT mcc" + all) + 0.1);
    const std::string resampled = "SELECT macro_f1" + all + " AND model LIKE '%smote%' AND model ";
    EXPECT_GT(Number("lessons/leak", resampled + "LIKE '%paper%'"), 0.95);
    EXPECT_LT(Number("lessons/leak", resampled + "LIKE '%honest%'"), 0.75);

    const std::string ofArm = " FROM comparison WHERE arm = ";
    EXPECT_GT(Number("lessons/defence", "SELECT recovery" + ofArm + "'defended'"), 0.9);
    EXPECT_LE(Number("lessons/faint", "SELECT attackers_isolated" + ofArm + "'watchdog'"), 3);
    EXPECT_GE(Number("lessons/faint", "SELECT attackers_isolated" + ofArm + "'defended'"), 15);
    EXPECT_EQ(Ask("lessons/own", worstLoss), "lost_dropped");
}

TEST_F(Pages, TheWayFromASplitThroughScikitLearnToScoreRuns)
{
    if (m_scratch.Run({"python3", "-c", "import sklearn, pandas"}, "env").status != 0)
    {
        GTEST_SKIP() << "the python3 on PATH lacks scikit-learn or pandas";
    }
    Lines commands = CodeOf("doc/reference/splits.md", "");
    commands.insert(commands.end() - 1, "python3 mine.py");
    m_scratch.Write("mine.py", boost::join(CodeOf("doc/reference/splits.md", "python"), "\n"));
    const ProgramResult result = m_scratch.Run({"-ec", boost::join(commands, "\n")}, "sh");
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out, ::testing::HasSubstr("The track unseen-attacks"));
}

TEST_F(Pages, TheSnippetsThatReadTheOutputsRun)
{
    if (m_scratch.Run({"python3", "-c", "import h5py, pandas"}, "env").status != 0)
    {
        GTEST_SKIP() << "the python3 on PATH lacks h5py or pandas";
    }
    EXPECT_GE(RunCommands("doc/guides/reading-outputs.md"), 1);
    std::string script;
    for (const std::string& line : CodeOf("doc/guides/reading-outputs.md", "python"))
    {
        script += line + '\n';
    }
    const ProgramResult result = m_scratch.Run({"-W", "error", "-c", script}, "python3");
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(
        result.out,
        ::testing::AllOf(::testing::HasSubstr("grayhole"), ::testing::HasSubstr("random-forest")));
}

} // namespace
} // namespace ns3::wsn::test
