// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_NETWORK_H
#define WSN_NEURAL_NETWORK_H

#include "ids/models/neural/layers/chain.h"
#include "ids/preprocess/quantile-map.h"

#include "ns3/wsn-hdf5.h"

#include <optional>

namespace ns3::wsn
{

/// A rank less a half is multiplied by the root of 12, which gives it a variance of 1.
inline constexpr double RANK_SCALE = 3.4641016151377544;

/// Layers from features to the logits of some classes, and all their parameters in one array.
struct Network
{
    /// Draws the parameters that training starts from.
    void Initialise(uint64_t seed);
    /// What the first layer sees of a feature's value, in a network that has ranks.
    float RankInput(std::size_t feature, float value) const;
    /// Turns [rows][features] into the first layer's inputs: their ranks, or the values as they
    /// are.
    void ToInputs(Matrix& x) const;
    /// From [rows][features] to [rows][logits].
    Matrix Logits(const Matrix& x) const;
    /// [rows][classes]. Throws if a row's values are so large that the sums overflow.
    Matrix PredictProbabilities(const Matrix& x) const;

    void Save(Hdf5Group& group) const;
    /// Reads the parameters and any ranks. Throws unless they were saved for these layers and
    /// classes.
    void Load(const Hdf5Group& group);

    Chain layers;
    std::size_t features;
    std::size_t classes;
    std::vector<float> parameters{};    ///< [layers.ParameterCount()]
    std::optional<QuantileMap> ranks{}; ///< if it has one, the layers see ranks in place of values
};

} // namespace ns3::wsn

#endif // WSN_NEURAL_NETWORK_H
