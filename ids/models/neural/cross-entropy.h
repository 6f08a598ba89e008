// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_CROSS_ENTROPY_H
#define WSN_NEURAL_CROSS_ENTROPY_H

#include "ns3/wsn-matrix.h"

namespace ns3::wsn
{

/// The outputs that a network needs. Two classes share one, the log-odds of the second.
std::size_t LogitCount(std::size_t classes);

/// Writes `probabilities` [rows][classes]: the softmax of each row, or the sigmoid of one logit.
void ToProbabilities(const Matrix& logits, std::size_t classes, float* probabilities);

/// [rows][classes]: 1 for each row's label, and else 0.
Matrix OneHot(const std::vector<int32_t>& labels, std::size_t classes);

/**
 * The sum over the rows and classes of -log(probability), each times its share in `targets`
 * [rows][classes] and the weight of its class in `classWeights` [classes].
 * Sets `gradient` to that of `scale` times the sum, with respect to the logits.
 */
double CrossEntropy(const Matrix& logits,
                    const Matrix& targets,
                    const std::vector<float>& classWeights,
                    float scale,
                    Matrix& gradient);

} // namespace ns3::wsn

#endif // WSN_NEURAL_CROSS_ENTROPY_H
