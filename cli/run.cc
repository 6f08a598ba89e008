// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/learning.h"
#include "cli/scores.h"
#include "cli/shipped-scenarios.h"
#include "cli/terminal.h"

#include "ns3/wsn-output.h"
#include "ns3/wsn-run-job.h"
#include "ns3/wsn-scenario.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ns3::wsn::cli
{
namespace
{

Json
OrNull(std::optional<uint32_t> round)
{
    return round ? Json(*round) : Json();
}

Json
ToJson(const RunJob::Outcome& outcome)
{
    const Ledger& readings = outcome.readings;
    Json lost = Json::object();
    for (std::size_t cause = 0; cause < readings.lost.size(); ++cause)
    {
        lost[LOSS_CAUSE_NAMES[cause]] = readings.lost[cause].honest;
    }
    Json detectors = Json::array();
    for (const RunJob::Detection& detection : outcome.detections)
    {
        Json tests = Json::array();
        for (const RunJob::Test& test : detection.tests)
        {
            Json& entry =
                tests.emplace_back(ResultJson(detection.model, detection.fitS, test.scores));
            entry["test_on"] = test.dataset.empty() ? "live" : test.dataset;
            entry["view"] = test.view;
            entry["first_round"] = detection.firstRound;
            Json& unseen = entry["unseen_attackers"];
            if (test.unseenAttackers)
            {
                AddScores(unseen, *test.unseenAttackers);
            }
        }
        Json& first = detectors.emplace_back(tests.front());
        tests.erase(0);
        first["other_tests"] = tests;
    }
    return {{"seed", outcome.seed},
            {"nodes", outcome.nodes},
            {"attackers", outcome.attackers},
            {"rounds", outcome.rounds},
            {"records", outcome.records},
            {"labels", ClassRowsJson(outcome.labels)},
            {"frames_sent", outcome.framesSent},
            {"delivery_ratio", readings.DeliveryRatio()},
            {"readings",
             {{"sensed", readings.sensed.honest},
              {"delivered", readings.delivered.honest},
              {"lost", readings.AllLost().honest},
              {"pending", readings.pending.honest},
              {"lost_by_cause", lost}}},
            {"alive", outcome.alive},
            {"first_death_round", OrNull(outcome.firstDeathRound)},
            {"last_death_round", OrNull(outcome.lastDeathRound)},
            {"energy_spent_j", outcome.energySpentJ},
            {"energy_left_j", outcome.energyLeftJ},
            // The detector reports, and does not respond, so it isolates nobody.
            {"honest_nodes_isolated", 0},
            {"attackers_isolated", 0},
            {"ids", detectors},
            {"out", outcome.folder.string()}};
}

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
    return fmt::format("the first sensor died in round {}; {}",
                       *outcome.firstDeathRound,
                       outcome.lastDeathRound
                           ? fmt::format("the last in round {}", *outcome.lastDeathRound)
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
            const auto figure = [](double value) { return fmt::format("{:.4f}", value); };
            auto& rows = tables[what];
            if (rows.empty())
            {
                rows = {{"model",
                         "macro-F1",
                         "MCC",
                         "accuracy",
                         "macro-F1, unseen attackers",
                         "fit, s"},
                        {"always " + test.scores.baselineClass,
                         figure(test.scores.baselineMacroF1),
                         figure(0),
                         figure(test.scores.baselineAccuracy)}};
            }
            rows.push_back({detection.model,
                            figure(test.scores.macroF1),
                            figure(test.scores.mcc),
                            figure(test.scores.accuracy),
                            test.unseenAttackers ? figure(test.unseenAttackers->macroF1) : "-",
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
ToText(const RunJob::Outcome& outcome)
{
    std::string text = fmt::format(
        "Simulated {} sensors, {} of them attackers, for {} rounds with seed {}: {} frames.\n\n"
        "Delivery  {}\nLifetime  {}\nEnergy    {:.4g} J spent, {:.4g} J left\nRecords   {}\n{}",
        outcome.nodes,
        outcome.attackers,
        outcome.rounds,
        outcome.seed,
        outcome.framesSent,
        DescribeDelivery(outcome.readings),
        DescribeLifetime(outcome),
        outcome.energySpentJ,
        outcome.energyLeftJ,
        outcome.records,
        ClassRowsTable(outcome.labels));
    text += DescribeDetections(outcome);
    return text + fmt::format("\nWrote {} and {}\n",
                              (outcome.folder / RECORDS_FILE).string(),
                              RESULTS_FILE);
}

class RunVerb : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.Required("SCENARIO",
                           m_scenario,
                           "A TOML file, or a shipped scenario's name, such as demo");
        arguments.Integer("--seed", m_seed, 0, MAX_SEED, "In place of the scenario's seed");
        arguments.Repeated(
            "--set",
            m_job.overrides,
            "Change a key, as in field.nodes=50 or attack.0.share=0.2; may be repeated");
        arguments.Text("--out",
                       m_out,
                       "The folder to write (default: a new one under wsn-ids-out/)");
        arguments.Force(m_job.force);
    }

    void Run(Json& json, std::string& text, Notes& notes) override
    {
        m_job.scenario = FindScenario(m_scenario);
        m_job.out = m_out;
        if (m_seed)
        {
            m_job.overrides.push_back(fmt::format("seed={}", *m_seed));
        }
        const RunJob::Outcome outcome = m_job.Run(notes);
        json = ToJson(outcome);
        text = ToText(outcome);
    }

  private:
    RunJob m_job;
    std::string m_scenario;
    std::string m_out;
    std::optional<int64_t> m_seed;
};

const RegisterVerb<RunVerb> REGISTERED("run",
                                       "Simulate a scenario, and write its records and results",
                                       "run scenarios/demo.toml --seed 2");

} // namespace
} // namespace ns3::wsn::cli
