// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/learning.h"
#include "cli/report.h"
#include "cli/scores.h"
#include "cli/terminal.h"
#include "helper/scenario/shipped-scenarios.h"
#include "jobs/campaign/sweep-job.h"

#include "ns3/wsn-scenario.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

namespace ns3::wsn::cli
{
namespace
{

constexpr int64_t MAX_JOBS = 1000;

/// The figures of one table of the text, with their decimals.
using Shown = std::vector<std::pair<std::string, int>>;

const Shown TRAFFIC{{"delivery_ratio", 3},
                    {"packets_offered", 0},
                    {"packets_to_sink", 0},
                    {"energy_spent_j", 3}};
const Shown DEATHS{{"first_death_round", 1}, {"half_death_round", 1}, {"last_death_round", 1}};

Json
ValueOf(const Column& axis, std::size_t setting)
{
    const double value = axis.values[setting];
    return axis.type == Column::Type::Category
               ? Json(axis.categories[static_cast<std::size_t>(value)])
               : Json(value);
}

Json
SettingsJson(const Table& axes, const std::vector<SweepJob::Mean>& means)
{
    Json settings = Json::array();
    for (std::size_t setting = 0; setting < axes.Rows(); ++setting)
    {
        Json values = Json::object();
        for (auto axis = axes.columns.begin() + 1; axis != axes.columns.end(); ++axis)
        {
            values[axis->name] = ValueOf(*axis, setting);
        }
        settings.push_back(
            {{"values", values}, {"means", Json::object()}, {"ids", Json::object()}});
    }
    for (const auto& [setting, model, figure, estimate, censored, leads] : means)
    {
        Json& entry =
            (model.empty() ? settings[setting]["means"] : settings[setting]["ids"][model])[figure];
        entry["runs"] = estimate.count;
        entry["censored"] = censored;
        AddFigures(entry,
                   {{"mean", estimate.mean},
                    {"std", estimate.deviation},
                    {"low", estimate.low},
                    {"high", estimate.high}});
    }
    return settings;
}

std::string
Describe(const SweepJob::Mean& mean, int decimals, std::size_t seeds)
{
    const auto& [runs, value, deviation, low, high] = mean.estimate;
    std::string text = fmt::format("{:.{}f}", value.value_or(NAN), decimals);
    if (mean.censored > 0)
    {
        return fmt::format("at least {} ({} of {} censored)", text, mean.censored, runs);
    }
    text += low && high ? fmt::format(" ({0:.{2}f} to {1:.{2}f})", *low, *high, decimals) : "";
    return text + (runs < seeds ? fmt::format(" in {} of {}", runs, seeds) : "");
}

/// The scores that lead any run's result.
Shown
Headlines(const std::vector<SweepJob::Mean>& means)
{
    std::map<std::string, int, std::greater<>> names;
    for (const SweepJob::Mean& mean : means)
    {
        if (mean.leads)
        {
            names[mean.figure] = 4;
        }
    }
    return {names.begin(), names.end()};
}

/// Empty if no run has any of those figures.
std::string
MeansTable(const Table& axes,
           const std::vector<SweepJob::Mean>& means,
           const Shown& shown,
           std::size_t seeds)
{
    std::vector<std::vector<std::string>> cells{axes.ColumnNames()};
    for (std::size_t setting = 0; setting < axes.Rows(); ++setting)
    {
        std::vector<std::string>& row = cells.emplace_back();
        for (const Column& axis : axes.columns)
        {
            const Json value = ValueOf(axis, setting);
            row.push_back(value.is_string() ? value.get<std::string>()
                                            : fmt::to_string(value.get<double>()));
        }
    }
    std::vector<std::string>& header = cells.front();
    for (const auto& [name, decimals] : shown)
    {
        for (const SweepJob::Mean& mean : means)
        {
            if (mean.figure != name)
            {
                continue;
            }
            const std::string title = mean.model.empty() ? name : mean.model + " " + name;
            const std::size_t column =
                std::find(header.begin(), header.end(), title) - header.begin();
            header.resize(std::max(header.size(), column + 1), title);
            for (std::vector<std::string>& row : cells)
            {
                row.resize(header.size(), "-");
            }
            cells[mean.setting + 1][column] = Describe(mean, decimals, seeds);
        }
    }
    return header.size() > axes.columns.size() ? AlignColumns(cells) + "\n" : "";
}

std::string
ToText(const SweepJob::Outcome& outcome, const SweepJob::Merged& merged)
{
    const std::size_t seeds = outcome.runs / outcome.settings.Rows();
    return fmt::format("{} runs, {} to a setting{}: {} records, {} frames sent\n\n{}\n{}{}\n{}{}{}"
                       "Wrote {} in {}\n",
                       outcome.runs,
                       seeds,
                       outcome.resumed > 0 ? fmt::format(", {} from before", outcome.resumed) : "",
                       merged.records,
                       merged.framesSent,
                       ClassRowsTable(merged.labels),
                       seeds > 1 ? "Means, with 95% confidence intervals" : "Figures",
                       merged.views.empty() ? ""
                                            : fmt::format("; scores are in the {} view",
                                                          fmt::join(merged.views, " and ")),
                       MeansTable(outcome.settings, merged.means, Headlines(merged.means), seeds),
                       MeansTable(outcome.settings, merged.means, DEATHS, seeds),
                       MeansTable(outcome.settings, merged.means, TRAFFIC, seeds),
                       fmt::join(merged.files, ", "),
                       outcome.folder.string());
}

class SweepVerb : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.Required(
            "CAMPAIGN",
            m_campaign,
            "A scenario with a [sweep] table, or a shipped one's name, such as wsn-ds");
        arguments.Integer("--jobs",
                          m_jobs,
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
        arguments.Text("--out",
                       m_out,
                       "The folder to write, or to resume in (default: one under wsn-ids-out/)");
        m_report.Declare(arguments);
        arguments.Force(m_job.force);
        arguments.Integer("--task",
                          m_task,
                          0,
                          SweepJob::MAX_TASKS - 1,
                          "For Slurm's jobs: do this task's runs");
        arguments.Flag("--merge", m_merge, "For Slurm's jobs: merge the runs, which have finished");
    }

