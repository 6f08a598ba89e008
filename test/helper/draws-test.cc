// SPDX-License-Identifier: GPL-2.0-or-later

#include "helper/scenario/overrides.h"
#include "test/harness/harness.h"

#include "ns3/wsn-scenario.h"

#include <fmt/format.h>

#include <set>

namespace ns3::wsn::test
{
namespace
{

using testing::ElementsAre;
using testing::HasSubstr;

toml::table
Drawn(const std::string& text, int seed, std::vector<std::string> overrides = {})
{
    Notes notes;
    overrides.push_back("seed=" + std::to_string(seed));
    return ParseToml(ParseScenario(text, "mine.toml", overrides, notes).resolved);
}

TEST(Draws, FollowTheirDistributions)
{
    constexpr int SEEDS = 400;
    const std::string text = R"(
radio.loss_rate = { uniform = [0, 1] }
energy.initial_j = { log_uniform = [1, 100] }
field.size_m = [{ integer = [50, 52] }, 70]
protocol.round_s = { choice = [20, { integer = [30, 31] }] })";
    double lossSum = 0;
    int belowTen = 0;
    std::set<double> widths;
    std::multiset<double> rounds;
    for (int seed = 1; seed <= SEEDS; ++seed)
    {
        const toml::table drawn = Drawn(text, seed);
        lossSum += drawn["radio"]["loss_rate"].value_or(-1.0);
        belowTen += drawn["energy"]["initial_j"].value_or(0.0) < 10 ? 1 : 0;
        widths.insert(drawn["field"]["size_m"][0].value_or(0.0));
        rounds.insert(drawn["protocol"]["round_s"].value_or(0.0));
    }
    // Four standard errors each.
    EXPECT_NEAR(lossSum / SEEDS, 0.5, 4 * std::sqrt(1.0 / 12 / SEEDS));
    EXPECT_NEAR(belowTen, SEEDS / 2.0, 40);
    EXPECT_THAT(widths, ElementsAre(50, 51, 52));
    EXPECT_NEAR(rounds.count(30), SEEDS / 4.0, 35);
    EXPECT_NEAR(rounds.count(31), SEEDS / 4.0, 35);
}

TEST(Draws, DependOnlyOnTheSeedAndTheKey)
{
    const std::string loss = "radio.loss_rate = { uniform = [0, 1] }\n";
    const auto lossOf = [](const toml::table& in) {
        return in["radio"]["loss_rate"].value_or(0.0);
    };
    EXPECT_EQ(lossOf(Drawn(loss, 3)),
              lossOf(Drawn("field.nodes = { integer = [5, 9] }\n" + loss, 3)));
    EXPECT_NE(lossOf(Drawn(loss, 3)), lossOf(Drawn(loss, 4)));
    EXPECT_EQ(lossOf(Drawn(loss, 3, {"radio.loss_rate=0.25"})), 0.25);
}

TEST(Draws, ASampleHasNoRepeatsAndEachOfItsTablesGetsTheKeysBesideIt)
{
    const std::string text = R"([attack]
sample = [{ type = "blackhole" }, { type = "flooding", share = 0.3 }, { type = "dos" }]
count = 2
start_round = { integer = [1, 50] })";
    std::set<std::string> pairs;
    int sameStarts = 0;
    for (int seed = 1; seed <= 60; ++seed)
    {
        const toml::table drawn = Drawn(text, seed, {"attack.share=0.05"});
        const auto attacks = drawn["attack"];
        ASSERT_EQ(attacks.as_array()->size(), 2);
        pairs.insert(ShowValue(*attacks[0]["type"].node()) + ShowValue(*attacks[1]["type"].node()));
        EXPECT_EQ(attacks[1]["share"].value_or(0.0), 0.05);
        sameStarts +=
            attacks[0]["start_round"].value_or(0) == attacks[1]["start_round"].value_or(0);
    }
    EXPECT_EQ(pairs.size(), 6);
    EXPECT_LT(sameStarts, 8);
}

TEST(Draws, AttacksMayBeDrawnInEitherKindOfBlock)
{
    for (const std::string block : {"[attack]\n", "[[attack]]\n"})
    {
        const auto drawn = [&](const char* kind, const char* more) {
            return Drawn(fmt::format("{}{} = [{{ type = 'dos' }}, {{ type = 'blackhole' }}]\n{}",
                                     block,
                                     kind,
                                     more),
                         1);
        };
        EXPECT_EQ(drawn("choice", "")["attack"].as_array()->size(), 1);
        EXPECT_EQ(drawn("sample", "count = 2")["attack"].as_array()->size(), 2);
    }
}

TEST(Draws, AFaultIsRefusedWithItsLine)
{
    for (const auto& [text, cause] :
         {std::pair{"field.nodes = { uniform = [5.1, 5.9] }", "whole number"},
          {"field.nodes = { integer = [9, 5] }", "the lower first"},
          {"field.nodes = { integer = [5.5, 9] }", "two whole numbers"},
          {"energy.initial_j = { log_uniform = [0, 5] }", "above 0"},
          {"energy.initial_j = { uniform = [1, inf] }", "two numbers"},
          {"energy.initial_j = { uniform = [1, 5], step = 2 }", "'step' has no place"},
          {"protocol.name = { choice = [] }", "nothing to draw"},
          {"attack = { sample = [{ type = 'dos' }], count = 2 }", "from 0 to the 1 values"}})
    {
        const std::string message =
            BadInputMessage([text = text] { Drawn("\n" + std::string(text), 1); });
        EXPECT_THAT(message, HasSubstr(cause));
        EXPECT_THAT(message, HasSubstr("mine.toml:2: "));
    }
}

} // namespace
} // namespace ns3::wsn::test
