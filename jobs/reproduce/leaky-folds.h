// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LEAKY_FOLDS_H
#define WSN_LEAKY_FOLDS_H

#include "jobs/reproduce/case-results.h"

#include <functional>

namespace ns3::wsn::mlstl
{

/**
 * The paper's cross-validation, whose scores flatter a model: all rows are scaled and resampled
 * first, and only then shuffled into folds. The header is private so that nothing else can use it.
 * `take` gets the outcome of each model as soon as it is known.
 */
void CrossValidateWithLeaks(const Table& data,
                            const EvaluationOptions& options,
                            const std::function<void(const CaseResult&)>& take);

} // namespace ns3::wsn::mlstl

#endif // WSN_LEAKY_FOLDS_H
