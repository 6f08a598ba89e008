// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_MLP_H
#define WSN_NEURAL_MLP_H

#include "ns3/wsn-classifier.h"

namespace ns3::wsn
{

/// A multilayer perceptron of ReLU units, with the defaults of scikit-learn's MLPClassifier.
std::unique_ptr<Classifier> CreateMlp(ParamReader& params);

} // namespace ns3::wsn

#endif // WSN_NEURAL_MLP_H
