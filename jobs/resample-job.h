// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RESAMPLE_JOB_H
#define WSN_RESAMPLE_JOB_H

#include "jobs/job-output.h"
#include "jobs/learning-data.h"

#include <filesystem>

namespace ns3::wsn
{

/// Balances the classes of a file, and writes the result as ResampleTable gives it.
struct ResampleJob
{
    DataSource data{};
    PipelineOptions options{}; ///< its model and params are not read
    std::filesystem::path out{};
    bool force{false};

    JobOutput Run(Notes& notes) const;
};

} // namespace ns3::wsn

#endif // WSN_RESAMPLE_JOB_H
