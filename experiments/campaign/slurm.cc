// SPDX-License-Identifier: GPL-2.0-or-later

#include "experiments/campaign/slurm.h"

#include "support/job-files.h"
#include "support/own-files.h"
#include "support/text-file.h"

#include <boost/algorithm/string/replace.hpp>
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/io.hpp>
#include <fmt/format.h>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;
namespace process = boost::process;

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

/// Returns the job's id. sbatch says on standard error why it refuses one.
std::string
Submit(const char* step,
       const std::string& option,
       const char* logPattern,
       const std::vector<std::string>& command,
       const fs::path& logs)
{
    const std::string folder = fs::absolute(logs).string();
    std::vector<std::string> arguments{
        "--parsable",
        option,
        fmt::format("--job-name=wsn-ids-{}", step),
        fmt::format("--output={}/{}", boost::replace_all_copy(folder, "%", "%%"), logPattern),
        fmt::format("{}/{}", folder, SLURM_SCRIPT),
        step};
    arguments.insert(arguments.end(), command.begin(), command.end());
    process::ipstream output;
    process::child sbatch(boost::filesystem::path(FindProgram("sbatch").string()),
                          process::args(arguments),
                          (process::std_out > output));
    std::string answer;
    for (std::string line; std::getline(output, line);)
    {
        answer = line;
    }
    sbatch.wait();
    if (sbatch.exit_code() != 0)
    {
        throw Error(fmt::format("sbatch refused the sweep's {} job, for the reason above. It takes "
                                "settings from variables such as SBATCH_PARTITION.",
                                step),
                    Error::Kind::Failure);
    }
    return answer.substr(0, answer.find(';')); // "id" or "id;cluster"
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

SweepJob::Submission
SubmitToSlurm(const std::vector<std::string>& command,
              std::size_t tasks,
              std::optional<std::size_t> atOnce,
              const fs::path& logs)
{
    WriteText(logs / SLURM_SCRIPT, SCRIPT);
    const std::string array =
        Submit("task",
               fmt::format("--array=0-{}%{}", tasks - 1, atOnce.value_or(tasks)),
               "task-%A-%a.log",
               command,
               logs);
    // After any ending, since it is the merge that names the runs that failed.
    return {array,
            Submit("merge", "--dependency=afterany:" + array, "merge-%j.log", command, logs)};
}

} // namespace ns3::wsn
