// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/tuning/search.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

Params
MiddleOf(const Grid& grid)
{
    Params middle;
    for (const auto& [key, values] : grid)
    {
        middle[key] = values[values.size() / 2];
    }
    return middle;
}

} // namespace

Search::Search(ModelChoice model, const TuningOptions& tuning)
    : m_model(std::move(model)),
      m_stepwise(tuning.stepwise)
{
    const Grid grid = GridOf(m_model, tuning);
    for (const Params& params : m_stepwise ? Steps(m_model, grid) : Combinations(grid))
    {
        candidates.push_back({params, 0});
    }
    m_typical =
        WithParams(m_model,
                   m_stepwise && !grid.empty() ? candidates.front().params : MiddleOf(grid));
}

const ModelChoice&
Search::Typical() const
{
    return m_typical;
}

void
Search::Score(const Attempter& attempt, std::size_t folds)
{
    for (std::size_t i = 0; i < candidates.size(); ++i)
    {
        Candidate& candidate = candidates[i];
        if (m_stepwise && i > 0)
        {
            // A step sets one key, and takes the others from the best so far.
            candidate.params.merge(Params(BestOfFirst(i).params));
        }
        const Attempt made = attempt(WithParams(m_model, candidate.params));
        if (!made.failure.empty())
        {
            m_failure = made.failure;
            candidate.meanMcc.reset();
        }
        else if (candidate.meanMcc)
        {
            *candidate.meanMcc += made.mcc / folds;
        }
    }
}

std::string
Search::Choose()
{
    Candidate& best = BestOfFirst(candidates.size());
    if (!best.meanMcc)
    {
        throw Error(
            fmt::format("no combination in the grid of {} works: {}", m_model.name, m_failure));
    }
    best.chosen = true;
    const auto failed = std::count_if(candidates.begin(), candidates.end(), [](const auto& one) {
        return !one.meanMcc;
    });
    return fmt::format("Of {} combinations, {} does best with {}: {} MCC of {:.4f}.{}",
                       candidates.size(),
                       m_model.name,
                       fmt::join(FormatParams(best.params), ", "),
                       m_stepwise ? "an" : "a mean",
                       *best.meanMcc,
                       failed == 0 ? "" : fmt::format(" {} failed, as in: {}", failed, m_failure));
}

Candidate&
Search::BestOfFirst(std::size_t count)
{
    return *std::max_element(candidates.data(),
                             candidates.data() + count,
                             [](const auto& a, const auto& b) { return a.meanMcc < b.meanMcc; });
}

} // namespace ns3::wsn
