// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPRODUCTION_H
#define WSN_REPRODUCTION_H

#include "jobs/reproduce/case-results.h"
#include "jobs/resumable-results.h"

#include "ns3/wsn-table-io.h"

#include <algorithm>
#include <functional>

namespace ns3::wsn
{

/// What the jobs of both papers are given.
struct PaperJob
{
    std::vector<std::string> models{}; ///< empty for all that the paper has
    uint64_t seed{PipelineOptions().seed};
    Destination destination{};

    /// Throws on a model that the paper lacks. `what` is how the message calls one.
    void RequireModelsAmong(const std::vector<std::string>& known, const std::string& what) const;
};

/// An empty list chooses everything.
template <typename T>
bool
IsChosen(const T& value, const std::vector<T>& chosen)
{
    return chosen.empty() || std::find(chosen.begin(), chosen.end(), value) != chosen.end();
}

/// The cases of a paper, kept one by one. A job resumes after an interruption, and adds to the
/// cases that its folder holds.
class Reproduction
{
  public:
    /// Stores what only this paper has of the finished cases, and returns the same as JSON.
    using TablesWriter = std::function<Json(const CaseResults& finished, ResultStore& store)>;

    /// `options.wanted` has the names of the cases that the job asks for.
    Reproduction(const ResumableResults::Options& options, uint64_t seed);

    /// Those of earlier jobs too, and of any that runs beside this one.
    CaseResults Finished();
    void Keep(const CaseResults& cases);
    /// For tuning to keep its fits in.
    Checkpoints& GetCheckpoints();

    /// Stores what both papers have, what `write` adds, and then the notes.
    JobOutput Publish(const Paths& data, std::size_t rows, const TablesWriter& write, Notes& notes);

  private:
    ResumableResults m_results;
    std::string m_paper;
    Destination m_destination;
    uint64_t m_seed;
    std::size_t m_reused; ///< the cases that earlier jobs had finished
};

} // namespace ns3::wsn

#endif // WSN_REPRODUCTION_H
