// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TRAINING_CURVE_H
#define WSN_TRAINING_CURVE_H

#include <optional>
#include <vector>

namespace ns3::wsn
{

class Classifier;

/// The losses are means over rows. Training rows are weighted by class, and validation rows not.
struct Epoch
{
    double learningRate{0};
    double trainingLoss{0};
    std::optional<double> validationLoss{};
    bool kept{false}; ///< the model has this epoch's weights
};

using TrainingCurve = std::vector<Epoch>;

/// Empty unless it is a network, and was fitted here instead of loaded.
TrainingCurve TrainingCurveOf(const Classifier& classifier);

} // namespace ns3::wsn

#endif // WSN_TRAINING_CURVE_H
