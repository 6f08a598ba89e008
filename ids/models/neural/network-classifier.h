// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_NETWORK_CLASSIFIER_H
#define WSN_NEURAL_NETWORK_CLASSIFIER_H

#include "ids/models/neural/network.h"
#include "ids/models/neural/quantised/quantised-network.h"
#include "ids/models/neural/training-curve.h"

#include "ns3/wsn-classifier.h"

#include <optional>

namespace ns3::wsn
{

/// The base of the neural classifiers. Each of them gives its network, and how that is trained.
class NetworkClassifier : public Classifier
{
  public:
    /// The parameter that makes a network predict as its export does, and its value for that.
    static constexpr const char* BITS_KEY = "bits";
    static constexpr const char* FEW_BITS = "8";

    void Fit(const Samples& samples, uint64_t seed, Notes& notes) final;
    Matrix PredictProbabilities(const Matrix& x) const final;
    void Save(Hdf5Group& group) const override;
    void Load(const Hdf5Group& group, std::size_t features, std::size_t classes) override;

    const TrainingCurve& Curve() const;
    /// Whether it predicts by Quantise().
    bool IsQuantised() const;
    QuantisedNetwork Quantise() const;

  protected:
    /// For a model whose layers all have a form in 8 bits.
    void ReadBits(ParamReader& params);

  private:
    /// The network without its parameters. Throws if it would be too large.
    virtual Network Build(std::size_t features, std::size_t classes) const = 0;
    /// The network is initialised, and there is at least one sample.
    virtual TrainingCurve Train(Network& network,
                                const Samples& samples,
                                uint64_t seed,
                                Notes& notes) const = 0;

    void Adopt(Network network);

    bool m_isQuantised{false};
    std::optional<Network> m_network;
    std::optional<QuantisedNetwork> m_quantised;
    TrainingCurve m_curve;
    std::string m_loadedFrom; ///< empty if it was fitted here
};

} // namespace ns3::wsn

#endif // WSN_NEURAL_NETWORK_CLASSIFIER_H
