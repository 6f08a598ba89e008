// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_MLSTL_TABLE_H
#define WSN_MLSTL_TABLE_H

#include "jobs/job-output.h"
#include "jobs/reproduce/case-results.h"
#include "results/result-store.h"

#include <map>
#include <optional>

namespace ns3::wsn::mlstl
{

enum class Protocol
{
    Honest, ///< what CrossValidate does by default
    Paper,  ///< leaky: resampled before the split, with ids and the clock as features
};

/// From the name on the command line. An unknown one throws, with the near matches.
Protocol ParseProtocol(const std::string& name);
std::string NameOf(Protocol protocol);

/// What one model is asked to learn, and from which rows.
struct Case
{
    Task task;
    Resampling resampling;
    std::string model;

    /// Such as "paper-leaky/binary/none/knn".
    std::string Name(Protocol protocol) const;
};

/// The paper's 24, in the order of its tables.
std::vector<Case> PaperCases();

/// Published, reproduced and honest figures, side by side.
class PaperTable
{
  public:
    /// It has the cases that are finished, which must outlive it, and those in `whyNotRun`.
    PaperTable(const CaseResults& finished, const std::map<std::string, std::string>& whyNotRun);

    /// Those of the cases, each once.
    Notes GetNotes() const;
    /// The tables that doc/mlstl.md describes.
    void Store(ResultStore& store) const;
    Json ToJson() const;

  private:
    /// A case's figures from one source.
    struct Entry
    {
        Case of;
        std::optional<Protocol> protocol{}; ///< nothing for the published figures
        const CaseResult* outcome{nullptr}; ///< null for those, or if it was not run
        std::string whyNotRun{};

        /// "published", "reproduced" or "honest".
        std::string Source() const;
        /// "published", "done" or "not run".
        std::string Status() const;
        bool IsLeaky() const;
        NamedFigures Figures() const;
    };

    /// For each task, the size of the whole dataset after SMOTETomek, under the paper's protocol.
    std::vector<std::pair<Task, std::size_t>> ResampledRows() const;

    std::vector<Entry> m_entries; ///< case by case, the published first
};

} // namespace ns3::wsn::mlstl

#endif // WSN_MLSTL_TABLE_H
