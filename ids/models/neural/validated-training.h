// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_VALIDATED_TRAINING_H
#define WSN_NEURAL_VALIDATED_TRAINING_H

#include "ids/models/neural/network.h"
#include "ids/models/neural/trainer.h"
#include "ids/models/neural/training-curve.h"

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
class Plateau
{
  public:
    explicit Plateau(const TrainingPlan& plan);

    /// Whether this loss is the best so far.
    bool Record(double loss);
    double Rate() const;
    bool ShouldStop() const;

  private:
    double m_rate;
    uint32_t m_patience;
    uint32_t m_ratePatience;
    double m_best{INFINITY};
    uint32_t m_stalled{0};
};

/// Trains `network`, and leaves it with the parameters of the epoch that had the least validation
/// loss. Its last layer must be a Dense, whose biases take the decision threshold.
TrainingCurve TrainWithValidation(Network& network,
                                  const Samples& samples,
                                  const TrainingPlan& plan,
                                  uint64_t seed,
                                  Notes& notes);

} // namespace ns3::wsn

#endif // WSN_NEURAL_VALIDATED_TRAINING_H
