// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_KNN_H
#define WSN_KNN_H

#include "ns3/wsn-classifier.h"

namespace ns3::wsn
{

/// A class's probability is its share of the nearest training rows.
std::unique_ptr<Classifier> CreateKnn(ParamReader& params);

} // namespace ns3::wsn

#endif // WSN_KNN_H
