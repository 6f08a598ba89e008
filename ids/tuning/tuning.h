// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TUNING_H
#define WSN_TUNING_H

#include "ids/evaluate/holdout.h"
#include "ids/tuning/grid.h"

namespace ns3::wsn
{

class Checkpoints;
class Progress;

/// One combination of settings, fitted and scored in one inner fold.
struct Attempt
{
    double mcc{0};
    double seconds{0};
    std::string failure{}; ///< if not empty, why there is no score; a training may diverge
};

struct Candidate
{
    Params params{};                 ///< those that were searched
    std::optional<double> meanMcc{}; ///< over the scorable inner folds; nothing if it failed in one
    bool chosen{false};              ///< the best; of equals, the first
};

struct TuningCost
{
    std::size_t fits{0};
    std::size_t finished{0}; ///< those of them that the checkpoints have
    double secondsLeft{0};

    /// Such as "900 fits, 12 of them done; about 3 hours to go".
    std::string Describe() const;
};

/// Grid search by MCC, in inner folds of an outer fold's training rows. Each inner fold is cleaned,
/// selected and resampled anew, once for all models and candidates.
class Tuner
{
  public:
    /// `checkpoints` may be null, and must outlive the tuner. An attempt's name there tells the
    /// folds, the selection and the model's settings, so all else must be among their inputs.
    Tuner(std::vector<ModelChoice> models,
          PipelineOptions pipeline,
          Split split,
          TuningOptions tuning,
          Checkpoints* checkpoints);

    /// The most steps that one Search adds to its progress.
    std::size_t Steps() const;

    /// [models][candidates]; none for a model without a grid. Throws if all of a model's fail.
    std::vector<std::vector<Candidate>> Search(const Table& training,
                                               std::size_t fold,
                                               Progress& progress,
                                               Notes& notes) const;

    /// Times one attempt of each model, in the middle of its grid, and scales that up. Throws if
    /// any outer fold cannot be dealt to inner ones.
    TuningCost Estimate(const Holdout& outer) const;

  private:
    /// An outer fold, and one of its inner ones.
    using Place = std::pair<std::size_t, std::size_t>;

    double TimePreparation(const Holdout& inner) const;
    Holdout InnerFolds(const Table& training, std::size_t fold) const;
    std::string NameOf(Place place, const ModelChoice& model) const;
    std::optional<Attempt> Recall(Place place, const ModelChoice& model) const;
    /// Runs the attempts that the checkpoints lack, and prepares the rows only if there are any.
    std::vector<Attempt> Try(const Holdout& inner,
                             Place place,
                             const std::vector<ModelChoice>& candidates,
                             Progress& progress) const;

    std::vector<ModelChoice> m_models;
    PipelineOptions m_pipeline;
    Split m_split;
    TuningOptions m_tuning;
    Checkpoints* m_checkpoints;
    std::vector<ModelChoice> m_candidates; ///< of one model after another
};

} // namespace ns3::wsn

#endif // WSN_TUNING_H
