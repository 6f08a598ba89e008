// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_THRESHOLD_H
#define WSN_NEURAL_THRESHOLD_H

#include "ns3/wsn-matrix.h"

namespace ns3::wsn
{

/// Adds `shifts` [logits] to every row.
Matrix Shifted(Matrix logits, const std::vector<float>& shifts);

/**
 * [logits]: what to add to each logit so that the most probable class scores best on these rows,
 * by MCC for two classes and else by macro-F1. All 0 unless that beats the logits as they are.
 */
std::vector<float> ChooseLogitShifts(const Matrix& logits, const Samples& validation);

} // namespace ns3::wsn

#endif // WSN_NEURAL_THRESHOLD_H
