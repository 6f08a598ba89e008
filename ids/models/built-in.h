// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_BUILT_IN_H
#define WSN_BUILT_IN_H

#include "ids/models/neural/architectures.h"

#include "ns3/wsn-classifier.h"

namespace ns3::wsn
{

// The factories of the library's own classifiers. wsn-classifier.cc gives them their names.

/// One CART tree on all rows and features.
std::unique_ptr<Classifier> CreateDecisionTree(ParamReader& params);
/// Trees on bootstrap samples, with features drawn anew for each split (Breiman 2001).
std::unique_ptr<Classifier> CreateRandomForest(ParamReader& params);
/// Boosted trees that XGBoost trains, by its histogram method.
std::unique_ptr<Classifier> CreateXgboost(ParamReader& params);
/// Boosted trees that LightGBM trains, in a child process. They load and predict without LightGBM.
std::unique_ptr<Classifier> CreateLightgbm(ParamReader& params);
/// Empty if the program wsn-ids-lightgbm is found; otherwise a message on how to get it.
std::string WhyNoLightgbm();
/// Nearest neighbours: a class's probability is its share of the nearest training rows.
std::unique_ptr<Classifier> CreateKnn(ParamReader& params);
/// Support vector machines with an RBF kernel, which LIBSVM trains.
std::unique_ptr<Classifier> CreateSvm(ParamReader& params);
/// A multilayer perceptron of ReLU units, with the defaults of scikit-learn's MLPClassifier.
std::unique_ptr<Classifier> CreateMlp(ParamReader& params);
// The outlier detectors, and a classifier with one of them.
std::unique_ptr<Classifier> CreateAnomaly(ParamReader& params);
std::unique_ptr<Classifier> CreateIsolationForest(ParamReader& params);
std::unique_ptr<Classifier> CreateReputation(ParamReader& params);
std::unique_ptr<Classifier> CreateHybrid(ParamReader& params);

/// The factory of one of the networks that read a row as a sequence.
ClassifierFactory SequenceNetworkFactory(Architecture architecture);

} // namespace ns3::wsn

#endif // WSN_BUILT_IN_H
