// SPDX-License-Identifier: GPL-2.0-or-later

// The tutorial's commands show what it says. test/docs runs the code of the other pages.

#include "test/harness/program-fixture.h"

#include <sstream>

namespace ns3::wsn::test
{
namespace
{

class Tutorial : public ProgramFixture
{
  protected:
    /// Runs the page's commands in a folder that looks like a built checkout, and counts them.
    int RunCommands() const
    {
        m_scratch.WriteProgram(
            "wsn-ids",
            "#!/bin/sh\ncase $1 in build | test) ;; *) exec build/wsn-ids \"$@\" ;; esac\n");
        std::filesystem::create_directory_symlink(BuildPath(""), m_scratch / "build");
        for (const char* folder : {"scenarios", "examples"})
        {
            std::filesystem::create_directory_symlink(SourcePath(folder), m_scratch / folder);
        }
        std::istringstream text(ReadFile(SourcePath("doc/guides/tutorial.md")));
        int count = 0;
        bool inCommands = false;
        for (std::string line; std::getline(text, line);)
        {
            if (line.rfind("```", 0) == 0)
            {
                inCommands = line.rfind("```sh", 0) == 0;
            }
            else if (inCommands)
            {
                const ProgramResult result = m_scratch.Run({"-c", line}, "sh");
                EXPECT_EQ(result.status, 0) << line << '\n' << result.err;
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

TEST_F(Tutorial, ItsCommandsRunAndShowWhatItSays)
{
    EXPECT_GE(RunCommands(), 15);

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

} // namespace
} // namespace ns3::wsn::test
