// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_INSPECT_JOB_H
#define WSN_INSPECT_JOB_H

#include "jobs/job-output.h"

#include "ns3/wsn-table-io.h"

#include <filesystem>

namespace ns3::wsn
{

/// Says what a dataset holds, and what would mislead a classifier.
struct InspectJob
{
    Paths data{};
    ReadOptions options{};
    std::filesystem::path against{}; ///< another dataset to compare with, if any

    JobOutput Run(Notes& notes) const;
};

} // namespace ns3::wsn

#endif // WSN_INSPECT_JOB_H
