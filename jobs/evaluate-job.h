// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_EVALUATE_JOB_H
#define WSN_EVALUATE_JOB_H

#include "ids/evaluate/paired-test.h"
#include "jobs/learning-data.h"

namespace ns3::wsn
{

/// Scores models on recorded data, and stores the results. Tuning resumes after an interruption.
struct EvaluateJob
{
    DataSource data;
    EvaluationOptions options;
    Paths test{};                ///< read as `data` is; empty to cross-validate
    std::filesystem::path out{}; ///< as for PendingFolder
    bool force{false};
    /// If set, it is told what tuning will take, before the search starts.
    std::function<void(const std::string& sentence)> announce{};

    struct Outcome
    {
        Evaluation evaluation;
        std::vector<PairedTest> tests;
        std::string view; ///< empty for data that is no record of sensors
        std::filesystem::path folder;
    };

    Outcome Run(Notes& notes) const;
};

} // namespace ns3::wsn

#endif // WSN_EVALUATE_JOB_H
