// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-run-job.h"

#include "datasets/table/names.h"
#include "datasets/table/row-writer.h"
#include "datasets/table/seeds.h"
#include "helper/scenario/key-reader.h"
#include "jobs/command-words.h"
#include "jobs/examiner.h"
#include "jobs/field-log.h"
#include "jobs/records-budget.h"
#include "jobs/scenario-inputs.h"
#include "model/monitor/pcap-recorder.h"
#include "model/monitor/report-monitor.h"
#include "support/job-folder.h"
#include "support/progress.h"

#include "ns3/wsn-dataset-recorder.h"
#include "ns3/wsn-forecast.h"
#include "ns3/wsn-output.h"
#include "ns3/wsn-simulation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{
namespace
{

void
Advance(Progress* progress, uint32_t /*round*/)
{
    progress->Advance();
}

/// One row, after a column that names it.
Table
FiguresTable(Column key, const NamedFigures& figures)
{
    Table table{{std::move(key)}};
    for (const auto& [name, value] : figures)
    {
        const bool whole = !value || *value == std::floor(*value);
        table.columns.push_back({name,
                                 whole ? Column::Type::Integer : Column::Type::Real,
                                 Role::Truth,
                                 "",
                                 "",
                                 {},
                                 {value.value_or(NAN)}});
    }
    return table;
}

Table
FatesTable(const Ledger& readings)
{
    RowWriter rows;
    const auto add = [&](const std::string& fate, const Readings& part) {
        rows.Text("fate", fate);
        rows.Integer("readings", part.honest);
        rows.Real("share", static_cast<double>(part.honest) / readings.sensed.honest);
    };
    add("delivered", readings.delivered);
    add("pending", readings.pending);
    for (std::size_t cause = 0; cause < readings.lost.size(); ++cause)
    {
        add(std::string("lost_") + LOSS_CAUSE_NAMES[cause], readings.lost[cause]);
    }
    return rows.Rows();
}

void
Store(const Comparison& comparison, ResultStore& store)
{
    Table arms;
    Table rounds;
    for (const Comparison::Arm& arm : comparison.arms)
    {
        Column name{"arm", Column::Type::Category, Role::Key, "", "", {arm.name}, {0}};
        arms.Append(FiguresTable(name, arm.Figures()));
        Table own = arm.summary.byRound;
        name.values.resize(own.Rows());
        own.columns.front() = name; // in place of `run`
        rounds.Append(own);
    }
    store.AddTable("comparison", arms);
    store.AddTable("comparison_rounds", rounds);
    store.SetInfo("window", fmt::format("{} to {}", comparison.firstRound, comparison.lastRound));
}

std::vector<std::string>
CommandOf(const RunJob& job)
{
    CommandWords words{{"run", job.scenario.string()}};
    words.Repeated("--set", job.overrides);
    words.Flag("--compare", job.compare);
    return words.all;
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
    return scenario;
}

struct MainRun
{
    RunJob::Outcome outcome;
    std::optional<Pipeline> model;
    uint32_t warmupRounds{0};
};

MainRun
Simulate(const Scenario& scenario,
         bool keepField,
         const PendingFolder& folder,
         ResultStore& store,
         Notes& notes)
{
    Simulation simulation(scenario, notes);
    const Ptr<LeachNetwork> network = simulation.GetNetwork();
    RecordsBudget budget;
    budget.Add(*network);
    budget.Require(scenario.source);
    const Notes forecast = Forecast(*network);
    notes.insert(notes.end(), forecast.begin(), forecast.end());
    std::vector<std::string> files{RECORDS_FILE};
    std::list<DatasetRecorder> recorders;
    recorders.emplace_back(network, folder.Path(RECORDS_FILE), scenario.resolved);
    if (scenario.traceFrames)
    {
        recorders.back().TraceFrames();
    }
    if (network->HasReports())
    {
        recorders.emplace_back(network,
                               folder.Path(files.emplace_back(REPORTED_FILE)),
                               scenario.resolved,
                               ReportMonitor::Of(network));
    }
    std::optional<PcapRecorder> pcap;
    if (scenario.tracePcap)
    {
        pcap.emplace(network, folder.Path(files.emplace_back(PCAP_FILE)));
    }
    const std::vector<Ptr<Detector>>& detectors = simulation.GetDetectors();
    const uint32_t warmupRounds = detectors.empty() ? 0 : detectors.front()->GetWarmupRounds();
    RunObserver observer(network, warmupRounds);
    Examiner examiner(detectors);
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
    for (DatasetRecorder& recorder : recorders)
    {
        recorder.Close();
    }

    if (pcap)
    {
        pcap->Close();
    }
    files.emplace_back(RESULTS_FILE);
    MainRun run{{observer.Summarise(), {}, files, scenario.seed}, std::nullopt, warmupRounds};
    store.AddTable("runs",
                   FiguresTable({"run", Column::Type::Integer, Role::Key, "", "", {}, {0}},
                                run.outcome.Figures()));
    store.AddTable("rounds", run.outcome.byRound);
    store.AddTable("nodes", NetworkHistory::Of(network)->GetNodes());
    store.AddTable("stations", NetworkHistory::Of(network)->GetStations());
    store.AddTable("bans", observer.GetBans());
    store.AddTable("fates", FatesTable(run.outcome.readings));
    if (field)
    {
        field->Store(store);
    }
    examiner.Report(run.outcome, store, notes);
    if (!detectors.empty() && detectors.front()->GetPipeline() != nullptr)
    {
        run.model = *detectors.front()->GetPipeline();
    }
    return run;
}

} // namespace

RunJob::Outcome
RunJob::Run(Notes& notes) const
{
    const Scenario settings = ReadSettings(*this, notes);
    const std::set<std::filesystem::path> read = FilesOf(settings);
    std::vector<std::filesystem::path> inputs(read.begin(), read.end());
    inputs.push_back(scenario);
    std::optional<PendingFile> modelFile;
    if (!saveModel.empty())
    {
        for (const char* name : {RECORDS_FILE, REPORTED_FILE, RESULTS_FILE, PCAP_FILE, REPORT_FILE})
        {
            if (!out.empty() &&
                std::filesystem::weakly_canonical(std::filesystem::absolute(saveModel)) ==
                    std::filesystem::weakly_canonical(std::filesystem::absolute(out / name)))
            {
                throw Error(fmt::format(
                    "{} is one of the run's own files. Save the model under another name.",
                    saveModel.string()));
            }
        }
        modelFile.emplace(saveModel, force, inputs);
    }
    PendingFolder folder(out, scenario.stem().string(), force, inputs);
    ResultStore store(folder.Path(RESULTS_FILE));
    store.SetCommand(CommandOf(*this));
    store.SetInfo("name", scenario.filename().string());
    store.SetInfo("scenario", settings.resolved);
    store.SetInfo(SEED_KEY, std::to_string(settings.seed));
    store.SetInfo("ns3_version", Ns3Version());

    MainRun run = Simulate(settings, keepField, folder, store, notes);
    Outcome& outcome = run.outcome;
    if (compare)
    {
        outcome.comparison = Compare(settings, outcome, run.warmupRounds);
        Store(*outcome.comparison, store);
    }
    store.AddList("notes", "note", notes);
    store.Close();
    if (modelFile && run.model)
    {
        run.model->Save(modelFile->Path());
        modelFile->Commit();
    }
    else if (modelFile)
    {
        notes.emplace_back("no model was saved, since the detector never trained.");
    }
    outcome.folder = folder.Commit();
    return outcome;
}

} // namespace ns3::wsn
