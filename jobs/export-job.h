// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_EXPORT_JOB_H
#define WSN_EXPORT_JOB_H

#include "jobs/job-output.h"

#include <filesystem>

namespace ns3::wsn
{

/// Writes a saved model as C source.
struct ExportJob
{
    std::filesystem::path model{};
    std::filesystem::path out{};
    bool force{false};

    JobOutput Run(Notes& notes) const;
};

} // namespace ns3::wsn

#endif // WSN_EXPORT_JOB_H
