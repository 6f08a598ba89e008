// SPDX-License-Identifier: GPL-2.0-or-later

// Simulate() checks, after every round, that readings and energy are conserved.

#include "test/harness/simulation.h"

#include "ns3/wsn-attack.h"
#include "ns3/wsn-election.h"
#include "ns3/wsn-scenario.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <rapidcheck/gtest.h>

namespace ns3::wsn::test
{
namespace
{

using Choices = std::vector<std::string>;

template <typename Container>
auto
AnyOf(const Container& choices)
{
    return *rc::gen::resize(rc::kNominalSize, rc::gen::elementOf(choices));
}

std::string
Line(const std::string& key, const Choices& values)
{
    return key + " = " + AnyOf(values) + "\n";
}

std::string
TypeLine(const std::string& key, const std::map<std::string, TypeId>& types)
{
    Choices names;
    for (const auto& type : types)
    {
        names.push_back("'" + type.first + "'");
    }
    return Line(key, names);
}

/// The attacks that have something to act on.
std::map<std::string, TypeId>
AttacksUnder(bool heads, bool routed)
{
    const ObjectFactory election(heads ? "ns3::wsn::LeachElection" : "ns3::wsn::DirectElection");
    std::map<std::string, TypeId> fitting;
    for (const auto& [label, type] : FindAttackTypes())
    {
        try
        {
            ObjectFactory(type.GetName())
                .Create<Attack>()
                ->RequireTarget(*election.Create<Election>(), routed);
            fitting.emplace(label, type);
        }
        catch (const Error&)
        {
            continue;
        }
    }
    return fitting;
}

std::string
AnyScenario()
{
    std::string toml = "seed = " + std::to_string(*rc::gen::arbitrary<uint32_t>()) + "\n";
    toml += Line("rounds", {"1", "3", "6"});
    toml += Line("field.nodes", {"1", "2", "7", "15", "24"});
    toml += Line("field.size_m", {"[100, 100]", "[0, 30]", "[400, 20]"});
    toml += Line("field.base_station_m", {"[50, 175]", "[50, 50]", "[[0, 0], [100, 100]]"});
    toml += Line("field.layout", {"'uniform'", "'grid'"});
    toml += Line("field.speed_mps", {"0", "0", "2"});
    toml += Line("energy.initial_j", {"0.002", "0.05", "0.5", "50"});
    toml += Line("energy.advanced_share", {"0", "0.3"});
    toml += Line("radio.loss_rate", {"0", "0.05", "0.6"});
    toml += Line("radio.queue_length", {"1", "50"});
    toml += Line("radio.shadowing_db", {"0", "0", "4"});
    toml += Line("traffic.packets_per_round", {"0", "0", "1", "400"});
    const std::string protocol = TypeLine("protocol.name", FindElectionTypes());
    const bool heads = protocol.find("direct") == std::string::npos;
    toml += protocol;
    const bool routed = AnyOf(std::vector{0, 1}) == 1;
    toml += routed ? "routing.name = 'rpl'\n" + Line("routing.queue_length", {"1", "64"}) : "";
    toml += Line("radio.retries", {"0", routed ? "3" : "0", "2"});
    toml += Line("radio.range_m", {"0", "0", "45"});
    toml += Line("protocol.uplink", {"'slots'", "'slots'", "'contention'"});
    toml += Line("protocol.power_control", {"'measured'", "'measured'", "'distance'"});
    toml += Line("protocol.round_s", {"10", "20"});
    toml += Line("protocol.fusion", {"'timer'", "'last-member'"});
    toml += Line("protocol.free_control", {"false", "false", "true"});
    toml += Line("ids",
                 {"{warmup_rounds = 100}",
                  "{warmup_rounds = 2, params.trees = 2, response = 'isolate'}",
                  "{warmup_rounds = 1, params.trees = 2, view = 'true', retrain_every = 2}"});
    for (int attacks = AnyOf(std::vector{0, 1, 2, 3}); attacks > 0; --attacks)
    {
        toml += "[[attack]]\n" + TypeLine("type", AttacksUnder(heads, routed));
        toml += Line("share", {"0.1", "0.3"});
        toml += Line("start_round", {"1", "2"});
        toml += heads ? Line("head_probability", {"-1", "0.3", "1"}) : "";
        toml += Line("off_rounds", {"0", "1"});
        toml += Line("lies", {"'none'", "'both'"});
    }
    return toml;
}

RC_GTEST_PROP(RandomScenarios, ConserveReadingsAndEnergy, ())
{
    const Simulated run = Simulate(AnyScenario());
    RC_ASSERT(!testing::Test::HasFailure());
    RC_ASSERT(std::abs(Sum(run.records, "energy_spent_j") - Sum(run.nodes, "energy_spent_j")) <
              1e-9);
    RC_ASSERT(Sum(run.rounds, "delivered") == static_cast<double>(run.ledger.delivered.honest));
}

RC_GTEST_PROP(RandomScenarios, DeliverWithNoAttacker, ())
{
    const auto within = [](int least, int most) {
        return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
    };
    const int width = within(50, 200);
    const int height = within(50, 200);
    Choices stations(within(1, 2));
    for (std::string& station : stations)
    {
        const int x = within(-width * 3 / 4, width * 7 / 4);
        station = fmt::format("[{}, {}]", x, within(-height * 3 / 4, height * 7 / 4));
    }
    // The batteries are ample, since a far station drains them within these rounds.
    const Simulated run =
        Simulate("rounds = 10\nenergy.initial_j = 10000",
                 {fmt::format("seed={}", within(1, 1000000)),
                  fmt::format("field.nodes={}", within(30, 200)),
                  fmt::format("field.size_m=[{}, {}]", width, height),
                  fmt::format("field.base_station_m=[{}]", fmt::join(stations, ", ")),
                  fmt::format("protocol.head_fraction={}", within(50, 100) / 1000.0)});
    RC_ASSERT(run.ledger.DeliveryRatio() >= 0.95);
}

RC_GTEST_PROP(RandomScenarios, ReadBackFromTheirResolvedText, ())
{
    const auto resolve = [](const std::string& toml) {
        Notes notes;
        return ReadScenario(Scratch().Write("s.toml", toml), {}, notes).resolved;
    };
    const std::string resolved = resolve(AnyScenario());
    RC_ASSERT(resolve(resolved) == resolved);
}

} // namespace
} // namespace ns3::wsn::test
