// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/harness.h"

namespace ns3::wsn::test
{
namespace
{

using testing::ContainsRegex;
using testing::HasSubstr;

std::string
RunExample(const Scratch& scratch,
           const std::string& name,
           const std::vector<std::string>& arguments = {})
{
    const ProgramResult result = scratch.Run(arguments, BuildPath("examples/" + name));
    EXPECT_EQ(result.status, 0) << result.err;
    return result.out;
}

TEST(Examples, TheMinimalOneDelivers)
{
    EXPECT_THAT(RunExample(Scratch(), "wsn-minimal"), HasSubstr("Delivery: 0.9"));
}

TEST(Examples, AScenarioRunsOneRoundAtATime)
{
    EXPECT_THAT(RunExample(Scratch(), "wsn-stepping"), HasSubstr("Delivery: "));
}

TEST(Examples, ConfigPathsReachTheTraceSources)
{
    EXPECT_THAT(RunExample(Scratch(), "wsn-grayhole"),
                testing::AllOf(ContainsRegex("Round 1: /NodeList/[0-9]/"),
                               ContainsRegex("dropped: [1-9]")));
}

TEST(Examples, TheCommandLineReachesEverySetting)
{
    const Scratch scratch;
    const auto run = [&](const std::string& setting) {
        return RunExample(scratch,
                          "wsn-detection",
                          {"--sensors=30",
                           "--attackers=6",
                           "--force",
                           "--ns3::wsn::LeachNetwork::Rounds=40",
                           setting});
    };
    const std::string first = run("--RngRun=1");
    EXPECT_THAT(first, HasSubstr("Macro-F1"));
    EXPECT_THAT(scratch.List(), testing::ElementsAre("records.h5"));
    EXPECT_EQ(run("--RngRun=1"), first);
    EXPECT_NE(run("--RngRun=2"), first);
    EXPECT_THAT(run("--ns3::wsn::GrayholeAttack::DropProbability=0"), HasSubstr("Delivery: 0.99"));
    EXPECT_THAT(run("--PrintAttributes=ns3::wsn::LeachNetwork"), HasSubstr("HeadFraction=[0.05]"));
}

TEST(Examples, NsLogShowsTheProtocol)
{
    const ProgramResult result =
        Scratch().Run({"NS_LOG=WsnLeachSensor=info", BuildPath("examples/wsn-minimal")}, "env");
    EXPECT_THAT(result.err, HasSubstr("is head in round 1"));
}

TEST(Examples, AUsersOwnAttackGetsItsOwnLabel)
{
    EXPECT_THAT(RunExample(Scratch(),
                           "wsn-own-attack",
                           {"--scenario=" + SourcePath("examples/wsn-own-attack.toml").string()}),
                testing::AllOf(ContainsRegex("periodic-drop: [1-9]"), HasSubstr("Macro-F1")));
}

} // namespace
} // namespace ns3::wsn::test
