// SPDX-License-Identifier: GPL-2.0-or-later

// No key of a scenario is silently without effect.

#include "helper/scenario/overrides.h"
#include "test/harness/program-fixture.h"
#include "test/harness/simulation.h"

#include "ns3/wsn-attack.h"
#include "ns3/wsn-detector.h"
#include "ns3/wsn-simulation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ns3::wsn::test
{
namespace
{

using Texts = std::vector<std::string>;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Small, crowded and short-lived, so that the limits of the channel and of the batteries matter.
constexpr const char* SMALL_FIELD = R"(
rounds = 8
field.nodes = 24
energy.initial_j = 0.3
protocol.round_s = 4
protocol.setup_s = 0.8
)";
constexpr const char* HEADS = "protocol.head_fraction = 0.25\n";

Notes
NotesOn(const std::string& toml, const Texts& overrides = {})
{
    Notes notes;
    ReadScenario(Scratch().Write("s.toml", toml), overrides, notes);
    return notes;
}

/// All that a run gives, as one text.
std::string
Outcome(const std::string& toml, const Texts& overrides)
{
    std::string seen;
    const auto add = [&](uint32_t, const Table& table) {
        for (const Column& column : table.columns)
        {
            seen += fmt::format("{:.9g}\n", fmt::join(column.values, " "));
        }
    };
    const Simulated run = Simulate(toml, overrides, [&](Simulation& simulation) {
        if (simulation.GetNetwork()->GetSettings().reports)
        {
            Connect<uint32_t, const Table&>(simulation.GetNetwork()->GetReportedRecords(),
                                            "Records",
                                            add);
        }
        for (const Ptr<Detector>& detector : simulation.GetDetectors())
        {
            Connect<const Verdict&>(detector, "Verdict", [&](const Verdict& verdict) {
                seen += fmt::format("{} {}\n", verdict.label, verdict.probability);
            });
        }
    });
    add(0, run.records);
    add(0, run.rounds);
    return seen + fmt::to_string(run.ledger.delayS);
}

Texts
OtherValues(const toml::node& value)
{
    if (value.is_boolean())
    {
        return {"true", "false"};
    }
    if (value.is_number())
    {
        const double number = value.value_or(0.0);
        return {fmt::to_string(number * 2),
                fmt::to_string(number / 2),
                "3",
                "2",
                "1",
                "0",
                "0.5",
                "0.02",
                "30",
                "1e-4"};
    }
    return {"grid",       "first-order",  "lr-wpan",  "leach",       "deec",   "mit",
            "contention", "advert-order", "distance", "last-member", "both",   "none",
            "constant",   "random",       "dos",      "jamming",     "knn",    "binary",
            "quantile",   "shap",         "xgboost",  "isolate",     "trees=2"};
}

/// The keys under `prefix` that take other values, yet neither change the run nor cause a note.
Texts
FindSilentKeys(const std::string& toml, const std::string& prefix, const toml::table& resolved)
{
    const std::string usual = Outcome(toml, {});
    Texts silent;
    for (const auto& [name, value] : resolved)
    {
        const std::string key = prefix + std::string(name.str());
        if (value.is_table() || value.is_array_of_tables())
        {
            continue;
        }
        const bool isPair = value.is_array() && value.as_array()->front().is_number();
        bool answered = false;
        for (const std::string& other : isPair ? Texts{"[2, 1]"} : OtherValues(value))
        {
            const Texts change{fmt::format("{}={}", key, other)};
            try
            {
                answered = Outcome(toml, change) != usual ||
                           testing::Value(NotesOn(toml, change), testing::Contains(HasSubstr(key)));
            }
            catch (const Error& error)
            {
                answered = testing::Value(error.what(), HasSubstr(key + ": this has no effect"));
            }
            if (answered)
            {
                break;
            }
        }
        if (!answered)
        {
            silent.push_back(key);
        }
    }
    return silent;
}

Texts
FindSilentKeys(const std::string& toml, const Texts& sections)
{
    Notes notes;
    const toml::table resolved =
        toml::parse(ReadScenario(Scratch().Write("s.toml", toml), {}, notes).resolved);
    Texts silent;
    for (const std::string& section : sections)
    {
        const Texts more =
            section.empty()
                ? FindSilentKeys(toml, "", resolved)
                : FindSilentKeys(toml, section + ".", *FindKey(resolved, section)->as_table());
        silent.insert(silent.end(), more.begin(), more.end());
    }
    return silent;
}

TEST(IdleKeys, EveryKeyOfTheNetworkHasAnEffectOrIsRefused)
{
    Texts variants{std::string(HEADS) + "protocol.control_range_m = 40\n[[attack]]\ntype = 'dos'",
                   "protocol.name = 'direct'",
                   "protocol.name = 'direct'\ntraffic.packets_per_round = 30",
                   std::string("protocol.name = 'direct'\nfield.speed_mps = 2\n") +
                       "[[attack]]\ntype = 'dos'\npackets_per_second = 50",
                   std::string(HEADS) + "radio.model = 'lr-wpan'\n[[attack]]\ntype = 'flooding'"};
    variants.resize(Repeats(2, static_cast<int>(variants.size())));
    for (const std::string& variant : variants)
    {
        EXPECT_THAT(FindSilentKeys(SMALL_FIELD + variant,
                                   {"", "field", "radio", "energy", "protocol", "traffic"}),
                    IsEmpty())
            << variant;
    }
}

TEST(IdleKeys, EveryKeyOfEveryAttackHasAnEffectOrIsRefused)
{
    for (const auto& [label, type] : FindAttackTypes())
    {
        // Some keys are about large clusters, and some about heads without members.
        const std::string attack =
            "\n[[attack]]\nshare = 0.3\nbattery_j = 50\ntype = '" + label + "'";
        if (ObjectFactory(type.GetName()).Create<Attack>()->NeedsRouting())
        {
            EXPECT_THAT(FindSilentKeys("rounds = 4\nfield.nodes = 24\nfield.base_station_m = [0, "
                                       "0]\nrouting.name = 'rpl'\n"
                                       "protocol.head_fraction = 0.25\nprotocol.data_bytes = 20" +
                                           attack,
                                       {"attack.0"}),
                        IsEmpty())
                << label;
            continue;
        }
        const Texts crowded = FindSilentKeys(SMALL_FIELD + (HEADS + attack), {"attack.0"});
        const Texts lonely = FindSilentKeys(
            SMALL_FIELD + ("protocol.head_fraction = 0.8\ntraffic.packets_per_round = 5" + attack),
            {"attack.0"});
        EXPECT_THAT(crowded, testing::Each(testing::Not(testing::AnyOfArray(lonely)))) << label;
    }
}

TEST(IdleKeys, EveryKeyOfTheDetectorHasAnEffectOrIsRefused)
{
    const std::string field =
        "rounds = 16\nfield.nodes = 30\nprotocol.round_s = 3\nradio.loss_rate = 0.1\n"
        "[[attack]]\ntype = 'grayhole'\nshare = 0.3\nhead_probability = 0.3\n"
        "[ids]\nwarmup_rounds = 5\nparams.trees = 5\n";
    for (const char* variant : {"", "response = 'isolate'\nretrain_every = 3\nselect = 'shap'"})
    {
        // Two take nothing else but files, and one only LightGBM, which may not be installed.
        // For a forest, the other value of signs that is tried is the one that auto stands for.
        EXPECT_THAT(
            FindSilentKeys(field + variant, {"ids"}),
            testing::IsSubsetOf({"ids.test_on", "ids.train_on", "ids.select_model", "ids.signs"}))
            << variant;
    }
}

TEST(IdleKeys, AKeyIsRefusedUnlessItWasWrittenForAnotherScenario)
{
    const std::string jammer = "[[attack]]\ntype = 'jamming'\nduty_cycle = 0.5\n";
    EXPECT_THAT(BadInputMessage([&] { NotesOn(jammer); }),
                AllOf(HasSubstr("s.toml:3: attack.0.duty_cycle"), HasSubstr("mode = \"random\"")));
    EXPECT_THAT(NotesOn(jammer + "mode = 'random'"), IsEmpty());
    EXPECT_THAT(NotesOn(jammer + "mode = 'random'", {"attack.mode=constant"}),
                ElementsAre(HasSubstr("attack.0.duty_cycle has no effect")));
    EXPECT_THAT(NotesOn("extends = 'textbook'\nprotocol.name = 'direct'"),
                ElementsAre(HasSubstr("protocol.head_fraction has no effect")));
    EXPECT_THAT(NotesOn("[[attack]]\ntype = 'dos'\nstart_round = 61"),
                ElementsAre(HasSubstr("after the last")));
}

using IdleAxes = ProgramFixture;

TEST_F(IdleAxes, AnAxisMayBeIdleInSomeSettingsOfAGridButNotInAll)
{
    const std::string sweep =
        "rounds = 1\nfield.nodes = 10\n[sweep]\nenergy.advanced_extra = [2, 3]\n";
    m_scratch.Write("all.toml", sweep);
    ExpectRefusal("sweep all.toml", "no effect");
    m_scratch.Write("some.toml", sweep + "energy.advanced_share = [0, 0.2]");
    Succeed("sweep some.toml --no-report --out out");
    EXPECT_THAT(Query("out", "SELECT round(energy_spent_j + energy_left_j) FROM runs ORDER BY run"),
                ElementsAre("500.0", "700.0", "500.0", "800.0"));
}

TEST(IdleKeys, AResolvedScenarioHoldsNoIdleKey)
{
    Notes notes;
    const std::string resolved =
        ReadScenario(Scratch().Write("s.toml", "radio = {shadowing_db = 4, shadowing_patch_m = 5}"),
                     {"radio.shadowing_db=0"},
                     notes)
            .resolved;
    EXPECT_THAT(resolved, HasSubstr("shadowing_patch_m = 1\n"));
    EXPECT_THAT(NotesOn(resolved), IsEmpty());
}

TEST(IdleKeys, AnAttackOnHeadsIsRefusedWhereThereAreNone)
{
    for (const char* attack :
         {"type = 'blackhole'", "type = 'framing'", "type = 'dos'\nlies = 'frame'"})
    {
        EXPECT_THAT(BadInputMessage([&] {
                        NotesOn(std::string("[[attack]]\n") + attack, {"protocol.name=direct"});
                    }),
                    HasSubstr("needs cluster heads"));
    }
}

TEST(IdleKeys, FramingTurnsReportsOn)
{
    EXPECT_GT(Simulate("rounds = 2\n[[attack]]\ntype = 'framing'").Labelled("framing").Rows(), 10);
}

} // namespace
} // namespace ns3::wsn::test
