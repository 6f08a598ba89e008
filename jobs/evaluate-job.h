// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_EVALUATE_JOB_H
#define WSN_EVALUATE_JOB_H

#include "ids/evaluate/evaluation.h"
#include "jobs/job-output.h"
#include "jobs/learning-data.h"
#include "results/result-store.h"

#include <functional>

namespace ns3::wsn
{

/// Scores models on recorded data, and stores the results. Tuning resumes after an interruption.
struct EvaluateJob
{
    DataSource data{};
    EvaluationOptions options{};
    Paths test{}; ///< read as `data` is; empty to cross-validate
    Destination destination{};
    /// If set, it is told what tuning will take, before the search starts.
    std::function<void(const std::string& sentence)> announce{};

    JobOutput Run(Notes& notes) const;
};

/// Says in `info` which rows the models were tested on. `test` is empty for folds.
void StoreHoldout(const Holdout& holdout, const Paths& test, ResultStore& store);

} // namespace ns3::wsn

#endif // WSN_EVALUATE_JOB_H
