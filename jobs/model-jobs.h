// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_MODEL_JOBS_H
#define WSN_MODEL_JOBS_H

#include "ids/export/small-model.h"
#include "jobs/job-output.h"
#include "jobs/learning-data.h"

#include <filesystem>
#include <optional>

// The jobs that save a detector, and those that use a saved one.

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

/// Writes a saved model as C source.
struct ExportJob
{
    std::filesystem::path model{};
    std::filesystem::path out{};
    bool force{false};

    JobOutput Run(Notes& notes) const;
};

} // namespace ns3::wsn

#endif // WSN_MODEL_JOBS_H
