// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_MLSTL_JOB_H
#define WSN_MLSTL_JOB_H

#include "jobs/reproduce/mlstl-table.h"

#include "ns3/wsn-table-io.h"

namespace ns3::wsn::mlstl
{

/// Makes the tables of MLSTL-WSN under its own protocol and under the honest one, and stores them.
/// It resumes after an interruption, and adds to the cells that `out` holds.
struct Job
{
    Paths data;
    /// These narrow the table. An empty list means all that the paper has.
    std::vector<std::string> models{};
    std::vector<Task> tasks{};
    std::vector<Resampling> resamplings{};
    std::vector<Protocol> protocols{};

    std::optional<std::size_t> folds{}; ///< nothing for each protocol's own number
    uint64_t seed{PipelineOptions().seed};
    std::filesystem::path out{}; ///< empty for a new folder
    bool force{false};

    struct Outcome
    {
        std::size_t rows;
        ComparisonTable table;
        std::size_t cellsReused; ///< those of the table that an earlier job finished
        std::filesystem::path folder;
    };

    Outcome Run(Notes& notes) const;
    std::size_t FoldsOf(Protocol protocol) const;
};

} // namespace ns3::wsn::mlstl

#endif // WSN_MLSTL_JOB_H
