// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-run-job.h"

#include "ns3/wsn-dataset-recorder.h"
#include "ns3/wsn-leach-sensor.h"
#include "ns3/wsn-output.h"
#include "ns3/wsn-progress.h"
#include "ns3/wsn-result-store.h"
#include "ns3/wsn-scorekeeper.h"
#include "ns3/wsn-seeds.h"
#include "ns3/wsn-simulation.h"

#include <fmt/format.h>

#include <algorithm>
#include <list>

namespace ns3::wsn
{
namespace
{

void
Advance(Progress* progress, uint32_t /*round*/)
{
    progress->Advance();
}

RunJob::Outcome
Summarise(const Scenario& scenario, Ptr<LeachNetwork> network)
{
    const Ptr<NetworkHistory> history = NetworkHistory::Of(network);
    RunJob::Outcome outcome;
    outcome.seed = scenario.seed;
    outcome.nodes = scenario.nodes;
    outcome.alive = network->GetAlive();
    outcome.rounds = network->GetRound();
    outcome.framesSent = network->GetFramesSent();
    outcome.readings = history->GetLedger();
    outcome.firstDeathRound = history->GetFirstDeathRound();
    outcome.lastDeathRound = history->GetLastDeathRound();
    for (const auto& label : history->GetLabelCounts())
    {
        if (label.second > 0)
        {
            outcome.labels.push_back(label);
            outcome.records += label.second;
        }
    }
    for (const Ptr<LeachSensor>& sensor : network->GetSensors())
    {
        outcome.attackers += sensor->IsCompromised() ? 1 : 0;
        outcome.energySpentJ += sensor->GetRadio().GetEnergySpentJ();
        outcome.energyLeftJ += sensor->GetRadio().GetEnergyLeftJ();
    }
    return outcome;
}

Table
SummaryTable(const RunJob::Outcome& outcome)
{
    constexpr double NONE = std::numeric_limits<double>::quiet_NaN();
    Table table;
    const auto add = [&](const char* name,
                         Column::Type type,
                         const char* unit,
                         const char* description,
                         double value) {
        table.columns.push_back({name, type, Role::Truth, unit, description, {}, {value}});
    };
    const auto whole = Column::Type::Integer;
    const auto real = Column::Type::Real;
    add("run", whole, "", "The simulation run, from 0", 0);
    add("nodes", whole, "", "Sensors", outcome.nodes);
    add("attackers", whole, "", "Sensors with an attack", outcome.attackers);
    add("rounds", whole, "", "Rounds that ran", outcome.rounds);
    add("records", whole, "", "Rows of records.h5", outcome.records);
    add("frames_sent", whole, "frames", "Frames of all kinds put on the air", outcome.framesSent);
    add("delivery_ratio",
        real,
        "",
        "The share of honest readings delivered",
        outcome.readings.DeliveryRatio());
    add("first_death_round",
        whole,
        "",
        "When the first sensor died",
        outcome.firstDeathRound ? *outcome.firstDeathRound : NONE);
    add("last_death_round",
        whole,
        "",
        "When the last died, if all did",
        outcome.lastDeathRound ? *outcome.lastDeathRound : NONE);
    add("energy_spent_j", real, "J", "Energy that all sensors spent", outcome.energySpentJ);
    add("energy_left_j", real, "J", "Energy that they have left", outcome.energyLeftJ);
    return table;
}

/// Adds a detector's scores to the outcome and the store, and its verdicts to the table of all.
void
CollectDetection(const Detector& detector,
                 const Scorekeeper& keeper,
                 RunJob::Outcome& outcome,
                 ResultStore& store,
                 Table& verdicts,
                 Notes& notes)
{
    const auto say = [&](const std::string& note) {
        if (std::find(notes.begin(), notes.end(), note) == notes.end())
        {
            notes.push_back(note);
        }
    };
    std::for_each(detector.GetNotes().begin(), detector.GetNotes().end(), say);
    if (outcome.rounds <= detector.GetWarmupRounds())
    {
        say(fmt::format("nothing was judged: the run ended with round {}, and the warm-up takes "
                        "{}. Shorten ids.warmup_rounds, or run for longer.",
                        outcome.rounds,
                        detector.GetWarmupRounds()));
    }
    const std::optional<Scores> scores = keeper.GetScores();
    if (!scores)
    {
        return;
    }
    const RunJob::Detection& detection =
        outcome.detections.emplace_back(RunJob::Detection{detector.GetOptions().model,
                                                          ViewOf(detector.GetSource()->GetSchema()),
                                                          detector.GetFitSeconds(),
                                                          detector.GetWarmupRounds() + 1,
                                                          *scores,
                                                          keeper.GetScoresOnUnseenAttackers()});
    store.SetInfo(VIEW_KEY, detection.view);
    store.AddScores(detection.model, ALL_ROWS, detection.fitS, detection.scores);
    if (detection.unseenAttackers)
    {
        store.AddScores(detection.model,
                        "unseen attackers",
                        detection.fitS,
                        *detection.unseenAttackers);
    }
    Table own = keeper.GetVerdicts();
    own.columns.insert(own.columns.begin(),
                       {"model",
                        Column::Type::Category,
                        Role::Key,
                        "",
                        "The detector",
                        {detection.model},
                        std::vector<double>(own.Rows())});
    verdicts.Append(own);
}

} // namespace

RunJob::Outcome
RunJob::Run(Notes& notes) const
{
    const Scenario settings = ReadScenario(scenario, overrides, notes);
    PendingFolder folder(out, scenario.stem().string(), force);
    Simulation simulation(settings, notes);
    const Ptr<LeachNetwork> network = simulation.GetNetwork();
    DatasetRecorder recorder(network, folder.Path(RECORDS_FILE), settings.resolved);
    std::list<Scorekeeper> keepers(simulation.GetDetectors().begin(),
                                   simulation.GetDetectors().end());
    {
        Progress progress("Simulating", network->GetPlannedRounds());
        network->TraceConnectWithoutContext("RoundEnd", MakeBoundCallback(&Advance, &progress));
        simulation.Run();
    }
    recorder.Close();

    Outcome outcome = Summarise(settings, network);
    ResultStore store(folder.Path(RESULTS_FILE));
    std::vector<std::string> command{"run", scenario.string()};
    for (const std::string& setting : overrides)
    {
        command.insert(command.end(), {"--set", setting});
    }
    store.SetCommand(command);
    store.SetInfo("scenario", settings.resolved);
    store.SetInfo(SEED_KEY, std::to_string(settings.seed));
    store.SetInfo("ns3_version", Ns3Version());
    store.AddTable("runs", SummaryTable(outcome));
    store.AddTable("rounds", NetworkHistory::Of(network)->GetRounds());
    store.AddTable("nodes", NetworkHistory::Of(network)->GetNodes());
    Table verdicts;
    auto keeper = keepers.begin();
    for (const Ptr<Detector>& detector : simulation.GetDetectors())
    {
        CollectDetection(*detector, *keeper++, outcome, store, verdicts, notes);
    }
    if (verdicts.Rows() > 0)
    {
        store.AddTable("verdicts", verdicts);
    }
    store.Close();
    outcome.folder = folder.Commit();
    return outcome;
}

} // namespace ns3::wsn
