// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_EVALUATION_H
#define WSN_EVALUATION_H

#include "ids/evaluate/subset-scores.h"
#include "ids/models/neural/training-curve.h"
#include "ids/tuning/tuning.h"

#include "ns3/wsn-metrics.h"
#include "ns3/wsn-pipeline.h"

namespace ns3::wsn
{

class Checkpoints;

struct EvaluationOptions
{
    std::vector<ModelChoice> models;
    PipelineOptions pipeline{}; ///< its model and params are not read
    FoldOptions folds{};
    TuningOptions tuning{};
    /// For tuning to resume from. Its keys there tell the folds, the selection and the model's
    /// settings, so all else must be among the checkpoints' inputs.
    Checkpoints* checkpoints{nullptr};
    /// If set, it sees every model after its test in a fold, which counts from 0.
    std::function<void(std::size_t fold, const Pipeline&, const Table& test, const Answers&)>
        inspect{};
    /// An attack's class that is left out of all training rows; empty for none.
    std::string unseen{};
};

struct TimedScores
{
    double fitS{0}; ///< the classifier's fit, without the preparation that the models share
    Scores scores{};
};

/// How a model was fitted for one fold.
struct FitRecord
{
    std::size_t inputs{0};
    std::vector<Candidate> candidates{}; ///< none without tuning
    TrainingCurve epochs{};
    Notes notes{}; ///< the classifier's own, which are among the evaluation's too
};

/// How a model did on an attack that it had not learned.
struct UnseenResult
{
    std::string attack;
    std::size_t rows{0};
    std::size_t flagged{0}; ///< those of them that were given any class but normal
    /// Of that model, on all test rows.
    std::optional<double> falsePositiveRate{};
    std::optional<double> honestHeadFalseAlarmRate{};

    NamedFigures Figures() const;
};

struct ModelResult
{
    std::string model;
    /// Over all test rows. The fit's time is the sum of the folds', and the size their largest.
    TimedScores pooled{};
    std::vector<TimedScores> folds{};
    std::vector<Spread> spread{};
    std::vector<FitRecord> fits{}; ///< one for each fold; with a test file, one
    std::vector<UnseenResult> unseen{};
    std::vector<SubsetResult> subsets{}; ///< none for folds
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
    std::vector<Ranking> rankings{}; ///< [folds]; each is empty without selection
};

/// Each fold is prepared once for all the models. Of `options.folds`, only the split is read: the
/// inner folds of tuning follow it.
Evaluation Evaluate(const Holdout& holdout, const EvaluationOptions& options, Notes& notes);

/// The attacks that `name` stands for, as the labels spell them: one class, or all of them for
/// "each". Throws if it is none, or if the data has no normal class.
std::vector<std::string> ListUnseen(const Table& data, const std::string& name);

/// Evaluate, in the folds of `options`.
Evaluation CrossValidate(const Table& data, const EvaluationOptions& options, Notes& notes);

} // namespace ns3::wsn

#endif // WSN_EVALUATION_H
