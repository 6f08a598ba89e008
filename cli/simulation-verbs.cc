// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/verb.h"
#include "datasets/table/lists.h"
#include "helper/scenario/key-reader.h"
#include "jobs/campaign/sweep-job.h"
#include "jobs/catalogue.h"
#include "jobs/run/run-output.h"

#include "ns3/wsn-scenario.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

// The verbs that simulate networks, and the one that lists what they can be made of.

namespace ns3::wsn::cli
{
namespace
{

constexpr int64_t MAX_JOBS = 1000;

/// `--seed` and `--model`, which are short for a `--set` each.
struct Shorthands
{
    Shorthands(Arguments& arguments, const std::string& seedHelp)
    {
        arguments.Integer("--seed", seed, 0, MAX_SEED, seedHelp);
        arguments.List("--model", models, "In place of the scenario's ids.model: A,B");
    }

    void AddTo(std::vector<std::string>& overrides) const
    {
        if (seed)
        {
            overrides.push_back(fmt::format("seed={}", *seed));
        }
        if (!models.empty())
        {
            overrides.push_back(
                fmt::format("ids.model=[{}]", fmt::join(Transformed(models, Quote), ", ")));
        }
    }

    std::optional<int64_t> seed;
    std::vector<std::string> models;
};

JobOutput
RunVerb(Arguments& arguments, Notes& notes)
{
    RunJob job;
    Destination destination;
    arguments.RequiredPath("SCENARIO",
                           job.scenario,
                           "A TOML file, or a shipped scenario's name, such as demo");
    Shorthands shorthands(arguments, "In place of the scenario's seed");
    arguments.Repeated("--set",
                       job.overrides,
                       "Change a key, as in field.nodes=50 or attack.0.share=0.2; may be repeated");
    arguments.Flag(
        "--compare",
        job.compare,
        "Run the seed clean, attacked and defended, and beside a watchdog and an oracle");
    arguments.Path("--save-model", job.saveModel, "Keep the first detector's model in this file");
    arguments.Results(destination);
    arguments.Parse();
    shorthands.AddTo(job.overrides);
    return RunForOutput(job, destination, notes);
}

const RegisterVerb g_run("run",
                         {"Simulate a scenario, and write its records and results",
                          "run scenarios/demo.toml --seed 2",
                          RunVerb});

JobOutput
SweepVerb(Arguments& arguments, Notes& notes)
{
    SweepJob job;
    std::optional<std::size_t> maxSubmit;
    std::optional<std::size_t> task;
    bool slurm = false;
    bool merge = false;
    arguments.RequiredPath(
        "CAMPAIGN",
        job.campaign,
        "A scenario with a [sweep] table, or a shipped one's name, such as wsn-ds");
    arguments.Integer("--jobs",
                      job.jobs,
                      1,
                      MAX_JOBS,
                      "Runs at a time (default: all usable cores)");
    arguments.Flag("--slurm", slurm, "Submit the runs as a job array, and a merge after it");
    arguments.Integer("--max-submit",
                      maxSubmit,
                      2,
                      INT32_MAX,
                      "With --slurm: the most jobs to submit; tasks then take several runs");
    Shorthands shorthands(arguments, "The first seed, in place of the file's");
    arguments.Repeated("--set",
                       job.overrides,
                       "Change a key, as in rounds=20 or sweep.seeds=3; may be repeated");
    arguments.Results(job.destination,
                      "The folder to write, or to resume in (default: one under wsn-ids-out/)");
    arguments.Integer("--task",
                      task,
                      0,
                      SweepJob::MAX_TASKS - 1,
                      "For Slurm's jobs: do this task's runs");
    arguments.Flag("--merge", merge, "For Slurm's jobs: merge the runs, which have finished");
    arguments.Parse();

    if (slurm + merge + task.has_value() > 1)
    {
        throw Error("--slurm, --task and --merge exclude each other. Give one.");
    }
    if (maxSubmit && !slurm && !merge && !task)
    {
        throw Error("--max-submit limits the jobs that --slurm submits. Add --slurm, or give "
                    "--jobs to limit the runs on this machine.");
    }
    job.maxSubmit = maxSubmit.value_or(job.maxSubmit);
    job.step = slurm   ? SweepJob::Step::Submit
               : merge ? SweepJob::Step::Merge
               : task  ? SweepJob::Step::Task
                       : SweepJob::Step::Whole;
    job.task = task.value_or(0);
    job.program = arguments.program;
    shorthands.AddTo(job.overrides);
    return job.Run(notes);
}

const RegisterVerb g_sweep("sweep",
                           {"Run a campaign on all cores, and merge its runs",
                            "sweep scenarios/wsn-ds.toml --out regenerated",
                            SweepVerb});

JobOutput
ListVerb(Arguments& arguments, Notes& notes)
{
    ListJob job;
    arguments.Text("NAME",
                   job.name,
                   "A kind, such as attacks, or one of its names, to show in full");
    arguments.Parse();
    return job.Run(notes);
}

const RegisterVerb g_list(
    "list",
    {"Show the scenarios, layouts, attacks, protocols, radios and models, with their settings",
     "list grayhole",
     ListVerb});

} // namespace
} // namespace ns3::wsn::cli
