// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SWEEP_JOB_H
#define WSN_SWEEP_JOB_H

#include "jobs/job-output.h"

#include <filesystem>
#include <optional>

namespace ns3::wsn
{

/// All the runs of a campaign file, merged into one `results.sqlite` and, as a rule, one
/// `records.h5`.
struct SweepJob
{
    enum class Step
    {
        Whole,  ///< the unfinished runs on this machine, and then the merge
        Submit, ///< the same, as Slurm jobs that take the two steps below
        Task,
        Merge,
    };

    /// Slurm's default MaxArraySize allows no more.
    static constexpr std::size_t MAX_TASKS = 1000;

    std::filesystem::path campaign{};     ///< a file, or the name of a shipped one
    std::vector<std::string> overrides{}; ///< "KEY=VALUE"
    Destination destination{};
    std::optional<std::size_t> jobs{}; ///< runs at a time; by default, as many as there is room for
    Step step{Step::Whole};
    std::size_t task{0}; ///< for Step::Task
    std::vector<std::string>
        program{}; ///< for Step::Submit: the words that start wsn-ids in the jobs
    /// The most jobs to submit, at least 2: the array's tasks and the merge. Its later steps need
    /// the same number.
    std::size_t maxSubmit{MAX_TASKS + 1};

    /// If runs fail, it throws their names once the others have finished, and keeps those.
    JobOutput Run(Notes& notes) const;
};

} // namespace ns3::wsn

#endif // WSN_SWEEP_JOB_H
