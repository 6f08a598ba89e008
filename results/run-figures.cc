// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/run-figures.h"

#include "datasets/table/lists.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ns3::wsn
{
namespace
{

std::optional<double>
Fraction(double part, double whole)
{
    return whole > 0 ? std::optional(part / whole) : std::nullopt;
}

} // namespace

const std::vector<RunFigure>&
RunFigures()
{
    using Quantity = RunFigure::Quantity;
    using Topic = RunFigure::Topic;
    using Prominence = RunFigure::Prominence;
    constexpr auto LESS = RunFigure::Better::Less;
    // clang-format off
    static const std::vector<RunFigure> figures{
        {"nodes", "Sensors", "sensors", Quantity::Count, Topic::Size, Prominence::Averaged, "",
         [](const RunTotals& run) { return run.nodes; }},
        {"attackers", "Attackers", "sensors", Quantity::Count, Topic::Size, Prominence::Averaged,
         "", [](const RunTotals& run) { return run.attackers; }, {"nodes"}},
        {"rounds", "Rounds", "rounds", Quantity::Count, Topic::Size, Prominence::Averaged, "",
         [](const RunTotals& run) { return run.rounds; }},
        {"records", "Records", "rows", Quantity::Count, Topic::Size, Prominence::Averaged, "",
         [](const RunTotals& run) { return run.records; }},
        {"frames_sent", "Frames sent", "frames", Quantity::Count, Topic::Size, Prominence::Averaged,
         "", [](const RunTotals& run) { return run.framesSent; }},
        {"packets_offered", "Packets offered", "per run",
         Quantity::Count, Topic::Packets, Prominence::Main, "{} offered",
         [](const RunTotals& run) { return run.packetsOffered; }},
        {"packets_to_sink", "Packets to the base station", "per run",
         Quantity::Count, Topic::Packets, Prominence::Main, "{} to the sink",
         [](const RunTotals& run) { return run.packetsToSink; }},
        {"mean_hops", "Hops to the base station", "hops",
         Quantity::Amount, Topic::Packets, Prominence::Shown, "with a mean hop count of {}",
         [](const RunTotals& run) { return Fraction(run.hopsToSink, run.packetsToSink); }},
        {"delivery_ratio", "Delivery", "fraction",
         Quantity::Share, Topic::Delivery, Prominence::Main, "{} of honest readings arrived",
         [](const RunTotals& run) { return Fraction(run.readingsDelivered, run.readingsSensed); }},
        {"delay_s", "Delay", "s", Quantity::Amount, Topic::Delivery, Prominence::Plotted,
         "their mean delay was {} s",
         [](const RunTotals& run) { return Fraction(run.delayS, run.readingsDelivered); },
         {}, "", LESS},
        {"alive", "Alive at the end", "sensors",
         Quantity::Count, Topic::Lifetime, Prominence::Plotted, "{} alive at the end",
         [](const RunTotals& run) { return run.alive; }, {"nodes"}},
        {"first_death_round", "First death", "round",
         Quantity::Round, Topic::Lifetime, Prominence::Main, "the first died in round {}",
         [](const RunTotals& run) { return run.firstDeathRound; }, {}, "rounds"},
        {"half_death_round", "Half dead", "round",
         Quantity::Round, Topic::Lifetime, Prominence::Main, "half were dead in round {}",
         [](const RunTotals& run) { return run.halfDeathRound; }, {}, "rounds"},
        {"last_death_round", "Last death", "round",
         Quantity::Round, Topic::Lifetime, Prominence::Main, "the last died in round {}",
         [](const RunTotals& run) { return run.lastDeathRound; }, {}, "rounds"},
        {"energy_spent_j", "Energy spent", "J", Quantity::Amount, Topic::Energy, Prominence::Main,
         "{} J spent", [](const RunTotals& run) { return run.energySpentJ; },
         {"energy_spent_j", "energy_left_j"}, "", LESS},
        {"energy_left_j", "Energy left", "J", Quantity::Amount, Topic::Energy, Prominence::Shown,
         "{} J left", [](const RunTotals& run) { return run.energyLeftJ; }, {"energy_spent_j", "energy_left_j"}},
        {"defence_energy_share", "Energy of the defence", "fraction",
         Quantity::Share, Topic::Defence, Prominence::Plotted,
         "{} of honest sensors' energy",
         [](const RunTotals& run) {
             return Fraction(run.defenceEnergyJ, run.honestEnergyJ).value_or(0);
         }, {}, "", LESS},
        {"honest_nodes_isolated", "Honest sensors blacklisted", "sensors",
         Quantity::Count, Topic::Defence, Prominence::Plotted, "{0} of {honest} honest sensors blacklisted",
         [](const RunTotals& run) { return run.honestIsolated; }, {"nodes"}, "", LESS},
        {"victims_isolated", "Victims of forgery blacklisted", "sensors",
         Quantity::Count, Topic::Defence, Prominence::Averaged, "",
         [](const RunTotals& run) { return run.victimsIsolated; }, {"nodes"}, "", LESS},
        {"suspended_rounds", "Blacklist suspended", "rounds",
         Quantity::Count, Topic::Defence, Prominence::Averaged, "",
         [](const RunTotals& run) { return run.suspendedRounds; }, {"rounds"}},
        {"attackers_isolated", "Attackers blacklisted", "sensors",
         Quantity::Count, Topic::Defence, Prominence::Plotted, "{0} of {attackers} attackers blacklisted",
         [](const RunTotals& run) { return run.attackersIsolated; }, {"attackers"}},
        {"harmful_attackers", "Harmful attackers", "sensors",
         Quantity::Count, Topic::Defence, Prominence::Shown, "",
         [](const RunTotals& run) { return run.harmful; }, {"attackers"}},
        {"harmful_attackers_isolated", "Harmful attackers blacklisted", "sensors",
         Quantity::Count, Topic::Defence, Prominence::Shown, "",
         [](const RunTotals& run) { return run.harmfulIsolated; }, {"attackers"}},
        {"harmful_rounds_to_detection", "Median harmful time to detection", "rounds",
         Quantity::Amount, Topic::Defence, Prominence::Shown, "",
         [](const RunTotals& run) { return run.harmfulRoundsToDetection; },
         {}, "harmful_rounds_undetected", LESS},
        {"rounds_to_detection", "Median time to detection", "rounds",
         Quantity::Amount, Topic::Defence, Prominence::Plotted, "",
         [](const RunTotals& run) { return run.roundsToDetection; },
         {}, "rounds_undetected", LESS},
        {"harmful_rounds_undetected", "Harmful time without detection", "rounds",
         Quantity::Amount, Topic::Defence, Prominence::Stored, "",
         [](const RunTotals& run) { return run.harmfulRoundsUndetected; }},
        {"rounds_undetected", "Time without detection", "rounds",
         Quantity::Amount, Topic::Defence, Prominence::Stored, "",
         [](const RunTotals& run) { return run.roundsUndetected; }},
    };
    // clang-format on
    return figures;
}

Style
RunFigure::GetStyle() const
{
    return quantity == Quantity::Share    ? Style::Percent
           : quantity == Quantity::Amount ? Style::Measure
                                          : Style::Count;
}

ValueRange
RunFigure::Range(const NamedFigures& run) const
{
    if (quantity == Quantity::Share)
    {
        return {0, 1};
    }
    ValueRange range{quantity == Quantity::Round ? 1.0 : 0.0, ceiling.empty() ? HUGE_VAL : 0};
    for (const std::string& part : ceiling)
    {
        range.most += FindFigure(run, part).value_or(HUGE_VAL);
    }
    return range;
}

std::string
NameOf(RunFigure::Topic topic)
{
    constexpr std::array NAMES{"Size", "Lifetime", "Delivery", "Energy", "Packets", "Defence"};
    return NAMES.at(static_cast<std::size_t>(topic));
}

const RunFigure*
FindRunFigure(const std::string& name)
{
    for (const RunFigure& figure : RunFigures())
    {
        if (figure.name == name)
        {
            return &figure;
        }
    }
    return nullptr;
}

std::vector<RunFigure>
RunFiguresByTopic(RunFigure::Prominence least)
{
    std::vector<RunFigure> figures;
    std::copy_if(RunFigures().begin(),
                 RunFigures().end(),
                 std::back_inserter(figures),
                 [&](const RunFigure& figure) { return figure.prominence >= least; });
    std::stable_sort(figures.begin(), figures.end(), [](const auto& a, const auto& b) {
        return a.topic < b.topic;
    });
    return figures;
}

NamedFigures
ComputeRunFigures(const RunTotals& run)
{
    return Transformed(RunFigures(), [&](const RunFigure& figure) {
        return NamedFigures::value_type(figure.name, figure.compute(run));
    });
}

} // namespace ns3::wsn
