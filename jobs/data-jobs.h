// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATA_JOBS_H
#define WSN_DATA_JOBS_H

#include "ids/evaluate/split.h"
#include "jobs/job-output.h"
#include "jobs/learning-data.h"

#include <filesystem>

// The jobs that read a dataset, and describe or rewrite it.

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

/// Writes a dataset in another format.
struct ConvertJob
{
    Paths data{};
    std::filesystem::path out{};
    ConvertOptions options{};
    bool context{false}; ///< whether to add the context features

    JobOutput Run(Notes& notes) const;
};

/// Writes a dataset's training, validation and test parts, or its folds, with a data sheet.
struct SplitJob
{
    DataSource data{};
    SplitOptions options{};
    bool context{false};
    std::string format{"h5"}; ///< the parts' extension
    Destination destination{};

    JobOutput Run(Notes& notes) const;
};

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

#endif // WSN_DATA_JOBS_H
