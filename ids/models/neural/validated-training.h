// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_VALIDATED_TRAINING_H
#define WSN_NEURAL_VALIDATED_TRAINING_H

#include "ids/models/neural/network.h"
#include "ids/models/neural/trainer.h"
#include "ids/models/neural/training-curve.h"

#include "ns3/wsn-matrix.h"

#include <cmath>

namespace ns3::wsn
{

struct TrainingPlan
{
    TrainerOptions trainer;
    double rate;
    uint32_t epochs;
    uint32_t patience;     ///< training stops after this many epochs without a better loss
    uint32_t ratePatience; ///< the rate falls to a tenth after this many such epochs
    double validationShare;
    bool averaged;  ///< an epoch's result is the mean of its steps' parameters, and not the last's
    bool threshold; ///< the logits are shifted to suit the validation rows
};

/// Lowers the learning rate when the loss stops improving, and says when to stop early.
struct Plateau
{
    /// Whether this loss is the best so far.
    bool Record(double loss);
    bool ShouldStop() const;

    const TrainingPlan& plan;
    double rate{plan.rate};
    double best{INFINITY};
    uint32_t stalled{0}; ///< the epochs since the best
};

/// Trains `network`, and leaves it with the parameters of the epoch that had the least validation
/// loss. Its last layer must be a Dense, whose biases take the decision threshold.
TrainingCurve TrainWithValidation(Network& network,
                                  const Samples& samples,
                                  const TrainingPlan& plan,
                                  uint64_t seed,
                                  Notes& notes);

struct ValidationRows
{
    std::vector<uint32_t> training; ///< rows of the samples
    Samples validation;             ///< real rows, or none
};

/**
 * Sets aside up to `share` of the real rows of each class, and at most 15,000 rows in all.
 * Identical rows stay together, and no row that was blended from a validation row is left for
 * training. If that gives too few rows to judge by, or leaves a class nothing to learn from, all
 * rows train.
 */
ValidationRows HoldOutValidation(const Samples& samples, double share, uint64_t seed);

/// Adds `shifts` [logits] to every row.
Matrix Shifted(Matrix logits, const std::vector<float>& shifts);

/**
 * [logits]: what to add to each logit so that the most probable class scores best on these rows,
 * by MCC for two classes and else by the sum of MCC and macro-F1. All 0 unless that beats the
 * logits as they are. With several logits, a second search starts from `toRealShares`, and the
 * better one is kept.
 */
std::vector<float> ChooseLogitShifts(const Matrix& logits,
                                     const Samples& validation,
                                     const std::vector<float>& toRealShares = {});

} // namespace ns3::wsn

#endif // WSN_NEURAL_VALIDATED_TRAINING_H
