// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SWEEP_JOB_H
#define WSN_SWEEP_JOB_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-statistics.h"
#include "ns3/wsn-table.h"

#include <cstdint>
#include <filesystem>
#include <optional>

namespace ns3::wsn
{

/// All the runs of a campaign file, merged into one `records.h5` and one `results.sqlite`.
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

    /// A figure over the seeds of one setting.
    struct Mean
    {
        std::size_t setting;
        std::string model; ///< empty for a figure of the network
        std::string figure;
        MeanEstimate estimate; ///< over the runs in which the figure is defined
        /// Of those, the runs that ended before its event. With any, the mean is a lower bound.
        std::size_t censored{0};
        bool leads{false}; ///< it is the headline of one of those runs
    };

    struct Merged
    {
        std::vector<std::string> files;
        std::size_t records{0};
        std::vector<std::pair<std::string, std::size_t>> labels;
        uint64_t framesSent{0};
        std::vector<std::string> views; ///< of the detectors; several only if that is swept
        std::vector<Mean> means;        ///< of the network, and of the detectors on its live rounds
    };

    /// Slurm's jobs, by their ids.
    struct Submission
    {
        std::string array; ///< empty if every run had finished before
        std::string merge;
        std::size_t tasks; ///< in the array
    };

    struct Outcome
    {
        std::filesystem::path folder;
        Table settings; ///< `setting`, then a column for each axis
        std::size_t runs{0};
        std::size_t resumed{0}; ///< runs that had finished before
        std::optional<Merged> merged{};
        std::optional<Submission> submission{};
    };

    std::filesystem::path campaign{};
    std::vector<std::string> overrides{}; ///< "KEY=VALUE"
    std::filesystem::path out{};          ///< empty for a folder under wsn-ids-out/
    bool force{false};
    std::optional<std::size_t> jobs{}; ///< runs at a time; by default, as many as there is room for
    Step step{Step::Whole};
    std::size_t task{0};             ///< for Step::Task
    std::filesystem::path program{}; ///< for Step::Submit: the wsn-ids that the jobs call
    /// The most jobs to submit, at least 2: the array's tasks and the merge. Its later steps need
    /// the same number.
    std::size_t maxSubmit{MAX_TASKS + 1};

    /// If runs fail, it throws their names once the others have finished, and keeps those.
    Outcome Run(Notes& notes) const;
};

} // namespace ns3::wsn

#endif // WSN_SWEEP_JOB_H
