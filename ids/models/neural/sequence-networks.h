// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_SEQUENCE_NETWORKS_H
#define WSN_NEURAL_SEQUENCE_NETWORKS_H

#include "ids/models/neural/architectures.h"

#include "ns3/wsn-classifier.h"

namespace ns3::wsn
{

std::unique_ptr<Classifier> CreateSequenceNetwork(Architecture architecture, ParamReader& params);

/// The same, as the registry takes it.
template <Architecture ARCHITECTURE>
std::unique_ptr<Classifier>
CreateSequenceNetwork(ParamReader& params)
{
    return CreateSequenceNetwork(ARCHITECTURE, params);
}

} // namespace ns3::wsn

#endif // WSN_NEURAL_SEQUENCE_NETWORKS_H
