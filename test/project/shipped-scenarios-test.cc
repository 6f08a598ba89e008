// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/campaign/rehearsal.h"
#include "test/harness/program-fixture.h"

#include "ns3/wsn-classifier.h"

namespace ns3::wsn::test
{
namespace
{

using ShippedRuns = ProgramFixture;

TEST_F(ShippedRuns, EachSingleRunLoadsAndRunsAFewRounds)
{
    int count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(SourcePath("scenarios")))
    {
        const std::string text = entry.path().extension() == ".toml" ? ReadFile(entry) : "";
        const auto has = [&](const char* part) { return text.find(part) != std::string::npos; };
        if (text.empty() || has("\n[sweep") || has("\n[[sweep") ||
            (has("\"lightgbm\"") && !WhyUnavailable("lightgbm").empty()))
        {
            continue;
        }
        SCOPED_TRACE(entry.path());
        const Json run = Succeed("run '" + entry.path().string() +
                                 "' --set rounds=2 --no-report --force --out out");
        EXPECT_EQ(run["rounds"], 2);
        EXPECT_TRUE(run["delivery_ratio"] > 0 || has("\"jamming\""));
        ++count;
    }
    EXPECT_GE(count, 15);
}

TEST_F(ShippedRuns, EachIsWithinTheLimitsAtItsFullSize)
{
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(SourcePath("scenarios")))
    {
        if (entry.path().extension() == ".toml")
        {
            Notes notes;
            // The key makes a campaign of a single run, and leaves a campaign as it is.
            const Campaign campaign = ReadCampaign(entry, {}, {"sweep.size=1"}, notes);
            EXPECT_NO_THROW(SurveySettings(campaign, notes)) << entry.path();
            ++count;
        }
    }
    EXPECT_GE(count, 20);
}

} // namespace
} // namespace ns3::wsn::test
