// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/simulation.h"

#include "ns3/wsn-scenario.h"

namespace ns3::wsn::test
{
namespace
{

using testing::AllOf;
using testing::HasSubstr;

Scenario
Read(const std::string& toml, const std::vector<std::string>& overrides = {})
{
    const Scratch scratch;
    Notes notes;
    return ReadScenario(scratch.Write("s.toml", toml), overrides, notes);
}

std::string
Refusal(const std::string& toml, const std::vector<std::string>& overrides = {})
{
    return BadInputMessage([&] { Read(toml, overrides); });
}

TEST(Scenario, AnEmptyFileIsTheWsnDsField)
{
    EXPECT_THAT(Read("").resolved,
                AllOf(HasSubstr("rounds = 60\n"),
                      HasSubstr("nodes = 100\n"),
                      HasSubstr("base_station_m = [50, 175]\n"),
                      HasSubstr("initial_j = 50\n"),
                      HasSubstr("head_fraction = 0.05\n"),
                      HasSubstr("round_s = 50\n"),
                      HasSubstr("election = \"classic\"\n")));
}

TEST(Scenario, TheResolvedScenarioRepeatsTheRun)
{
    const std::string demo = ReadFile(SourcePath("scenarios/demo.toml"));
    const std::vector<std::string> changes{"rounds=3",
                                           "seed=4",
                                           "protocol.round_s=12.3",
                                           "ids.params.trees=7"};
    const std::string resolved = Read(demo, changes).resolved;
    EXPECT_EQ(Read(resolved).resolved, resolved);
    ExpectSameColumns(Simulate(demo, changes).records, Simulate(resolved).records);
}

TEST(Scenario, AMistakeIsNamedWithItsLineAndRemedy)
{
    const std::vector<std::array<std::string, 3>> cases{
        {"\n[[attack]]\ntype = 'greyhole'", "s.toml:3: attack.0.type", "Did you mean 'grayhole'?"},
        {"[[attack]]\ntype = 'grayhole'\ndrop_probabilty = 1",
         "s.toml:3",
         "Did you mean 'drop_probability'"},
        {"[[attack]]\ntype = 'grayhole'\ndrop_probability = 1.5",
         "1.5 is not allowed",
         "from 0 to 1"},
        {"[[attack]]\ntype = 'blackhole'\ndrop_probability = 1", "no such key", "another type"},
        {"[[attack]]\ntype = 'blackhole'\ncolour = 1", "unknown key", "start_round"},
        {"[[attack]]\ntype = 'dos'\nhead_probability = -0.5", "s.toml:1", "from 0 to 1"},
        {"[[attack]]\ntype = 'dos'\nstart_round = 5\nstop_round = 4",
         "s.toml:1",
         "before it starts"},
        {"[[attack]]\ntype = 'dos'\nnodes = [100]", "attack.0.nodes", "from 0 to 99"},
        {"[[attack]]\ntype = 'dos'\nnodes = [1, 1]", "attack.0.nodes", "named twice"},
        {"[[attack]]\ntype = 'dos'\nnodes = [1]\nshare = 0.1", "attack.0.nodes", "Keep one"},
        {"attack = [{type = 'dos', share = 0.6}, {type = 'dos', share = 0.6}]",
         "attack.1.share",
         "Lower the shares"},
        {"[[attack]]\nshare = 0.1", "attack.0.type", "missing"},
        {"[attack]\ntype = 'dos'", "s.toml:1", "[[attack]]"},
        {"[feild]\nnodes = 3", "unknown key 'feild'", "Did you mean 'field'?"},
        {"field.nodes = 0", "field.nodes", "from 1 to 60000"},
        {"field.nodes = 2.5", "field.nodes", "whole number"},
        {"field.size_m = [100]", "field.size_m", "[x, y]"},
        {"field.positions = 'none.txt'", "there is no file", "scenario's folder"},
        {"größe = 1", "s.toml:1:3", "saw 'ö'"},
        {"# größe\nseed = 1ä", "s.toml:2:9", "saw 'ä'"},
        {"[größe]", "s.toml:1:4", "saw 'ö'"},
        {"[ö]", "s.toml:1:2", "saw 'ö'"},
        {"seed = \"\"\"\\\n ö\"\"\"", "s.toml:2:2", "backslash"},
        {"field.layout = 'größe' # ö", "s.toml:1: field.layout", "'größe'"},
        {"[\n", "s.toml:1:2", "TOML"},
        {"radio.loss_rate = [0, 0.05]", "[0, 0.05] is not allowed", "from 0 to 1"},
        {"rounds = '60'", "is a text", "whole number"},
        {"energy.initial_j = nan", "energy.initial_j", "a number from"},
        {"protocol.round_s = 0", "protocol.round_s", "from 0.001 to 3600"},
        {"protocol.fusion = 'last_member'", "protocol.fusion", "Did you mean 'last-member'?"},
        {"protocol.head_fraction = 0,05", "s.toml:1:", "decimals a point"},
        {"ids.model = 'random-forrest'", "ids.model", "Did you mean 'random-forest'?"},
        {"ids.params = {tres = 3}", "ids.params", "trees"},
        {"ids.resample = 'smot'", "ids.resample", "smote"},
        {"ids.scale = 'minmax'", "ids.scale", "min-max"},
        {"ids.select = 'shapp'", "ids.select", "'shap'"},
        {"ids.select_share = 95", "ids.select_share", "0.01"},
        {"ids.select_model = 'knn'", "ids.select_model", "lightgbm"},
        {"ids.context = 'yes'", "ids.context", "true or false"},
        {"ids.warmup_rounds = 0", "ids.warmup_rounds", "no rounds"},
    };
    for (const auto& [toml, cause, remedy] : cases)
    {
        EXPECT_THAT(Refusal(toml), AllOf(HasSubstr(cause), HasSubstr(remedy))) << toml;
    }
}

TEST(Scenario, SetReachesAnyKeyAndPicksAttacksByNumberOrType)
{
    const std::string attacks =
        "attack = [{type = 'dos'}, {type = 'grayhole'}, {type = 'grayhole'}]";
    const Scenario scenario = Read(attacks,
                                   {"field.nodes=50",
                                    "field.size_m=[10,20]",
                                    "protocol.election=mit",
                                    "attack[0].nodes=[4]",
                                    "attack.grayhole.share=0.2"});
    EXPECT_EQ(scenario.field.sizeM.y, 20);
    EXPECT_THAT(scenario.attacks[0].nodes, testing::ElementsAre(4));
    EXPECT_EQ(scenario.attacks[1].drawn + scenario.attacks[2].drawn, 20);
    EXPECT_THAT(Refusal(attacks, {"attack.share=0.2"}), HasSubstr("attack.N.KEY"));
    EXPECT_THAT(Refusal(attacks, {"field.layout=größe"}), HasSubstr("'größe'"));
    EXPECT_THAT(Refusal(attacks, {"rounds"}), HasSubstr("KEY=VALUE"));
    EXPECT_THAT(Refusal(attacks, {"field.node=5"}),
                AllOf(HasSubstr("--set field.node"), HasSubstr("'nodes'")));
}

TEST(Scenario, PathsAreRelativeToItsFile)
{
    const Scratch scratch;
    scratch.Write("deep/lab.txt", "1 2\n3 4\n");
    Notes notes;
    EXPECT_EQ(
        ReadScenario(scratch.Write("deep/s.toml", "field.positions = 'lab.txt'"), {}, notes).nodes,
        2);
}

TEST(Scenario, ATextIsReadAsIfItStoodInTheFileThatItIsNamedAfter)
{
    const Scratch scratch;
    scratch.Write("deep/lab.txt", "1 2\n3 4\n");
    scratch.Write("deep/base.toml", "extends = 'textbook'\nseed = 5");
    const std::string text = "extends = 'base.toml'\rfield.positions = 'lab.txt'\r";
    Notes notes;
    const Scenario parsed = ParseScenario(text, scratch / "deep/s.toml", {"rounds=7"}, notes);
    EXPECT_EQ(parsed.nodes, 2);
    EXPECT_THAT(parsed.resolved, AllOf(HasSubstr("seed = 5\n"), HasSubstr("rounds = 7\n")));

    Notes ofFile;
    const Scenario read = ReadScenario(scratch.Write("deep/s.toml", text), {"rounds=7"}, ofFile);
    EXPECT_EQ(parsed.resolved, read.resolved);
    EXPECT_EQ(parsed.source, read.source);
    EXPECT_EQ(notes, ofFile);
}

TEST(Scenario, ATextGetsTheChecksAndMessagesOfAFile)
{
    const auto refusal = [](const std::string& text, const char* name) {
        Notes notes;
        return BadInputMessage([&] { ParseScenario(text, name, {}, notes); });
    };
    EXPECT_THAT(refusal("\nfield.nodes = 0", "mine"), HasSubstr("mine:2: field.nodes"));
    EXPECT_THAT(refusal("\nfield.nodes = 0", ""), HasSubstr("scenario:2: field.nodes"));
    EXPECT_THAT(refusal("extends = 'demo'\nradio.shadowing_patch_m = 5", "mine"),
                HasSubstr("has no effect"));
    EXPECT_THAT(refusal(std::string(2 << 20, '\n'), "mine"), HasSubstr("over 1 MB"));
}

TEST(Scenario, FormsThatPeopleSaveGiveTheSameScenario)
{
    const std::string clean = Read("# Mine\nseed = 2\n[[attack]]\ntype = 'dos'\n").resolved;
    for (const char* toml : {"\xEF\xBB\xBF# Mine\r\nseed = 2\r\n[[attack]]\r\ntype = 'dos'\r\n",
                             "# Mine\rseed = 2\r[[attack]]\rtype = 'dos'",
                             "# Mine\rseed = 2.0\r\r\n[[attack]]\n\ttype = \"DoS \"\n\n"})
    {
        EXPECT_EQ(Read(toml).resolved, clean) << toml;
    }
}

} // namespace
} // namespace ns3::wsn::test
