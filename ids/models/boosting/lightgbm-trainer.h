// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LIGHTGBM_TRAINER_H
#define WSN_LIGHTGBM_TRAINER_H

#include "ns3/wsn-matrix.h"

#include <string>

namespace ns3::wsn
{

/// Empty if the program wsn-ids-lightgbm is found; otherwise a message on how to get it.
std::string WhyNoLightgbm();

/// Runs that program, and returns the JSON that lightgbm-request.h describes.
std::string RunLightgbmTrainer(const std::string& settings,
                               uint32_t rounds,
                               const Samples& samples,
                               const Matrix& probes);

} // namespace ns3::wsn

#endif // WSN_LIGHTGBM_TRAINER_H
