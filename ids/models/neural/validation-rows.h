// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_VALIDATION_ROWS_H
#define WSN_VALIDATION_ROWS_H

#include "ns3/wsn-matrix.h"

namespace ns3::wsn
{

struct ValidationRows
{
    std::vector<uint32_t> training; ///< rows of the samples
    Samples validation;             ///< real rows, or none
};

/**
 * Sets aside up to `share` of the real rows of each class, and at most 15,000 rows in all.
 * Identical rows stay together, and no row that was blended from a validation row is left for
 * training. If that gives too few rows to judge by, or leaves a class nothing to learn from, all
 * rows train.
 */
ValidationRows HoldOutValidation(const Samples& samples, double share, uint64_t seed);

} // namespace ns3::wsn

#endif // WSN_VALIDATION_ROWS_H
