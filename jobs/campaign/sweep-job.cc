// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/campaign/sweep-job.h"

#include "datasets/table/seeds.h"
#include "helper/scenario/key-reader.h"
#include "jobs/campaign/merge.h"
#include "jobs/campaign/slurm.h"
#include "jobs/campaign/workers.h"
#include "jobs/command-words.h"
#include "jobs/records-budget.h"
#include "support/fingerprint.h"
#include "support/job-folder.h"
#include "support/processors.h"
#include "support/text-file.h"

#include "ns3/wsn-forecast.h"
#include "ns3/wsn-run-job.h"
#include "ns3/wsn-simulation.h"

#include <fmt/format.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

using Runs = std::vector<std::size_t>;

constexpr std::size_t NAMED_FAILURES = 10;

Scenario
ReadRun(const Campaign& campaign, const Campaign::Run& run)
{
    Notes ignored;
    ScenarioFile file =
        ReadScenarioFile(campaign.source, {}, {campaign.settings[run.setting].scenario});
    Scenario scenario = ScenarioOf(file, ignored);
    scenario.seed = run.seed;
    return scenario;
}

bool
LearnsFromReports(const Scenario& scenario)
{
    return scenario.detection && scenario.detection->view != TRUE_VIEW;
}

/// The same network, which is quick to assemble.
Scenario
WithoutDetectors(Scenario scenario)
{
    const bool reports = LearnsFromReports(scenario);
    scenario.detection.reset();
    scenario.defence = {};
    scenario.defence.reserveTime = reports;
    return scenario;
}

void
RequireRoom(const Campaign& campaign)
{
    RecordsBudget budget;
    const std::size_t seeds = campaign.runs.size() / campaign.settings.size();
    for (std::size_t run = 0; run < campaign.runs.size(); run += seeds)
    {
        Notes ignored;
        const Scenario scenario = ReadRun(campaign, campaign.runs[run]);
        budget.Add(*Simulation(WithoutDetectors(scenario), ignored).GetNetwork(), seeds);
        budget.reports = budget.reports || LearnsFromReports(scenario);
    }
    budget.Require(campaign.source);
}

/// The forecasts of the first few settings that have any. Each run keeps its own too.
void
NoteForecasts(const Campaign& campaign, Notes& notes)
{
    constexpr std::size_t MOST = 5;
    std::set<std::string> said;
    const std::size_t seeds = campaign.runs.size() / campaign.settings.size();
    for (std::size_t run = 0; run < campaign.runs.size() && said.size() < MOST; run += seeds)
    {
        const Scenario scenario = WithoutDetectors(ReadRun(campaign, campaign.runs[run]));
        Notes ignored;
        for (const std::string& note : Forecast(*Simulation(scenario, ignored).GetNetwork()))
        {
            if (said.insert(note).second)
            {
                notes.push_back(fmt::format("in {}: {}", campaign.NameOf(run), note));
            }
        }
    }
}

/// Assembles a run's network and detectors, which finds what reading its scenario cannot.
void
Rehearse(const Campaign& campaign, const Campaign::Run& run)
{
    Notes ignored;
    Scenario scenario = ReadRun(campaign, run);
    if (scenario.detection && !scenario.detection->simulations.empty())
    {
        // Its training runs would be simulated in full. Their seeds are what may not fit this run.
        const std::vector<fs::path>& tests = scenario.detection->tests;
        for (const Scenario& training : scenario.detection->simulations)
        {
            if (std::count(tests.begin(), tests.end(), "") > 0)
            {
                Provenance learned;
                learned.seeds = {std::to_string(training.seed)};
                RequireScorable({{}, {{SEED_KEY, std::to_string(run.seed)}}, campaign.source},
                                learned,
                                training.source);
            }
        }
        scenario.detection.reset();
        scenario.defence = {};
    }
    const Simulation simulation(scenario, ignored);
}

void
Simulate(const Campaign& campaign, const Campaign::Run& run, const fs::path& folder)
{
    const Campaign::Setting& setting = campaign.settings[run.setting];
    RunJob job;
    job.scenario = folder / "scenario.toml";
    job.out = folder;
    WritePendingText(job.scenario, fmt::format("seed = {}\n{}", run.seed, setting.scenario));
    Notes stored;
    job.Run(stored);
    for (const auto& [input, fingerprint] : setting.inputs)
    {
        if (FingerprintOfFile(input) != fingerprint)
        {
            throw Error(fmt::format("{} has changed since the sweep began.", input.string()));
        }
    }
}

class Sweep
{
  public:
    Sweep(const SweepJob& job, Notes& notes)
        : m_job(job),
          m_notes(notes),
          m_campaign(ReadCampaign(job.campaign,
                                  IsLaterStep() ? Workspace::CampaignIn(job.out)
                                                : std::vector<std::string>(),
                                  job.overrides,
                                  notes)),
          m_workspace(m_campaign, job.out, job.force),
          m_jobs(job.jobs.value_or(CountUsableProcessors()))
    {
    }

