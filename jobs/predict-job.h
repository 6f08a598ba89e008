// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PREDICT_JOB_H
#define WSN_PREDICT_JOB_H

#include "jobs/job-output.h"
#include "jobs/learning-data.h"

#include <filesystem>

namespace ns3::wsn
{

/// Applies a saved pipeline to a file, and writes its verdict on each row. It gives scores if the
/// file has labels that can be tested on.
struct PredictJob
{
    std::filesystem::path model{};
    DataSource data{};
    std::filesystem::path out{};
    bool force{false};

    JobOutput Run(Notes& notes) const;
};

} // namespace ns3::wsn

#endif // WSN_PREDICT_JOB_H
