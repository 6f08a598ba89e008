// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CONVERT_JOB_H
#define WSN_CONVERT_JOB_H

#include "jobs/job-output.h"

#include "ns3/wsn-table-io.h"

#include <filesystem>

namespace ns3::wsn
{

/// Writes a dataset in another format.
struct ConvertJob
{
    Paths data{};
    std::filesystem::path out{};
    ConvertOptions options{};

    JobOutput Run(Notes& notes) const;
};

} // namespace ns3::wsn

#endif // WSN_CONVERT_JOB_H
