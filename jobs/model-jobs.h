// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_MODEL_JOBS_H
#define WSN_MODEL_JOBS_H

#include "ids/evaluate/evaluation.h"
#include "ids/export/small-model.h"
#include "jobs/job-output.h"
#include "jobs/learning-data.h"
#include "jobs/publish/verdict-file.h"
#include "results/result-store.h"

#include <filesystem>
#include <functional>
#include <optional>

// The jobs that score detectors, save one, or use a saved one.

namespace ns3::wsn
{

/// Scores models on recorded data, and stores the results. Tuning resumes after an interruption.
struct EvaluateJob
{
    DataSource data{};
    EvaluationOptions options{};
    Paths test{}; ///< read as `data` is; empty to cross-validate
    Destination destination{};
    /// An attack to leave out of training. With "each", the models are trained on all classes, and
    /// once more without each attack.
    std::string unseen{};
    /// If set, it is told what tuning will take, before the search starts.
    std::function<void(const std::string& sentence)> announce{};

    JobOutput Run(Notes& notes) const;
};

/// Says in `info` which rows the models were tested on. `test` is empty for folds.
void StoreHoldout(const Holdout& holdout, const Paths& test, ResultStore& store);

/// Scores the verdicts that any program gave on labelled rows, and stores the results.
struct ScoreJob
{
    DataSource data{};
    VerdictFile verdicts{};
    std::string name{}; ///< of the detector; empty for the file's
    Destination destination{};

    JobOutput Run(Notes& notes) const;
};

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
