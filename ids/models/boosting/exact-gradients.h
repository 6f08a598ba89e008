// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_EXACT_GRADIENTS_H
#define WSN_EXACT_GRADIENTS_H

#include <cstddef>
#include <cstdint>
#include <vector>

namespace ns3::wsn
{

/// The derivatives of the log loss by each margin, both [rows][margins].
struct Gradients
{
    std::vector<float> first;
    std::vector<float> second;
};

/**
 * The gradients of XGBoost's binary:logistic (one margin) or multi:softprob, from its
 * `probabilities`, [rows][margins].
 *
 * XGBoost adds gradients in double precision, in an order that depends on its threads, and on a
 * million rows the rounding changes the trees. These are multiples of a power of two that is just
 * large enough that no sum over the rows is ever rounded: 2^-32 for up to two million rows.
 */
void ComputeExactGradients(const float* probabilities,
                           const std::vector<int32_t>& labels,
                           std::size_t margins,
                           int threads,
                           Gradients& gradients);

} // namespace ns3::wsn

#endif // WSN_EXACT_GRADIENTS_H
