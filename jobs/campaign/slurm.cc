// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/campaign/slurm.h"

#include "support/child-program.h"
#include "support/job-folder.h"
#include "support/text-file.h"

#include "ns3/wsn-error.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <sstream>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

/// Whatever the user wrote reaches it as arguments, so no shell ever parses that.
constexpr const char* SCRIPT = R"(#!/bin/sh
# One job of a wsn-ids sweep. Its arguments are "task" or "merge", and then the command.
step=$1
shift
if [ "$step" = task ]; then
    exec "$@" --task "$SLURM_ARRAY_TASK_ID"
fi
exec "$@" --merge
)";

struct SlurmJob
{
    std::string id;
    std::string cluster; ///< empty unless sbatch chose among several
};

/// Its messages reach the user at once: sbatch says why it refuses a job, and why it waits.
ChildProgram::Ending
RunSlurmProgram(const char* name, const std::vector<std::string>& arguments)
{
    ChildProgram program{FindProgram(name), arguments};
    program.showsErrors = true;
    return program.file.empty() ? ChildProgram::Ending{} : program.Run();
}

/// Empty if sbatch refuses the job.
std::optional<SlurmJob>
SubmitStep(const char* step,
           std::vector<std::string> options,
           const char* logPattern,
           const std::vector<std::string>& command,
           const fs::path& logs)
{
    const std::string folder = fs::absolute(logs).string();
    options.insert(
        options.end(),
        {"--parsable",
         fmt::format("--job-name=wsn-ids-{}", step),
         fmt::format("--output={}/{}", boost::replace_all_copy(folder, "%", "%%"), logPattern),
         fmt::format("{}/{}", folder, SLURM_SCRIPT),
         step});
    options.insert(options.end(), command.begin(), command.end());
    const ChildProgram::Ending sbatch = RunSlurmProgram("sbatch", options);
    if (!sbatch.succeeded || sbatch.lastOutput.empty())
    {
        return {};
    }
    SlurmJob job;
    std::istringstream answer(sbatch.lastOutput); // "id" or "id;cluster"
    std::getline(answer, job.id, ';') >> job.cluster;
    return job;
}

bool
Cancel(const SlurmJob& job)
{
    std::vector<std::string> arguments{job.id};
    if (!job.cluster.empty())
    {
        arguments.insert(arguments.begin(), "--clusters=" + job.cluster);
    }
    return RunSlurmProgram("scancel", arguments).succeeded;
}

[[noreturn]] void
FailOnRefusal(const char* job, const std::string& outcome)
{
    throw Error(
        fmt::format(
            "sbatch refused the sweep's {}, for the reason above. {} If the site "
            "limits how many jobs you may submit, or the size of an array, give that number as "
            "--max-submit. Other settings come from variables such as "
            "SBATCH_PARTITION.",
            job,
            outcome),
        Error::Kind::Failure);
}

/// As in "0-3,7,9-10".
std::string
FormatRanges(const std::set<std::size_t>& numbers)
{
    std::string text;
    for (const std::size_t number : numbers)
    {
        const bool continues = numbers.count(number - 1) > 0;
        if (!continues || numbers.count(number + 1) == 0)
        {
            text += fmt::format("{}{}", continues ? '-' : ',', number);
        }
    }
    return text.substr(1);
}

} // namespace

void
RequireSlurm(const fs::path& out)
{
    if (const std::string folder = (fs::current_path() / out).string();
        folder.find('\\') != std::string::npos)
    {
        throw Error(fmt::format(
            "{}: Slurm cannot name its logs in a path with a backslash. Choose another --out.",
            folder));
    }
    if (FindProgram("sbatch").empty())
    {
        throw Error("--slurm needs sbatch, which is not on PATH. Start the sweep on a cluster's "
                    "login node, or leave out --slurm.");
    }
}

SlurmSubmission
SubmitToSlurm(const std::vector<std::string>& command,
              const std::set<std::size_t>& tasks,
              std::optional<std::size_t> atOnce,
              const fs::path& logs)
{
    WriteText(logs / SLURM_SCRIPT, SCRIPT);
    std::optional<SlurmJob> array;
    std::vector<std::string> mergeOptions;
    if (!tasks.empty())
    {
        const std::string option =
            fmt::format("--array={}%{}", FormatRanges(tasks), atOnce.value_or(tasks.size()));
        array = SubmitStep("task", {option}, "task-%A-%a.log", command, logs);
        if (!array)
        {
            FailOnRefusal("job array", "Nothing was submitted.");
        }
        // After any ending, since it is the merge that names the runs that failed.
        mergeOptions.push_back("--dependency=afterany:" + array->id);
        if (!array->cluster.empty())
        {
            mergeOptions.push_back("--clusters=" + array->cluster);
        }
    }
    const auto merge = SubmitStep("merge", mergeOptions, "merge-%j.log", command, logs);
    if (!merge)
    {
        FailOnRefusal("merge job",
                      !array           ? "Nothing was submitted."
                      : Cancel(*array) ? fmt::format("Its job array {} was cancelled.", array->id)
                                       : fmt::format("Its job array {0} could not be cancelled; "
                                                     "run scancel {0}.",
                                                     array->id));
    }
    return {array ? array->id : "", merge->id};
}

} // namespace ns3::wsn
