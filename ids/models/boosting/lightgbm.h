// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LIGHTGBM_H
#define WSN_LIGHTGBM_H

#include "ns3/wsn-classifier.h"

namespace ns3::wsn
{

/// A Booster that LightGBM trains, in a child process. It loads and predicts without LightGBM.
std::unique_ptr<Classifier> CreateLightgbm(ParamReader& params);

} // namespace ns3::wsn

#endif // WSN_LIGHTGBM_H
