// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_EXPLAIN_JOB_H
#define WSN_EXPLAIN_JOB_H

#include "jobs/job-output.h"
#include "jobs/learning-data.h"

#include <filesystem>
#include <optional>

namespace ns3::wsn
{

/// Explains a saved pipeline's verdicts on a file, and stores the values.
struct ExplainJob
{
    std::filesystem::path model{};
    DataSource data{};
    std::optional<std::size_t> row{};      ///< one to put in words, counted from 1 in the file
    std::optional<std::size_t> mostRows{}; ///< nothing for RowsToExplain
    uint64_t seed{1};
    Destination destination{};

    JobOutput Run(Notes& notes) const;
};

} // namespace ns3::wsn

#endif // WSN_EXPLAIN_JOB_H
