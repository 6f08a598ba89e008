// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/learning.h"
#include "cli/report.h"
#include "cli/run-text.h"
#include "cli/scores.h"
#include "helper/scenario/shipped-scenarios.h"

#include "ns3/wsn-run-job.h"
#include "ns3/wsn-scenario.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace ns3::wsn::cli
{
namespace
{

Json
FiguresJson(const NamedFigures& figures)
{
    Json json = Json::object();
    for (const auto& [name, value] : figures)
    {
        const bool whole = value && *value == std::floor(*value);
        json[name] = !value ? Json() : whole ? Json(static_cast<int64_t>(*value)) : Json(*value);
    }
    return json;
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
    Json json = FiguresJson(outcome.Figures());
    json["seed"] = outcome.seed;
    json["labels"] = ClassRowsJson(outcome.labels);
    json["readings"] = {{"sensed", readings.sensed.honest},
                        {"delivered", readings.delivered.honest},
                        {"lost", readings.AllLost().honest},
                        {"pending", readings.pending.honest},
                        {"lost_by_cause", lost}};
    json["ids"] = detectors;
    if (outcome.comparison)
    {
        json["window"] = {outcome.comparison->firstRound, outcome.comparison->lastRound};
        for (const Comparison::Arm& arm : outcome.comparison->arms)
        {
            json["comparison"][arm.name] = FiguresJson(arm.Figures());
        }
    }
    json["out"] = outcome.folder.string();
    return json;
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
        arguments.Flag(
            "--compare",
            m_job.compare,
            "Run the seed clean, attacked and defended, and beside a watchdog and an oracle");
        arguments.Text("--save-model", m_model, "Keep the first detector's model in this file");
        m_report.Declare(arguments);
        arguments.Force(m_job.force);
    }

    void Run(Json& json, std::string& text, Notes& notes) override
    {
        m_job.scenario = FindScenario(m_scenario);
        m_job.out = m_out;
        m_job.saveModel = m_model;
        m_job.keepField = m_report.IsWanted();
        if (m_seed)
        {
            m_job.overrides.push_back(fmt::format("seed={}", *m_seed));
        }
        const RunJob::Outcome outcome = m_job.Run(notes);
        json = ToJson(outcome);
        text = DescribeRun(outcome) + m_report.Write(outcome.folder, notes);
    }

  private:
    RunJob m_job;
    ReportArguments m_report;
    std::string m_scenario;
    std::string m_out;
    std::string m_model;
    std::optional<int64_t> m_seed;
};

const RegisterVerb<RunVerb> g_run("run",
                                  "Simulate a scenario, and write its records and results",
                                  "run scenarios/demo.toml --seed 2");

} // namespace
} // namespace ns3::wsn::cli
