// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SEARCH_H
#define WSN_SEARCH_H

#include "ids/tuning/grid.h"

namespace ns3::wsn
{

struct Candidate
{
    Params params{};                 ///< those that were searched
    std::optional<double> meanMcc{}; ///< over the scorable inner folds; nothing if it failed in one
    bool chosen{false};              ///< the best; of equals, the first
};

/// One combination of settings, fitted and scored in one inner fold.
struct Attempt
{
    double mcc{0};
    double seconds{0};
    std::string failure{}; ///< if not empty, why there is no score; a training may diverge
};

using Attempter = std::function<Attempt(const ModelChoice&)>;

/// The settings that one model tries, and their scores so far.
class Search
{
  public:
    Search(ModelChoice model, const TuningOptions& tuning);

    /// A candidate whose time stands for all.
    const ModelChoice& Typical() const;
    /// Scores each candidate in one of `folds` inner folds. A stepwise search has only one.
    void Score(const Attempter& attempt, std::size_t folds);
    /// Marks the best, and says which it is. Throws if all failed.
    std::string Choose();

    std::vector<Candidate> candidates; ///< none for a model without a grid

  private:
    Candidate& BestOfFirst(std::size_t count);

    ModelChoice m_model;
    ModelChoice m_typical;
    bool m_stepwise;
    std::string m_failure; ///< of a candidate, if any failed
};

} // namespace ns3::wsn

#endif // WSN_SEARCH_H
