// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TUNING_H
#define WSN_TUNING_H

#include "ids/evaluate/holdout.h"
#include "ids/tuning/search.h"

namespace ns3::wsn
{

class Progress;
struct EvaluationOptions;

struct TuningCost
{
    std::size_t fits{0};
    std::size_t finished{0}; ///< those of them that the checkpoints have
    double secondsLeft{0};

    /// Such as "900 fits, 12 of them done; about 3 hours to go".
    std::string Describe() const;
};

/// The most steps that one SearchGrids adds to its progress.
std::size_t CountSearchSteps(const EvaluationOptions& options);

/**
 * Grid search by MCC, in inner folds of the training rows of an outer `fold`. Each inner fold is
 * cleaned, selected and resampled anew, once for all models and candidates. Gives
 * [models][candidates], with none for a model without a grid. Throws if all of a model's fail.
 */
std::vector<std::vector<Candidate>> SearchGrids(const EvaluationOptions& options,
                                                const Table& training,
                                                std::size_t fold,
                                                Progress& progress,
                                                Notes& notes);

/// What Evaluate would take, with tuning. It times one fit of each model, in the middle of its
/// grid, and scales that up. Throws if any outer fold cannot be dealt to inner ones.
TuningCost EstimateTuning(const Holdout& outer, const EvaluationOptions& options);

} // namespace ns3::wsn

#endif // WSN_TUNING_H