    SweepJob::Outcome Run()
    {
        using Step = SweepJob::Step;
        if (IsLaterStep())
        {
            m_workspace.Join(m_job.step == Step::Merge);
        }
        else
        {
            Validate(m_workspace.ListUnfinished());
            RequireRoom(m_campaign);
            m_workspace.Claim();
        }
        if (m_job.step != Step::Task)
        {
            NoteForecasts(m_campaign, m_notes);
        }
        const Runs unfinished = m_workspace.ListUnfinished();
        const std::size_t runs = m_campaign.runs.size();
        SweepJob::Outcome outcome{m_workspace.GetOut(),
                                  m_campaign.axes,
                                  runs,
                                  m_job.step == Step::Merge ? 0 : runs - unfinished.size()};
        switch (m_job.step)
        {
        case Step::Whole:
        case Step::Merge:
            outcome.merged = Finish(unfinished);
            break;
        case Step::Submit:
            outcome.submission = Submit(unfinished);
            break;
        case Step::Task:
            SimulateAll(OfTask(unfinished), [] {});
            break;
        }
        return outcome;
    }

  private:
    bool IsLaterStep() const
    {
        return m_job.step == SweepJob::Step::Task || m_job.step == SweepJob::Step::Merge;
    }

    void Validate(const Runs& runs) const
    {
        const Failures failures = RunInWorkers("Checking", runs, m_jobs, [&](std::size_t run) {
            Rehearse(m_campaign, m_campaign.runs[run]);
        });
        if (!failures.empty())
        {
            const auto& [run, error] = *failures.begin();
            throw Error(fmt::format("{} (In {}.)", error.what(), m_campaign.NameOf(run)),
                        error.GetKind());
        }
    }

    /// Dealt in turn, so that the runs of a slow setting are spread over the tasks.
    std::size_t TaskOf(std::size_t run) const
    {
        return run % std::clamp<std::size_t>(m_job.maxSubmit - 1, 1, SweepJob::MAX_TASKS);
    }

    Runs OfTask(const Runs& runs) const
    {
        Runs own;
        std::copy_if(runs.begin(), runs.end(), std::back_inserter(own), [&](std::size_t run) {
            return TaskOf(run) == m_job.task;
        });
        return own;
    }

    void SimulateAll(const Runs& runs, const std::function<void()>& between) const
    {
        const auto simulate = [&](std::size_t run) {
            m_workspace.AddRun(run, [&](const fs::path& folder) {
                Simulate(m_campaign, m_campaign.runs[run], folder);
            });
        };
        Report(RunInWorkers("Simulating", runs, m_jobs, simulate, between));
    }

    void RequireFinished(const Runs& unfinished) const
    {
        Failures failures;
        for (const std::size_t run : unfinished)
        {
            failures.emplace(
                run,
                Error(
                    fmt::format(
                        "it did not finish. See the log of task {} in {}, unless it never started.",
                        TaskOf(run),
                        (m_workspace.GetOut() / SLURM_LOGS).string()),
                    Error::Kind::Failure));
        }
        Report(failures);
    }

    void Report(const Failures& failures) const
    {
        if (failures.empty())
        {
            return;
        }
        std::string lines;
        std::size_t count = 0;
        for (const auto& [run, error] : failures)
        {
            if (++count <= NAMED_FAILURES)
            {
                lines += fmt::format("\n  {}: {}", m_campaign.NameOf(run), error.what());
            }
        }
        if (count > NAMED_FAILURES)
        {
            lines += fmt::format("\n  and {} more", count - NAMED_FAILURES);
        }
        throw Error(fmt::format("{} of the {} runs of {} failed:{}",
                                count,
                                m_campaign.runs.size(),
                                m_campaign.source,
                                lines),
                    Error::Kind::Failure);
    }

    /// Without what leaves the result as it is, such as --jobs.
    std::vector<std::string> Command() const
    {
        CommandWords words{{"sweep", m_job.campaign.string()}};
        words.Repeated("--set", m_job.overrides);
        return words.all;
    }

    SweepJob::Submission Submit(const Runs& unfinished)
    {
        std::vector<std::string> command = Command();
        command.insert(command.begin(), m_job.program.string());
        command.push_back("--out=" + m_workspace.GetOut().string());
        command.push_back(fmt::format("--max-submit={}", m_job.maxSubmit));
        if (m_job.force)
        {
            command.emplace_back("--force");
        }
        std::set<std::size_t> tasks;
        for (const std::size_t run : unfinished)
        {
            tasks.insert(TaskOf(run));
        }
        m_workspace.Leave();
        return SubmitToSlurm(command, tasks, m_job.jobs, m_workspace.GetOut() / SLURM_LOGS);
    }

    SweepJob::Merged Finish(const Runs& unfinished)
    {
        SweepJob::Merged merged;
        const auto make = [&](const fs::path& folder) {
            const MergeInput input{m_campaign, m_workspace};
            RecordsMerger records(input, folder);
            // Merging between the runs leaves little that one core must do alone at the end.
            IsLaterStep() ? RequireFinished(unfinished)
                          : SimulateAll(unfinished, [&] { records.CatchUp(); });
            records.Close(merged, m_notes);
            MergeResults(input, Command(), folder / RESULTS_FILE, merged, m_notes);
        };
        try
        {
            merged.files = m_workspace.Publish(make);
        }
        catch (const Error& error)
        {
            throw Error(fmt::format("{}\nThe finished runs are kept. Mend the cause, and sweep "
                                    "again with --out {}: only the rest is repeated.",
                                    error.what(),
                                    m_workspace.GetOut().string()),
                        error.GetKind());
        }
        return merged;
    }

    const SweepJob& m_job;
    Notes& m_notes;
    Campaign m_campaign;
    Workspace m_workspace;
    std::size_t m_jobs;
};

} // namespace

SweepJob::Outcome
SweepJob::Run(Notes& notes) const
{
    if (step == Step::Submit)
    {
        RequireSlurm(out);
    }
    return Sweep(*this, notes).Run();
}

} // namespace ns3::wsn
