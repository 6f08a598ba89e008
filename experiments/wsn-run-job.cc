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
#include <iterator>
#include <limits>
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

/// Keeps the scores of every detector on everything that it judges.
class Examiner
{
  public:
    explicit Examiner(const std::vector<Ptr<Detector>>& detectors)
    {
        for (const Ptr<Detector>& detector : detectors)
        {
            for (std::size_t test = 0; test < detector->GetTestSources().size(); ++test)
            {
                m_keepers.emplace_back(detector, test);
            }
        }
    }

    void Report(RunJob::Outcome& outcome, ResultStore& store, Notes& notes) const
    {
        Table verdicts;
        for (const Scorekeeper& keeper : m_keepers)
        {
            const Detector& detector = keeper.GetDetector();
            const std::optional<Scores> scores = keeper.GetScores();
            Notes said = detector.GetNotes();
            if (!scores && outcome.rounds <= detector.GetWarmupRounds())
            {
                said.push_back(
                    fmt::format("no round was judged: the run ended with round {}, and the warm-up "
                                "takes {}. Shorten ids.warmup_rounds, or run for longer.",
                                outcome.rounds,
                                detector.GetWarmupRounds()));
            }
            std::copy_if(said.begin(),
                         said.end(),
                         std::back_inserter(notes),
                         [&](const std::string& note) {
                             return std::count(notes.begin(), notes.end(), note) == 0;
                         });
            if (scores)
            {
                verdicts.Append(ReportTest(keeper, *scores, outcome.detections, store));
            }
        }
        if (verdicts.Rows() > 0)
        {
            store.AddTable("verdicts", verdicts);
        }
    }

  private:
    /// Returns its verdicts.
    static Table ReportTest(const Scorekeeper& keeper,
                            const Scores& scores,
                            std::vector<RunJob::Detection>& detections,
                            ResultStore& store)
    {
        const Detector& detector = keeper.GetDetector();
        const std::string& model = detector.GetOptions().model;
        if (detections.empty() || detections.back().model != model)
        {
            detections.push_back(
                {model, detector.GetFitSeconds(), detector.GetWarmupRounds() + 1, {}});
        }
        const Table schema = keeper.GetSource().GetSchema();
        const bool live = &keeper.GetSource() == PeekPointer(detector.GetLiveSource());
        const RunJob::Test& test =
            detections.back().tests.emplace_back(RunJob::Test{live ? "" : schema.source,
                                                              ViewOf(schema),
                                                              scores,
                                                              keeper.GetScoresOnUnseenAttackers()});

        const std::string subset = live ? ALL_ROWS : "replay of " + test.dataset;
        store.AddScores(model, subset, detector.GetFitSeconds(), scores);
        if (test.unseenAttackers)
        {
            store.AddScores(model,
                            "unseen attackers",
                            detector.GetFitSeconds(),
                            *test.unseenAttackers);
        }
        if (!test.view.empty())
        {
            store.SetInfo(VIEW_KEY, test.view);
        }
        Table verdicts = keeper.GetVerdicts();
        const std::vector<double> zeros(verdicts.Rows());
        verdicts.columns.insert(
            verdicts.columns.begin(),
            {{"model", Column::Type::Category, Role::Key, "", "", {model}, zeros},
             {"subset", Column::Type::Category, Role::Key, "", "", {subset}, zeros}});
        return verdicts;
    }

    std::list<Scorekeeper> m_keepers;
};

} // namespace

RunJob::Outcome
RunJob::Run(Notes& notes) const
{
    const Scenario settings = ReadScenario(scenario, overrides, notes);
    PendingFolder folder(out, scenario.stem().string(), force);
    Simulation simulation(settings, notes);
    const Ptr<LeachNetwork> network = simulation.GetNetwork();
    DatasetRecorder recorder(network, folder.Path(RECORDS_FILE), settings.resolved);
    Examiner examiner(simulation.GetDetectors());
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
    examiner.Report(outcome, store, notes);
    store.Close();
    outcome.folder = folder.Commit();
    return outcome;
}

} // namespace ns3::wsn