    void Run(Json& json, std::string& text, Notes& notes) override
    {
        const SweepJob::Outcome outcome = MakeJob().Run(notes);
        json = {{"runs", outcome.runs}, {"resumed", outcome.resumed}};
        if (const auto& merged = outcome.merged)
        {
            json["records"] = merged->records;
            json["labels"] = ClassRowsJson(merged->labels);
            json["frames_sent"] = merged->framesSent;
            json["views"] = merged->views;
            json["settings"] = SettingsJson(outcome.settings, merged->means);
            text = ToText(outcome, *merged) + m_report.Write(outcome.folder, notes);
        }
        if (const auto& jobs = outcome.submission)
        {
            json["slurm"] = {{"array", jobs->tasks > 0 ? Json(jobs->array) : Json()},
                             {"merge", jobs->merge},
                             {"tasks", jobs->tasks}};
            text = jobs->tasks == 0
                       ? "Every run has finished."
                       : fmt::format("Submitted {} runs as Slurm job {}, an array of {}.",
                                     outcome.runs - outcome.resumed,
                                     jobs->array,
                                     jobs->tasks);
            text += fmt::format(" Job {} will merge them in {}\n",
                                jobs->merge,
                                outcome.folder.string());
        }
        json["out"] = outcome.folder.string();
    }

  private:
    SweepJob MakeJob() const
    {
        if (m_slurm + m_merge + m_task.has_value() > 1)
        {
            throw Error("--slurm, --task and --merge exclude each other. Give one.");
        }
        if (m_slurm && !m_report.IsWanted())
        {
            throw Error("Slurm's merge always writes the report. Leave out --no-report.");
        }
        if (m_maxSubmit && !m_slurm && !m_merge && !m_task)
        {
            throw Error("--max-submit limits the jobs that --slurm submits. Add --slurm, or give "
                        "--jobs to limit the runs on this machine.");
        }
        SweepJob job = m_job;
        job.maxSubmit = m_maxSubmit.value_or(job.maxSubmit);
        job.campaign = FindScenario(m_campaign);
        job.out = m_out;
        job.jobs = m_jobs;
        job.step = m_slurm   ? SweepJob::Step::Submit
                   : m_merge ? SweepJob::Step::Merge
                   : m_task  ? SweepJob::Step::Task
                             : SweepJob::Step::Whole;
        job.task = m_task.value_or(0);
        job.program = std::filesystem::read_symlink("/proc/self/exe");
        if (m_seed)
        {
            job.overrides.push_back(fmt::format("seed={}", *m_seed));
        }
        return job;
    }

    SweepJob m_job;
    ReportArguments m_report;
    std::string m_campaign;
    std::string m_out;
    std::optional<int64_t> m_jobs;
    std::optional<int64_t> m_maxSubmit;
    std::optional<int64_t> m_seed;
    std::optional<int64_t> m_task;
    bool m_slurm{false};
    bool m_merge{false};
};

const RegisterVerb<SweepVerb> g_sweep("sweep",
                                      "Run a campaign on all cores, and merge its runs",
                                      "sweep scenarios/wsn-ds.toml --out regenerated");

} // namespace
} // namespace ns3::wsn::cli
