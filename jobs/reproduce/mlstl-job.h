// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_MLSTL_JOB_H
#define WSN_MLSTL_JOB_H

#include "jobs/reproduce/mlstl-paper.h"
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
};

/// The reason for each case that was asked for and cannot run here, by the case's name.
using WhyNotRun = std::map<std::string, std::string>;

/// Stores published, reproduced and honest figures side by side, as doc/mlstl.md describes them,
/// and returns the same as JSON. Adds the cases' notes, each once.
Json StoreTables(const CaseResults& finished,
                 const WhyNotRun& whyNotRun,
                 ResultStore& store,
                 Notes& notes);

} // namespace ns3::wsn::mlstl

#endif // WSN_MLSTL_JOB_H
