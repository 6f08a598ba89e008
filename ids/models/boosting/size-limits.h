// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_BOOSTING_SIZE_LIMITS_H
#define WSN_BOOSTING_SIZE_LIMITS_H

#include "ns3/wsn-matrix.h"

#include <string>

namespace ns3::wsn
{

/**
 * How many leaves a boosted tree may have: no more than its share of `leavesInAll`, nor than there
 * is room for histograms. Throws if the rows or the trees are too many, whatever their leaves.
 * `model` is for messages.
 */
std::size_t MostLeavesATree(const std::string& model,
                            const Samples& samples,
                            uint32_t rounds,
                            std::size_t leavesInAll);

} // namespace ns3::wsn

#endif // WSN_BOOSTING_SIZE_LIMITS_H
