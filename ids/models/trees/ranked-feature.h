// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RANKED_FEATURE_H
#define WSN_RANKED_FEATURE_H

#include "ns3/wsn-matrix.h"

namespace ns3::wsn
{

/// A column as ranks among its distinct values. A split needs only their order.
struct RankedFeature
{
    std::vector<uint32_t> ranks; ///< [rows], into `values`
    std::vector<float> values;   ///< distinct, ascending
};

/// [columns]
std::vector<RankedFeature> RankFeatures(const Matrix& x);

} // namespace ns3::wsn

#endif // WSN_RANKED_FEATURE_H
