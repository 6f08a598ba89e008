// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_EVALUATION_H
#define WSN_EVALUATION_H

#include "ns3/wsn-folds.h"
#include "ns3/wsn-metrics.h"
#include "ns3/wsn-pipeline.h"

namespace ns3::wsn
{

struct EvaluationOptions
{
    std::vector<ModelChoice> models;
    PipelineOptions pipeline{}; ///< its model and params are not read
    FoldOptions folds{};
};

struct TimedScores
{
    double fitS{0}; ///< the classifier's fit, without the preparation that the models share
    Scores scores{};
};

struct ModelResult
{
    std::string model;
    /// Over all test rows. The fit's time is the sum of the folds', and the size their largest.
    TimedScores pooled{};
    std::vector<TimedScores> folds{};
    std::vector<Spread> spread{};
};

struct Evaluation
{
    std::size_t rows{0};
    std::vector<std::string> features{};
    std::string heldOut{};               ///< as in Folds, or "file"
    std::optional<std::size_t> groups{}; ///< nothing without folds
    double prepareS{0};                  ///< encoding and resampling, in all folds
    /// For each `fold` and `class`: `training_rows`, `resampled_rows` and `test_rows`.
    Table classCounts{};
    std::vector<ModelResult> results{};
};

/// Why scores on this table would flatter a model; nothing if they would not.
std::optional<std::string> WhyNotTestOn(const Table& table);

/// Every row must have a label. Each fold is prepared once for all the models.
Evaluation CrossValidate(const Table& data, const EvaluationOptions& options, Notes& notes);

/// Learns from the features that the two tables share. Every row must have a label.
Evaluation TrainAndTest(const Table& training,
                        const Table& test,
                        const EvaluationOptions& options,
                        Notes& notes);

} // namespace ns3::wsn

#endif // WSN_EVALUATION_H
