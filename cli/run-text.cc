// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/run-text.h"

#include "cli/learning.h"
#include "cli/scores.h"
#include "cli/terminal.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ns3::wsn::cli
{
namespace
{

std::string
DescribeDelivery(const Ledger& readings)
{
    if (readings.sensed.honest == 0)
    {
        return "no honest sensor took a reading";
    }
    const auto percent = [&](const Readings& part) {
        return 100.0 * part.honest / readings.sensed.honest;
    };
    std::string text = fmt::format("{:.2f}% of {} honest readings; {:.2f}% still on their way",
                                   percent(readings.delivered),
                                   readings.sensed.honest,
                                   percent(readings.pending));
    for (std::size_t cause = 0; cause < readings.lost.size(); ++cause)
    {
        if (readings.lost[cause].honest > 0)
        {
            text += fmt::format("\n{:10}{:5.2f}% lost: {}",
                                "",
                                percent(readings.lost[cause]),
                                LOSS_CAUSE_NAMES[cause]);
        }
    }
    return text;
}

std::string
DescribeLifetime(const RunJob::Outcome& outcome)
{
    if (!outcome.firstDeathRound)
    {
        return "no sensor died";
    }
    return fmt::format("the first sensor died in round {}; {}{}",
                       *outcome.firstDeathRound,
                       outcome.halfDeathRound
                           ? fmt::format("half were dead in round {}; ", *outcome.halfDeathRound)
                           : "",
                       outcome.lastDeathRound
                           ? fmt::format("the last died in round {}", *outcome.lastDeathRound)
                           : fmt::format("{} still live", outcome.alive));
}

/// One detector is shown in full; several are set side by side.
std::string
DescribeDetections(const RunJob::Outcome& outcome)
{
    const bool several = outcome.detections.size() > 1;
    std::string text;
    std::map<std::string, std::vector<std::vector<std::string>>> tables;
    for (const RunJob::Detection& detection : outcome.detections)
    {
        for (const RunJob::Test& test : detection.tests)
        {
            const std::string what = test.dataset.empty()
                                         ? fmt::format("rounds {} to {}, {} counters",
                                                       detection.firstRound,
                                                       outcome.rounds,
                                                       test.view)
                                         : "replay of " + test.dataset;
            if (!several)
            {
                text += "\n" +
                        DescribeScores(detection.model + ", " + what, test.scores, detection.fitS);
                text +=
                    test.unseenAttackers
                        ? fmt::format("\nWithout the attackers that it saw in the warm-up: {}\n",
                                      Headline(*test.unseenAttackers))
                        : "";
                continue;
            }
            const HeadlineScore headline = test.scores.Headline();
            auto& rows = tables[what];
            if (rows.empty())
            {
                rows = {{"model",
                         headline.label,
                         "accuracy",
                         headline.label + ", unseen attackers",
                         "fit, s"}};
                if (headline.baseline)
                {
                    rows.push_back({"always " + test.scores.baselineClass,
                                    Fraction(headline.baseline),
                                    Fraction(test.scores.baselineAccuracy)});
                }
            }
            const NamedFigures unseen =
                test.unseenAttackers ? test.unseenAttackers->Figures() : NamedFigures();
            rows.push_back({detection.model,
                            Fraction(headline.value),
                            Fraction(test.scores.accuracy),
                            Fraction(FindFigure(unseen, headline.name)),
                            fmt::format("{:.2f}", detection.fitS)});
        }
    }
    for (const auto& [what, rows] : tables)
    {
        text += fmt::format("\nDetectors, {}:\n{}", what, AlignColumns(rows));
    }
    return text;
}

std::string
DescribeDefence(const RunSummary& run)
{
    if (run.defenceEnergyShare == 0)
    {
        return "";
    }
    const DefenceLog::Summary& defence = run.defence;
    const std::string isolated =
        fmt::format("isolated {} of {} attackers and {} of {} honest sensors; ",
                    defence.attackersIsolated,
                    run.attackers,
                    defence.honestIsolated,
                    run.nodes - run.attackers);
    return fmt::format("Defence   {}reports took {:.2f}% of honest sensors' energy\n",
                       defence.attackersIsolated + defence.honestIsolated > 0 ? isolated : "",
                       100 * run.defenceEnergyShare);
}

std::string
DescribeComparison(const Comparison& comparison)
{
    const std::string window =
        fmt::format("delivery, rounds {} to {}", comparison.firstRound, comparison.lastRound);
    const std::vector<std::array<std::string, 3>> lines{
        {"delivery_ratio", "delivery", "{:.4f}"},
        {"window_delivery_ratio", window, "{:.4f}"},
        {"recovery", "recovery in those rounds", "{:.3f}"},
        {"delay_s", "mean delay, s", "{:.2f}"},
        {"first_death_round", "first death, round", "{}"},
        {"alive", "alive at the end", "{}"},
        {"energy_spent_j", "energy spent, J", "{:.1f}"},
        {"defence_energy_share", "the defence's share of it", "{:.4f}"},
        {"harmful_attackers", "attackers that did harm", "{}"},
        {"harmful_attackers_isolated", "of those, isolated", "{}"},
        {"rounds_to_detection", "median rounds to detection", "{}"},
        {"harmful_rounds_to_detection", "of those, harmful", "{}"},
        {"honest_nodes_isolated", "honest sensors isolated", "{}"}};
    std::vector<std::vector<std::string>> rows{{""}};
    for (const auto& line : lines)
    {
        rows.push_back({line[1]});
    }
    for (const Comparison::Arm& arm : comparison.arms)
    {
        const NamedFigures figures = arm.Figures();
        rows[0].push_back(arm.name);
        for (std::size_t i = 0; i < lines.size(); ++i)
        {
            const std::optional<double> value = FindFigure(figures, lines[i][0]);
            rows[i + 1].push_back(value ? fmt::format(fmt::runtime(lines[i][2]), *value) : "-");
        }
    }
    return "\n" + AlignColumns(rows);
}

} // namespace

std::string
DescribeRun(const RunJob::Outcome& outcome)
{
    std::string text = fmt::format(
        "Simulated {} sensors, {} of them attackers, for {} rounds with seed {}: {} frames.\n\n"
        "Delivery  {}\nPackets   {} offered, {} to the sink\nLifetime  {}\nEnergy    {:.4g} J "
        "spent, {:.4g} J left\n{}Records   {}\n{}",
        outcome.nodes,
        outcome.attackers,
        outcome.rounds,
        outcome.seed,
        outcome.framesSent,
        DescribeDelivery(outcome.readings),
        outcome.readings.packetsOffered,
        outcome.readings.packetsToSink,
        DescribeLifetime(outcome),
        outcome.energySpentJ,
        outcome.energyLeftJ,
        DescribeDefence(outcome),
        outcome.records,
        ClassRowsTable(outcome.labels));
    text += DescribeDetections(outcome);
    text += outcome.comparison ? DescribeComparison(*outcome.comparison) : "";
    return text + fmt::format("\nWrote {} in {}\n",
                              fmt::join(outcome.files, ", "),
                              outcome.folder.string());
}

} // namespace ns3::wsn::cli
