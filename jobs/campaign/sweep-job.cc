// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/campaign/sweep-job.h"

#include "datasets/table/lists.h"
#include "helper/scenario/shipped-scenarios.h"
#include "jobs/campaign/merge.h"
#include "jobs/campaign/rehearsal.h"
#include "jobs/campaign/slurm.h"
#include "jobs/campaign/workers.h"
#include "jobs/json.h"
#include "support/fingerprint.h"
#include "support/job-folder.h"
#include "support/processors.h"
#include "support/text-file.h"

#include "ns3/wsn-plugin.h"
#include "ns3/wsn-run-job.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <set>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

using Runs = std::vector<std::size_t>;

constexpr std::size_t NAMED_FAILURES = 10;

void
Simulate(const Campaign& campaign, const Campaign::Run& run, const fs::path& folder)
{
    const Campaign::Recipe& recipe = campaign.recipes[run.recipe];
    RunJob job;
    job.scenario = folder / "scenario.toml";
    job.out = folder;
    WritePendingText(job.scenario, fmt::format("seed = {}\n{}", run.seed, recipe.scenario));
    Notes stored;
    job.Run(stored);
    if (!campaign.keepsRecords)
    {
        fs::remove(folder / RECORDS_FILE);
        fs::remove(folder / REPORTED_FILE);
    }
    for (const auto& [input, fingerprint] : recipe.inputs)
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
          m_campaign(ReadCampaign(FindScenario(job.campaign),
                                  IsLaterStep() ? Workspace::CampaignIn(job.destination.out)
                                                : std::vector<std::string>(),
                                  job.overrides,
                                  notes)),
          m_workspace(m_campaign, job.destination.out, job.destination.force),
          m_jobs(job.jobs.value_or(CountUsableProcessors()))
    {
    }

    JobOutput Run()
    {
        using Step = SweepJob::Step;
        if (IsLaterStep())
        {
            m_workspace.Join(m_job.step == Step::Merge);
        }
        else
        {
            Validate(m_workspace.ListUnfinished());
            SurveySettings(m_campaign, m_notes);
            m_workspace.Claim();
        }
        if (m_job.step == Step::Merge)
        {
            SurveySettings(m_campaign, m_notes);
        }
        const Runs unfinished = m_workspace.ListUnfinished();
        const std::size_t runs = m_campaign.runs.size();
        Json json{{"runs", runs},
                  {"resumed", m_job.step == Step::Merge ? 0 : runs - unfinished.size()}};
        if (m_job.step == Step::Submit)
        {
            return Submit(unfinished, json);
        }
        if (m_job.step == Step::Task)
        {
            SimulateAll(OfTask(unfinished), [] {});
            json["out"] = m_workspace.GetOut().string();
            return JobOutput(json);
        }
        return Finish(unfinished, json);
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
        RequireNone(RunInWorkers("Simulating", runs, m_jobs, simulate, between));
    }

    void RequireFinished(const Runs& unfinished) const
    {
        Failures failures;
        for (const std::size_t run : unfinished)
        {
            const std::string cause = fmt::format(
                "it did not finish. See the log of task {} in {}, unless it never started.",
                TaskOf(run),
                (m_workspace.GetOut() / SLURM_LOGS).string());
            failures.emplace(run, Error(cause, Error::Kind::Failure));
        }
        RequireNone(failures);
    }

    void RequireNone(const Failures& failures) const
    {
        if (failures.empty())
        {
            return;
        }
        std::vector<std::string> lines = Transformed(failures, [&](const auto& failure) {
            return fmt::format("{}: {}", m_campaign.NameOf(failure.first), failure.second.what());
        });
        if (lines.size() > NAMED_FAILURES)
        {
            lines.resize(NAMED_FAILURES);
            lines.push_back(fmt::format("and {} more", failures.size() - NAMED_FAILURES));
        }
        throw Error(fmt::format("{} of the {} runs of {} failed:\n  {}",
                                failures.size(),
                                m_campaign.runs.size(),
                                m_campaign.source,
                                fmt::join(lines, "\n  ")),
                    Error::Kind::Failure);
    }

    /// What Slurm's jobs run, before their --task or --merge.
    std::vector<std::string> LaterStepArguments() const
    {
        std::vector<std::string> arguments = m_job.program;
        arguments.insert(arguments.end(),
                         {"sweep",
                          m_campaign.source,
                          "--out=" + m_workspace.GetOut().string(),
                          fmt::format("--max-submit={}", m_job.maxSubmit)});
        for (const fs::path& plugin : ListPlugins())
        {
            arguments.push_back("--plugin=" + plugin.string());
        }
        for (const std::string& setting : m_job.overrides)
        {
            arguments.insert(arguments.end(), {"--set", setting});
        }
        if (m_job.destination.force)
        {
            arguments.emplace_back("--force");
        }
        return arguments;
    }

    JobOutput Submit(const Runs& unfinished, Json json)
    {
        std::set<std::size_t> tasks;
        for (const std::size_t run : unfinished)
        {
            tasks.insert(TaskOf(run));
        }
        m_workspace.HandOver(m_job.destination.command);
        const fs::path& out = m_workspace.GetOut();
        const auto [array, merge] =
            SubmitToSlurm(LaterStepArguments(), tasks, m_job.jobs, out / SLURM_LOGS);
        json["slurm"] = {{"array", OrNull(array)}, {"merge", merge}, {"tasks", tasks.size()}};
        json["out"] = out.string();
        doc::Section summary{"A submitted sweep"};
        summary.Say(fmt::format(
            "{} Job {} will merge them in {}",
            tasks.empty() ? "Every run has finished."
                          : fmt::format("Submitted {} runs as Slurm job {}, an array of {}.",
                                        unfinished.size(),
                                        array,
                                        tasks.size()),
            merge,
            out.string()));
        return JobOutput(json, summary);
    }

    JobOutput Finish(const Runs& unfinished, Json json)
    {
        const std::string submitted = IsLaterStep() ? m_workspace.GetCommand() : "";
        const std::string command = submitted.empty() ? m_job.destination.command : submitted;
        const auto make = [&](const fs::path& folder) {
            RecordsMerger records(m_workspace, folder / RECORDS_FILE);
            RecordsMerger reported(m_workspace, folder / REPORTED_FILE);
            // Merging between the runs leaves little that one core must do alone at the end.
            const auto catchUp = [&] {
                records.CatchUp();
                reported.CatchUp();
            };
            IsLaterStep() ? RequireFinished(unfinished) : SimulateAll(unfinished, catchUp);
            records.Close();
            reported.Close();
            json.update(MergeResults(m_workspace, command, folder / RESULTS_FILE, m_notes));
        };
        std::vector<std::string> files;
        try
        {
            files = m_workspace.Publish(make);
        }
        catch (const Error& error)
        {
            throw Error(fmt::format("{}\nThe finished runs are kept. Mend the cause, and sweep "
                                    "again with --out {}: only the rest is repeated.",
                                    error.what(),
                                    m_workspace.GetOut().string()),
                        error.GetKind());
        }

        doc::Section summary;
        if (const std::size_t resumed = json["resumed"]; resumed > 0)
        {
            summary.Say(
                fmt::format("Merged {} runs, {} from before.", m_campaign.runs.size(), resumed));
        }
        if (!m_campaign.keepsRecords)
        {
            summary.Say("The records were not kept, since sweep.records is false.");
        }
        return JobOutput(json, summary)
            .WithResults(m_workspace.GetOut(), m_job.destination, m_notes, files);
    }

    const SweepJob& m_job;
    Notes& m_notes;
    Campaign m_campaign;
    Workspace m_workspace;
    std::size_t m_jobs;
};

} // namespace

JobOutput
SweepJob::Run(Notes& notes) const
{
    if (step == Step::Submit)
    {
        if (destination.withoutPage)
        {
            throw Error("Slurm's merge always writes the report. Leave out --no-report.");
        }
        RequireSlurm(destination.out);
    }
    return Sweep(*this, notes).Run();
}

} // namespace ns3::wsn
