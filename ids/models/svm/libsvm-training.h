// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LIBSVM_TRAINING_H
#define WSN_LIBSVM_TRAINING_H

#include "ids/models/svm/svm-model.h"

namespace ns3::wsn
{

/**
 * What LIBSVM learns from those rows of the samples. It cross-validates the probabilities on folds
 * that it draws with the C library's rand(), so this calls srand(seed), and callers take turns.
 */
SvmModel TrainLibsvm(const Samples& samples,
                     const std::vector<uint32_t>& rows,
                     double cost,
                     double gamma,
                     uint32_t seed);

} // namespace ns3::wsn

#endif // WSN_LIBSVM_TRAINING_H
