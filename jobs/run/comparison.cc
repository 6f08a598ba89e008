// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/run/comparison.h"

#include "jobs/json.h"
#include "support/progress.h"

#include "ns3/wsn-quarantine.h"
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
    scenario.defence.reserveRerouteTime = scenario.Reroutes();
    scenario.defence.reroutes = scenario.Reroutes() && !judge.empty();
    scenario.protocol["Reroute"] = Create<BooleanValue>(false);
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
                                     {"MaxSuspectShare", Create<DoubleValue>(1)},
                                     {"BanRounds", Create<UintegerValue>(MAX_ROUNDS)}};
    }
    return scenario;
}

/// The scenario with its first detector alone, on the running network. A `model` takes the place of
/// its training.
Scenario
WithFirstDetector(Scenario scenario, const std::optional<Pipeline>& model)
{
    Scenario::Detection& detection = scenario.detection.value();
    detection.models.resize(1);
    detection.tests.clear();
    if (model)
    {
        detection.fitted = model;
        detection.simulations.clear();
        detection.datasets.clear();
    }
    return scenario;
}

RunSummary
RunArm(const Scenario& scenario, uint32_t warmupRounds, Progress& progress)
{
    Notes ignored;
    Simulation simulation(scenario, ignored);
    RunObserver observer(simulation.GetNetwork(), warmupRounds);
    simulation.Run();
    progress.Advance();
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

/// Nothing if no honest sensor lived in those rounds.
std::optional<double>
DeliveryIn(const Table& byRound, uint32_t firstRound, uint32_t lastRound)
{
    double sensed = 0;
    double delivered = 0;
    for (std::size_t row = firstRound - 1; row < lastRound && row < byRound.Rows(); ++row)
    {
        sensed += byRound.Get("sensed").values[row];
        delivered += byRound.Get("delivered").values[row];
    }
    // Readings from before the window may arrive in it.
    return sensed > 0 ? std::optional(std::min(1.0, delivered / sensed)) : std::nullopt;
}

void
StoreRounds(const std::string& arm, Table rounds, ResultStore& store)
{
    const std::vector<double> zeros(rounds.Rows());
    rounds.Get("run") = {"arm", Column::Type::Category, Role::Key, "", "", {arm}, zeros};
    store.AddTable("comparison_rounds", rounds);
}

} // namespace

Json
Compare(const Scenario& scenario,
        const RunSummary& defended,
        uint32_t warmupRounds,
        ResultStore& store)
{
    Scenario clean = scenario;
    for (Scenario::Attackers& attackers : clean.attacks)
    {
        // Still there, so that the same sensors count as honest, but never due.
        attackers.settings["StartRound"] = attackers.settings["StopRound"] =
            Create<UintegerValue>(MAX_ROUNDS);
    }
    Progress progress("Comparing", 4);
    const auto run = [&](const Scenario& settings, const char* judge) {
        return RunArm(WithJudge(settings, judge, warmupRounds), warmupRounds, progress);
    };
    const std::vector<std::pair<std::string, RunSummary>> arms{
        {"clean", run(clean, "")},
        {"attacked", run(scenario, "")},
        {"defended", defended},
        {"watchdog", run(scenario, "watchdog")},
        {"oracle", run(scenario, "oracle")}};

    // The window is rounds 3 to 25 of the attack, counted from when the defence can first see it.
    const uint32_t start = std::max(FirstAttackRound(scenario), warmupRounds + 1);
    const uint32_t roundsRun = std::max(arms[0].second.rounds, defended.rounds);
    const uint32_t first = start + 2;
    const uint32_t last = std::max(first, std::min(start + 24, roundsRun));
    store.SetInfo("window", fmt::format("{} to {}", first, last));
    Json json{{"window", {first, last}}};

    // Recovery is the share of the attack's loss in that window which a defence wins back.
    constexpr double LEAST_LOSS = 0.01;
    const std::optional<double> best = DeliveryIn(arms[0].second.byRound, first, last);
    const std::optional<double> worst = DeliveryIn(arms[1].second.byRound, first, last);
    for (const auto& [name, summary] : arms)
    {
        const std::optional<double> delivery = DeliveryIn(summary.byRound, first, last);
        std::optional<double> recovery;
        if (name != "clean" && name != "attacked" && best && worst && *best - *worst >= LEAST_LOSS)
        {
            recovery = (delivery.value_or(0) - *worst) / (*best - *worst);
        }
        NamedFigures figures = ComputeRunFigures(summary);
        figures.emplace_back("window_delivery_ratio", delivery);
        figures.emplace_back("recovery", recovery);
        store.AddRow("comparison", {name}, figures);
        StoreRounds(name, summary.byRound, store);
        json["comparison"][name] = RunFiguresJson(figures);
    }
    return json;
}

void
CompareThresholds(const Scenario& scenario,
                  const RunSummary& defended,
                  const std::optional<Pipeline>& model,
                  uint32_t warmupRounds,
                  ResultStore& store)
{
    constexpr std::array FACTORS{0.25, 0.5, 2.0, 4.0};
    Progress progress("Varying the threshold", FACTORS.size());
    Scenario varied = WithFirstDetector(scenario, model);
    Ptr<const AttributeValue>& setting = varied.defence.settings.at("EvidenceThreshold");
    const double own = dynamic_cast<const DoubleValue&>(*setting).Get();
    store.AddRow("thresholds", {own}, ComputeRunFigures(defended));
    for (const double factor : FACTORS)
    {
        const double threshold = own * factor;
        if (threshold >= Quarantine::LEAST_THRESHOLD && threshold <= Quarantine::MOST_THRESHOLD)
        {
            setting = Create<DoubleValue>(threshold);
            store.AddRow("thresholds",
                         {threshold},
                         ComputeRunFigures(RunArm(varied, warmupRounds, progress)));
        }
    }
}

} // namespace ns3::wsn
