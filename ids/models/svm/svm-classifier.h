// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SVM_CLASSIFIER_H
#define WSN_SVM_CLASSIFIER_H

#include "ns3/wsn-classifier.h"

namespace ns3::wsn
{

/// Support vector machines with an RBF kernel, by LIBSVM, on a sample if the rows are many.
std::unique_ptr<Classifier> CreateSvm(ParamReader& params);

} // namespace ns3::wsn

#endif // WSN_SVM_CLASSIFIER_H
