// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_XGBOOST_H
#define WSN_XGBOOST_H

#include "ns3/wsn-classifier.h"

namespace ns3::wsn
{

/// A Booster that XGBoost trains, by its histogram method.
std::unique_ptr<Classifier> CreateXgboost(ParamReader& params);

} // namespace ns3::wsn

#endif // WSN_XGBOOST_H
