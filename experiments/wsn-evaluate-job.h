// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_EVALUATE_JOB_H
#define WSN_EVALUATE_JOB_H

#include "ns3/wsn-evaluation.h"
#include "ns3/wsn-learning-data.h"

namespace ns3::wsn
{

/// Scores models on recorded data, and stores the results.
struct EvaluateJob
{
    DataSource data;
    EvaluationOptions options;
    std::filesystem::path test{}; ///< read as `data` is; empty to cross-validate
    std::filesystem::path out{};  ///< as for PendingFolder
    bool force{false};

    struct Outcome
    {
        Evaluation evaluation;
        std::filesystem::path folder;
    };

    Outcome Run(Notes& notes) const;
};

} // namespace ns3::wsn

#endif // WSN_EVALUATE_JOB_H
