// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/run/comparison.h"

#include "support/progress.h"

#include "ns3/wsn-simulation.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/uinteger.h"

#include <fmt/format.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

/// The scenario with that judge, or with none, in place of its detectors.
Scenario
WithJudge(Scenario scenario, const std::string& judge, uint32_t idleRounds)
{
    scenario.detection.reset();
    scenario.defence.isolates = !judge.empty();
    scenario.defence.reserveTime = true;
    if (!judge.empty())
    {
        Scenario::Detection& detection = scenario.detection.emplace();
        detection.models = {{judge, {}}};
        detection.settings = {{"WarmupRounds", Create<UintegerValue>(idleRounds)},
                              {"Context", Create<BooleanValue>(judge != "oracle")}};
        detection.view = judge == "oracle" ? TRUE_VIEW : REPORTED_VIEW;
    }
    if (judge == "oracle") // it is sure, so one accusation bans for good
    {
        scenario.defence.settings = {{"EvidenceThreshold", Create<DoubleValue>(1)},
                                     {"BanRounds", Create<UintegerValue>(MAX_ROUNDS)}};
    }
    return scenario;
}

RunSummary
RunArm(const Scenario& scenario, uint32_t idleRounds)
{
    Notes notes;
    Simulation simulation(scenario, notes);
    RunObserver observer(simulation.GetNetwork(), idleRounds);
    simulation.Run();
    return observer.Summarise();
}

uint32_t
FirstAttackRound(const Scenario& scenario)
{
    uint64_t first = scenario.attacks.empty() ? 1 : UINT32_MAX;
    for (const Scenario::Attackers& attackers : scenario.attacks)
    {
        first = std::min(
            first,
            dynamic_cast<const UintegerValue&>(*attackers.settings.at("StartRound")).Get());
    }
    return static_cast<uint32_t>(first);
}

} // namespace

NamedFigures
Comparison::Arm::Figures() const
{
    NamedFigures figures = ComputeRunFigures(summary);
    figures.emplace_back("window_delivery_ratio", windowDelivery);
    figures.emplace_back("recovery", recovery);
    return figures;
}

void
Comparison::Store(ResultStore& store) const
{
    for (const Arm& arm : arms)
    {
        store.AddRow("comparison", {arm.name}, arm.Figures());
        Table rounds = arm.summary.byRound;
        rounds.Get("run") = {"arm",
                             Column::Type::Category,
                             Role::Key,
                             "",
                             "",
                             {arm.name},
                             std::vector<double>(rounds.Rows())};
        store.AddTable("comparison_rounds", rounds);
    }
    store.SetInfo("window", fmt::format("{} to {}", firstRound, lastRound));
}

Comparison
Compare(const Scenario& scenario, const RunSummary& defended, uint32_t warmupRounds)
{
    Scenario clean = scenario;
    for (Scenario::Attackers& attackers : clean.attacks)
    {
        // Still there, so that the same sensors count as honest, but never due.
        attackers.settings["StartRound"] = attackers.settings["StopRound"] =
            Create<UintegerValue>(MAX_ROUNDS);
    }
    const uint32_t start = std::max(FirstAttackRound(scenario), warmupRounds + 1);
    Comparison comparison{start + 2, start + 24, {}};
    Progress progress("Comparing", 4);
    const auto add = [&](const char* name, const Scenario& settings, const char* judge) {
        comparison.arms.push_back(
            {name, RunArm(WithJudge(settings, judge, warmupRounds), warmupRounds)});
        progress.Advance();
    };
    add("clean", clean, "");
    add("attacked", scenario, "");
    comparison.arms.push_back({"defended", defended});
    add("watchdog", scenario, "watchdog");
    add("oracle", scenario, "oracle");

    const uint32_t roundsRun = std::max(comparison.arms.front().summary.rounds, defended.rounds);
    comparison.lastRound =
        std::max(comparison.firstRound, std::min(comparison.lastRound, roundsRun));
    for (Comparison::Arm& arm : comparison.arms)
    {
        arm.windowDelivery = arm.summary.DeliveryIn(comparison.firstRound, comparison.lastRound);
    }
    constexpr double LEAST_LOSS = 0.01;
    const std::optional<double> best = comparison.arms[0].windowDelivery;
    const std::optional<double> worst = comparison.arms[1].windowDelivery;
    for (auto arm = comparison.arms.begin() + 2; arm != comparison.arms.end(); ++arm)
    {
        if (best && worst && *best - *worst >= LEAST_LOSS)
        {
            arm->recovery = (arm->windowDelivery.value_or(0) - *worst) / (*best - *worst);
        }
    }
    return comparison;
}

} // namespace ns3::wsn
