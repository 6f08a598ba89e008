// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/verb.h"
#include "jobs/campaign/sweep-job.h"
#include "jobs/list-job.h"
#include "jobs/run/run-output.h"

#include "ns3/wsn-scenario.h"

#include <fmt/format.h>

// The verbs that simulate networks, and the one that lists what they can be made of.

namespace ns3::wsn::cli
{
namespace
{

constexpr int64_t MAX_JOBS = 1000;

/// `--seed` is short for `--set seed=N`.
void
AddSeed(std::optional<int64_t> seed, std::vector<std::string>& overrides)
{
    if (seed)
    {
        overrides.push_back(fmt::format("seed={}", *seed));
    }
}

class RunVerb : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.RequiredPath("SCENARIO",
                               m_job.scenario,
                               "A TOML file, or a shipped scenario's name, such as demo");
        arguments.Integer("--seed", m_seed, 0, MAX_SEED, "In place of the scenario's seed");
        arguments.Repeated(
            "--set",
            m_job.overrides,
            "Change a key, as in field.nodes=50 or attack.0.share=0.2; may be repeated");
        arguments.Flag(
            "--compare",
            m_job.compare,
            "Run the seed clean, attacked and defended, and beside a watchdog and an oracle");
        arguments.Path("--save-model",
                       m_job.saveModel,
                       "Keep the first detector's model in this file");
        arguments.Results(m_destination);
    }

    JobOutput Run(Notes& notes) override
    {
        AddSeed(m_seed, m_job.overrides);
        return RunForOutput(m_job, m_destination, notes);
    }

  private:
    RunJob m_job;
    Destination m_destination;
    std::optional<int64_t> m_seed;
};

const RegisterVerb<RunVerb> g_run("run",
                                  "Simulate a scenario, and write its records and results",
                                  "run scenarios/demo.toml --seed 2");

class SweepVerb : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.RequiredPath(
            "CAMPAIGN",
            m_job.campaign,
            "A scenario with a [sweep] table, or a shipped one's name, such as wsn-ds");
        arguments.Integer("--jobs",
                          m_job.jobs,
                          1,
                          MAX_JOBS,
                          "Runs at a time (default: all usable cores)");
        arguments.Flag("--slurm", m_slurm, "Submit the runs as a job array, and a merge after it");
        arguments.Integer("--max-submit",
                          m_maxSubmit,
                          2,
                          INT32_MAX,
                          "With --slurm: the most jobs to submit; tasks then take several runs");
        arguments.Integer("--seed", m_seed, 0, MAX_SEED, "The first seed, in place of the file's");
        arguments.Repeated("--set",
                           m_job.overrides,
                           "Change a key, as in rounds=20 or sweep.seeds=3; may be repeated");
        arguments.Results(m_job.destination,
                          "The folder to write, or to resume in (default: one under wsn-ids-out/)");
        arguments.Integer("--task",
                          m_task,
                          0,
                          SweepJob::MAX_TASKS - 1,
                          "For Slurm's jobs: do this task's runs");
        arguments.Flag("--merge", m_merge, "For Slurm's jobs: merge the runs, which have finished");
    }

    JobOutput Run(Notes& notes) override
    {
        if (m_slurm + m_merge + m_task.has_value() > 1)
        {
            throw Error("--slurm, --task and --merge exclude each other. Give one.");
        }
        if (m_maxSubmit && !m_slurm && !m_merge && !m_task)
        {
            throw Error("--max-submit limits the jobs that --slurm submits. Add --slurm, or give "
                        "--jobs to limit the runs on this machine.");
        }
        m_job.maxSubmit = m_maxSubmit.value_or(m_job.maxSubmit);
        m_job.step = m_slurm   ? SweepJob::Step::Submit
                     : m_merge ? SweepJob::Step::Merge
                     : m_task  ? SweepJob::Step::Task
                               : SweepJob::Step::Whole;
        m_job.task = m_task.value_or(0);
        m_job.program = std::filesystem::read_symlink("/proc/self/exe");
        AddSeed(m_seed, m_job.overrides);
        return m_job.Run(notes);
    }

  private:
    SweepJob m_job;
    std::optional<std::size_t> m_maxSubmit;
    std::optional<int64_t> m_seed;
    std::optional<std::size_t> m_task;
    bool m_slurm{false};
    bool m_merge{false};
};

const RegisterVerb<SweepVerb> g_sweep("sweep",
                                      "Run a campaign on all cores, and merge its runs",
                                      "sweep scenarios/wsn-ds.toml --out regenerated");

class ListVerb : public JobVerb<ListJob>
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.Text("NAME",
                       m_job.name,
                       "A kind, such as attacks, or one of its names, to show in full");
    }
};

const RegisterVerb<ListVerb> g_list(
    "list",
    "Show the scenarios, layouts, attacks, protocols, radios and models, with their settings",
    "list grayhole");

} // namespace
} // namespace ns3::wsn::cli
