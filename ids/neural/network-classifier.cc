// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/neural/network-classifier.h"

#include "ids/classifier-checks.h"
#include "ids/neural/cross-entropy.h"

namespace ns3::wsn
{

void
NetworkClassifier::Fit(const Samples& samples, uint64_t seed, Notes& notes)
{
    RequireTrainable(samples);
    Network network = Build(samples.x.columns, samples.classes);
    network.Initialise(seed);
    Train(network, samples, seed, notes);
    m_network = std::move(network);
}

Matrix
NetworkClassifier::PredictProbabilities(const Matrix& x) const
{
    return Trained(m_network).PredictProbabilities(x);
}

void
NetworkClassifier::Save(Hdf5Group& group) const
{
    Trained(m_network).Save(group);
}

void
NetworkClassifier::Load(const Hdf5Group& group, std::size_t features, std::size_t classes)
{
    Network network = Build(features, classes);
    network.Load(group);
    m_network = std::move(network);
}

Network
NetworkClassifier::Build(std::size_t features, std::size_t classes) const
{
    return {Layers(features, LogitCount(classes)), features, classes};
}

} // namespace ns3::wsn
