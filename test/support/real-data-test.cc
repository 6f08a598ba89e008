// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/harness.h"

namespace ns3::wsn::test
{
namespace
{

TEST(RealData, ATestIsSkippedOnlyIfNoFolderIsNamed)
{
    const Scratch scratch;
    const auto runWith = [&](const char* setting) {
        return scratch.Run({setting,
                            BuildPath("test/wsn-ids-tests").string(),
                            "--gtest_filter=Positions.TheIntelLabLoadsAsItIs"},
                           "env");
    };
    for (const char* setting : {"--unset=WSN_IDS_DATA", "WSN_IDS_DATA="})
    {
        const ProgramResult skipped = runWith(setting);
        EXPECT_EQ(skipped.status, 0) << setting;
        // The output is not shown, since ctest would take this test for a skipped one.
        EXPECT_NE(skipped.out.find("WSN_IDS_DATA is not set"), std::string::npos) << setting;
    }
    const ProgramResult failed = runWith("WSN_IDS_DATA=.");
    EXPECT_EQ(failed.status, 1);
    EXPECT_NE(failed.out.find("has no intel-lab-positions.txt"), std::string::npos);
}

} // namespace
} // namespace ns3::wsn::test
