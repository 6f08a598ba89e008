// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/program-fixture.h"

#include "ns3/wsn-scenario.h"

namespace ns3::wsn::test
{
namespace
{

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Extends : public ProgramFixture
{
  protected:
    Scenario Read(const std::string& toml, const std::vector<std::string>& overrides = {}) const
    {
        Notes notes;
        return ReadScenario(m_scratch.Write("s.toml", toml), overrides, notes);
    }
};

TEST_F(Extends, TakesEachKeyFromTheLastFileThatGivesIt)
{
    m_scratch.Write("deep/base.toml", "extends = 'textbook'\nseed = 5\nfield.nodes = 30");
    EXPECT_THAT(Read("extends = 'deep/base.toml'\nfield.nodes = 20", {"rounds=7"}).resolved,
                AllOf(HasSubstr("rounds = 7\n"),
                      HasSubstr("nodes = 20\n"),
                      HasSubstr("seed = 5\n"),
                      HasSubstr("base_station_m = [50, 50]\n"),
                      Not(HasSubstr("extends"))));
}

TEST_F(Extends, ReplacesAListOfAttacksWholeAndFalseTakesASectionOut)
{
    EXPECT_EQ(Read("extends = 'demo'").attacks.size(), 10);
    const Scenario scenario = Read("extends = 'demo'\nids = false\n[[attack]]\ntype = 'dos'");
    EXPECT_EQ(scenario.attacks.size(), 1);
    EXPECT_FALSE(scenario.detection);
    EXPECT_FALSE(Read("extends = 'clean'\nids = false").detection);
    EXPECT_EQ(Read("extends = 'defence'\nids.model = 'knn'").detection->models.at(0).name, "knn");
}

TEST_F(Extends, FalseTakesOutOnlyWhatCouldBeThere)
{
    EXPECT_THAT([&] { Read("extends = 'demo'\nidss = false"); },
                testing::ThrowsMessage<Error>(AllOf(HasSubstr("s.toml:2"), HasSubstr("idss"))));
    EXPECT_THAT([&] { Read("rounds = 3", {"records=false"}); },
                testing::ThrowsMessage<Error>(HasSubstr("under a campaign's [sweep]")));
    EXPECT_NO_THROW(
        Read("extends = 'lifetimes'", {"sweep=false", "attack=false", "routing=false"}));
}

TEST_F(Extends, PathsAreRelativeToTheFileThatGivesThem)
{
    m_scratch.Write("deep/lab.txt", "1 2\n3 4\n");
    m_scratch.Write("deep/base.toml", "field.positions = 'lab.txt'");
    EXPECT_EQ(Read("extends = 'deep/base.toml'").nodes, 2);
    EXPECT_EQ(Read("extends = 'deep/base.toml'\nfield.layout = 'grid'").nodes, 100);
    EXPECT_EQ(Read("extends = 'defence'").detection->simulations.size(), 7);
}

TEST_F(Extends, AMistakeIsNamedInTheFileThatHasIt)
{
    m_scratch.Write("bad.toml", "\nfield.nodes = 0");
    m_scratch.Write("back.toml", "extends = 's.toml'");
    for (const auto& [toml, message] :
         {std::pair{"extends = 'bad.toml'", "bad.toml:2: field.nodes"},
          {"extends = 'back.toml'", "in a circle"},
          {"extends = 'texbook'", "Did you mean 'textbook'?"},
          {"extends = 'gone.toml'", "s.toml:1: extends"},
          {"extends = ['a', 'b']", "one text"}})
    {
        EXPECT_THAT(BadInputMessage([&, toml = toml] { Read(toml); }), HasSubstr(message));
    }
}

TEST_F(Extends, ACampaignCanExtendAScenarioAndAnotherCampaign)
{
    m_scratch.Write("base.toml",
                    "extends = 'textbook'\nrounds = 3\n[sweep]\nseeds = 2\nfield.nodes = [10, 20]");
    m_scratch.Write("more.toml",
                    "extends = 'base.toml'\n[sweep]\nprotocol.name = ['leach', 'direct']");
    Succeed("sweep more.toml --out out --no-report");
    EXPECT_EQ(Ask("out", "SELECT count(*) || ' ' || sum(packets_offered) FROM runs"), "8 360");
    m_scratch.Write("fixed.toml", "extends = 'base.toml'\nfield.nodes = 5");
    EXPECT_THAT(Refusal("sweep fixed.toml"), HasSubstr("the base sweeps this key"));
}

} // namespace
} // namespace ns3::wsn::test
