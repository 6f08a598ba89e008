// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_MLSTL_JOB_H
#define WSN_MLSTL_JOB_H

#include "jobs/reproduce/mlstl-table.h"
#include "jobs/reproduce/reproduction.h"

#include <optional>

namespace ns3::wsn::mlstl
{

/// Makes the tables of MLSTL-WSN under its own protocol and under the honest one, and stores them.
struct Job : PaperJob
{
    Paths data{};
    /// These narrow the table. An empty list means all that the paper has.
    std::vector<Task> tasks{};
    std::vector<Resampling> resamplings{};
    std::vector<Protocol> protocols{};
    std::optional<std::size_t> folds{}; ///< nothing for each protocol's own number

    JobOutput Run(Notes& notes) const;
    std::size_t FoldsOf(Protocol protocol) const;
};

} // namespace ns3::wsn::mlstl

#endif // WSN_MLSTL_JOB_H
