// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_NETWORK_CLASSIFIER_H
#define WSN_NEURAL_NETWORK_CLASSIFIER_H

#include "ids/models/neural/network.h"
#include "ids/models/neural/training-curve.h"

#include "ns3/wsn-classifier.h"

#include <optional>

namespace ns3::wsn
{

/// What the neural classifiers share. Each one gives its layers, and how they are trained.
class NetworkClassifier : public Classifier
{
  public:
    void Fit(const Samples& samples, uint64_t seed, Notes& notes) final;
    Matrix PredictProbabilities(const Matrix& x) const final;
    void Save(Hdf5Group& group) const final;
    void Load(const Hdf5Group& group, std::size_t features, std::size_t classes) final;

    const TrainingCurve& Curve() const;

  private:
    /// From [rows][features] to [rows][logits]. Throws if the network would be too large.
    virtual Chain Layers(std::size_t features, std::size_t logits) const = 0;
    /// Whether the layers see each feature's rank among the training rows, in place of its value.
    virtual bool TakesRanks() const = 0;
    /// The network is initialised, and there is at least one sample.
    virtual TrainingCurve Train(Network& network,
                                const Samples& samples,
                                uint64_t seed,
                                Notes& notes) const = 0;

    Network Build(std::size_t features, std::size_t classes) const;

    std::optional<Network> m_network;
    TrainingCurve m_curve;
    std::string m_loadedFrom; ///< empty if it was fitted here
};

} // namespace ns3::wsn

#endif // WSN_NEURAL_NETWORK_CLASSIFIER_H
