// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-run-job.h"

#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "datasets/table/seeds.h"
#include "helper/scenario/key-reader.h"
#include "helper/scenario/shipped-scenarios.h"
#include "jobs/json.h"
#include "jobs/run/comparison.h"
#include "jobs/run/detector-scores.h"
#include "jobs/run/field-log.h"
#include "jobs/run/run-files.h"
#include "jobs/run/run-output.h"
#include "model/monitor/network-history.h"
#include "model/monitor/pcap-recorder.h"
#include "support/job-folder.h"
#include "support/progress.h"

#include "ns3/wsn-dataset-recorder.h"
#include "ns3/wsn-forecast.h"
#include "ns3/wsn-judges.h"
#include "ns3/wsn-leach-sensor.h"
#include "ns3/wsn-output.h"
#include "ns3/wsn-simulation.h"

#include <fmt/format.h>

#include <list>
#include <set>

namespace ns3::wsn
{
namespace
{

void
Advance(Progress* progress, uint32_t /*round*/)
{
    progress->Advance();
}

void
StoreRun(const RunSummary& run, ResultStore& store)
{
    store.AddRow("runs", {0}, ComputeRunFigures(run));
    store.AddTable("rounds", run.byRound);
    for (const auto& [label, records] : run.labels)
    {
        store.AddRow("labels", {label, records});
    }
    const Ledger& readings = run.readings;
    const auto addFate = [&](const std::string& fate, const Readings& part) {
        store.AddRow(
            "fates",
            {fate, part.honest, static_cast<double>(part.honest) / readings.sensed.honest});
    };
    addFate("delivered", readings.delivered);
    addFate("pending", readings.pending);
    for (std::size_t cause = 0; cause < readings.lost.size(); ++cause)
    {
        addFate(std::string("lost_") + LOSS_CAUSE_NAMES[cause], readings.lost[cause]);
    }
}

void
NoteSensorsWithoutRoute(const LeachNetwork& network, Notes& notes)
{
    const auto& sensors = network.GetSensors();
    const auto count = std::count_if(sensors.begin(), sensors.end(), [](const auto& sensor) {
        return sensor->IsAlive() && sensor->GetRouter() != nullptr &&
               !sensor->GetRouter()->GetParent();
    });
    if (count > 0)
    {
        notes.push_back(
            fmt::format("{} of the living sensors had no route at the end. Either no link "
                        "reaches them, or their relays are dead, listed or attacked.",
                        count));
    }
}

Scenario
ReadSettings(const RunJob& job, Notes& notes)
{
    ScenarioFile file = ReadScenarioFile(job.scenario, job.overrides);
    if (job.compare && file.root["ids"].is_table() &&
        Lower(Trim(file.root["ids"]["response"].value_or("none"))) == "none")
    {
        ApplyOverrides(file.root, {"ids.response=isolate"});
        notes.emplace_back("--compare turns on ids.response = \"isolate\".");
    }
    Scenario scenario = ScenarioOf(file, notes);
    if (!scenario.detection && (job.compare || !job.saveModel.empty()))
    {
        throw Error(fmt::format("{} has no detector to {}. Add an [ids] section.",
                                scenario.source,
                                job.compare ? "defend it" : "save"));
    }
    if (const std::string model =
            job.saveModel.empty() ? "" : scenario.detection->models.front().name;
        !model.empty() && !IsJudge(model))
    {
        RequireSavable(model);
    }
    return scenario;
}

struct FinishedRun
{
    RunSummary summary{};
    uint64_t seed{0};
    uint32_t warmupRounds{0};
    std::vector<RunJob::Detection> detections{};
    std::optional<Pipeline> model{}; ///< of the first detector
    bool learnedFromRun{false};
    Json comparison = Json::object();
    std::vector<std::string> files{};
    std::filesystem::path folder{};
};

/// `keepField` stores what a page needs to show the field round by round.
FinishedRun
Simulate(const Scenario& scenario,
         bool keepField,
         const PendingFolder& folder,
         ResultStore& store,
         Notes& notes)
{
    Simulation simulation(scenario, notes);
    const Ptr<LeachNetwork> network = simulation.GetNetwork();
    RecordsBudget::RequireOfRun(*network, scenario.source);
    const Notes forecast = Forecast(*network);
    notes.insert(notes.end(), forecast.begin(), forecast.end());
    std::vector<std::string> files{RECORDS_FILE};
    std::list<DatasetRecorder> recorders;
    recorders.emplace_back(network, folder.Path(RECORDS_FILE), scenario.resolved);
    if (scenario.traceFrames)
    {
        recorders.back().TraceFrames();
    }
    if (network->GetSettings().reports)
    {
        recorders.emplace_back(network,
                               folder.Path(files.emplace_back(REPORTED_FILE)),
                               scenario.resolved,
                               network->GetReportedRecords());
    }
    std::optional<PcapRecorder> pcap;
    if (scenario.tracePcap)
    {
        pcap.emplace(network, folder.Path(files.emplace_back(PCAP_FILE)));
    }
    const std::vector<Ptr<Detector>>& detectors = simulation.GetDetectors();
    const uint32_t warmupRounds = detectors.empty() ? 0 : detectors.front()->GetWarmupRounds();
    RunObserver observer(network, warmupRounds);
    DetectorScores scores(detectors);
    std::optional<FieldLog> field;
    if (keepField)
    {
        field.emplace(network, detectors);
    }
    {
        Progress progress("Simulating", network->GetPlannedRounds());
        network->TraceConnectWithoutContext("RoundEnd", MakeBoundCallback(&Advance, &progress));
        simulation.Run();
    }
    NoteSensorsWithoutRoute(*network, notes);
    if (const Ptr<Quarantine> quarantine = network->GetObject<Quarantine>())
    {
        notes.insert(notes.end(), quarantine->GetNotes().begin(), quarantine->GetNotes().end());
    }
    for (DatasetRecorder& recorder : recorders)
    {
        recorder.Close();
    }
    if (pcap)
    {
        pcap->Close();
    }

    FinishedRun run{observer.Summarise(), scenario.seed, warmupRounds};
    StoreRun(run.summary, store);
    store.AddTable("nodes", NetworkHistory::Of(network)->GetNodes());
    store.AddTable("stations", NetworkHistory::Of(network)->GetStations());
    store.AddTable("bans", run.summary.bans);
    if (network->GetSettings().reports || scenario.defence.isolates)
    {
        store.SetInfo(DEFENCE_KEY, scenario.defence.isolates ? "1" : REPORTS_ONLY);
    }
    if (field)
    {
        field->Store(store);
    }
    run.detections = scores.Store(run.summary.rounds, store, notes);
    if (!detectors.empty() && detectors.front()->GetJudge().GetPipeline() != nullptr)
    {
        run.model = *detectors.front()->GetJudge().GetPipeline();
        run.learnedFromRun = detectors.front()->LearnsFromNetwork();
    }
    run.files = files;
    run.files.emplace_back(RESULTS_FILE);
    return run;
}

void
RequireApartFromOwnFiles(const RunJob& job)
{
    const auto canonical = [](const std::filesystem::path& path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
    };
    for (const char* name : {RECORDS_FILE, REPORTED_FILE, RESULTS_FILE, PCAP_FILE, PAGE_FILE})
    {
        if (!job.out.empty() && canonical(job.saveModel) == canonical(job.out / name))
        {
            throw Error(
                fmt::format("{} is one of the run's own files. Save the model under another name.",
                            job.saveModel.string()));
        }
    }
}

std::string
WhyNoModel(const Scenario& scenario)
{
    const std::string name = scenario.detection ? scenario.detection->models.front().name : "";
    return IsJudge(name) ? fmt::format("no model was saved, since the judge '{}' has none.", name)
                         : "no model was saved, since the detector never trained.";
}

FinishedRun
RunAndStore(const RunJob& job, bool forPage, const std::string& command, Notes& notes)
{
    const Scenario scenario = ReadSettings(job, notes);
    const std::set<std::filesystem::path> read = FilesOf(scenario);
    std::vector<std::filesystem::path> inputs(read.begin(), read.end());
    inputs.push_back(job.scenario);
    std::optional<PendingFile> modelFile;
    if (!job.saveModel.empty())
    {
        RequireApartFromOwnFiles(job);
        modelFile.emplace(job.saveModel, job.force, inputs);
    }
    PendingFolder folder(job.out, job.scenario.stem().string(), job.force, inputs);
    ResultStore store(folder.Path(RESULTS_FILE), ResultKind::Run, command);
    store.SetInfo("name", job.scenario.filename().string());
    store.SetInfo("scenario", scenario.resolved);
    store.SetInfo(SEED_KEY, std::to_string(scenario.seed));
    store.SetInfo("ns3_version", Ns3Version());

    FinishedRun run = Simulate(scenario, forPage, folder, store, notes);
    if (job.compare)
    {
        run.comparison = Compare(scenario, run.summary, run.warmupRounds, store);
    }
    if (job.compare && forPage)
    {
        CompareThresholds(scenario,
                          run.summary,
                          run.learnedFromRun ? std::nullopt : run.model,
                          run.warmupRounds,
                          store);
    }
    store.AddList("notes", notes);
    store.Close();
    if (modelFile && run.model)
    {
        run.model->Save(modelFile->Path());
        modelFile->Commit();
    }
    else if (modelFile)
    {
        notes.push_back(WhyNoModel(scenario));
    }
    run.folder = folder.Commit();
    return run;
}

/// The first test's scores stand at the top, and the other tests follow in a list.
Json
DetectionJson(const RunJob::Detection& detection)
{
    Json tests = Json::array();
    for (const RunJob::Test& test : detection.tests)
    {
        Json& entry =
            tests.emplace_back(Json{{"model", detection.model}, {"fit_s", detection.fitS}});
        AddScores(entry, test.scores);
        entry["test_on"] = test.dataset.empty() ? "live" : test.dataset;
        entry["view"] = test.view;
        entry["first_round"] = detection.firstRound;
        Json& unseen = entry["unseen_attackers"];
        if (test.unseenAttackers)
        {
            AddScores(unseen, *test.unseenAttackers);
        }
    }
    Json first = tests.front();
    tests.erase(0);
    first["other_tests"] = tests;
    return first;
}

Json
RunJson(const FinishedRun& run)
{
    const Ledger& readings = run.summary.readings;
    Json lost = Json::object();
    for (std::size_t cause = 0; cause < readings.lost.size(); ++cause)
    {
        lost[LOSS_CAUSE_NAMES[cause]] = readings.lost[cause].honest;
    }
    Json json = RunFiguresJson(ComputeRunFigures(run.summary));
    json["seed"] = run.seed;
    json["labels"] = ClassRowsJson(run.summary.labels);
    json["readings"] = {{"sensed", readings.sensed.honest},
                        {"delivered", readings.delivered.honest},
                        {"lost", readings.AllLost().honest},
                        {"pending", readings.pending.honest},
                        {"lost_by_cause", lost}};
    json["ids"] = Transformed(run.detections, DetectionJson);
    json.update(run.comparison);
    return json;
}

} // namespace

RunJob::Outcome
RunJob::Run(Notes& notes) const
{
    const FinishedRun run = RunAndStore(*this, false, "", notes);
    return {ComputeRunFigures(run.summary),
            run.summary.labels,
            run.summary.readings,
            run.detections,
            run.folder};
}

JobOutput
RunForOutput(RunJob job, const Destination& destination, Notes& notes)
{
    job.scenario = FindScenario(job.scenario);
    job.out = destination.out;
    job.force = destination.force;
    const FinishedRun run = RunAndStore(job, !destination.withoutPage, destination.command, notes);
    return JobOutput(RunJson(run)).WithResults(run.folder, destination, notes, run.files);
}

} // namespace ns3::wsn
