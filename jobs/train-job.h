// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TRAIN_JOB_H
#define WSN_TRAIN_JOB_H

#include "ids/export/small-model.h"
#include "jobs/job-output.h"
#include "jobs/learning-data.h"

#include <filesystem>
#include <optional>

namespace ns3::wsn
{

/// Fits a pipeline on all of a file, and saves it.
struct TrainJob
{
    DataSource data;
    PipelineOptions options;
    std::filesystem::path out;
    bool force{false};
    /// If set, it chooses the model and params, in place of `options`.
    std::optional<SmallModelSearch> search{};

    JobOutput Run(Notes& notes) const;
};

} // namespace ns3::wsn

#endif // WSN_TRAIN_JOB_H
