// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FOREST_H
#define WSN_FOREST_H

#include "ns3/wsn-classifier.h"

namespace ns3::wsn
{

/// One tree on all rows and features.
std::unique_ptr<Classifier> CreateDecisionTree(ParamReader& params);
/// Trees on bootstrap samples, with features drawn anew for each split (Breiman 2001).
std::unique_ptr<Classifier> CreateRandomForest(ParamReader& params);

} // namespace ns3::wsn

#endif // WSN_FOREST_H
