// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/program-fixture.h"

#include "ns3/wsn-attack.h"
#include "ns3/wsn-scenario.h"

#include <sstream>

namespace ns3::wsn::test
{
namespace
{

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using List = ProgramFixture;

TEST_F(List, ShowsWhatTheRegistriesHold)
{
    const Json all = Succeed("list");
    EXPECT_EQ(all["attacks"].size(), FindAttackTypes().size());
    EXPECT_EQ(all["models"].size(), ClassifierNames().size());
    EXPECT_TRUE(all["protocols"].contains("leach-c"));
    EXPECT_TRUE(all["radios"]["lr-wpan"]["settings"].contains("energy.initial_j"));
    const Json& drop = all["attacks"]["grayhole"]["settings"]["attack.drop_probability"];
    EXPECT_EQ(drop["value"], "0.5");
    EXPECT_EQ(drop["takes"], "0 to 1");
    EXPECT_NE(drop["help"], "");
    EXPECT_EQ(all["models"]["random-forest"]["settings"]["max_features"]["value"], "sqrt");
    EXPECT_EQ(all["scenarios"]["defence"]["settings"]["ids.response"]["value"], "reroute");
    for (const Json& scenario : all["scenarios"])
    {
        EXPECT_NE(scenario["summary"], "") << "a shipped scenario opens with a comment";
    }
}

TEST_F(List, EverySettingCanBeTypedAsItIsShown)
{
    const Json all = Succeed("list");
    const auto assignments = [](const Json& item) {
        std::vector<std::string> texts;
        for (const auto& setting : item["settings"].items())
        {
            texts.push_back(setting.key() + "=" + setting.value()["value"].get<std::string>());
        }
        return texts;
    };
    const std::filesystem::path empty = m_scratch.Write("empty.toml", "");
    for (const auto& [kind, selector] : {std::pair{"attacks", "attack.type="},
                                         {"protocols", "protocol.name="},
                                         {"radios", "radio.model="}})
    {
        for (const auto& item : all[kind].items())
        {
            std::vector<std::string> typed = assignments(item.value());
            typed.insert(typed.begin(), {selector + item.key(), "routing.name=rpl"});
            Notes notes;
            EXPECT_GT(typed.size(), 5);
            EXPECT_NO_THROW(ReadScenario(empty, typed, notes)) << item.key();
        }
    }
    for (const auto& model : all["models"].items())
    {
        EXPECT_NO_THROW(CreateClassifier(model.key(), ParseParams(assignments(model.value()))));
    }
}

TEST_F(List, ANameShowsAllOfThatNameInFull)
{
    EXPECT_THAT(Shell("list grayhole").out,
                AllOf(HasSubstr("scenarios:"),
                      HasSubstr("attacks:"),
                      HasSubstr("0.5 (0 to 1). "),
                      HasSubstr("attack.start_round"),
                      Not(HasSubstr("models:"))));
    ExpectRefusal("list greyhole", "grayhole");
}

TEST_F(List, FitsAHundredColumns)
{
    std::istringstream lines(Shell("list").out + Shell("list attacks").out);
    std::size_t count = 0;
    for (std::string line; std::getline(lines, line); ++count)
    {
        EXPECT_LE(line.size(), 100) << line;
    }
    EXPECT_GT(count, 50);
}

} // namespace
} // namespace ns3::wsn::test
