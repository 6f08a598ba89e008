// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_HOLDOUT_H
#define WSN_HOLDOUT_H

#include "ids/evaluate/folds.h"

#include "ns3/wsn-pipeline-options.h"

#include <functional>
#include <optional>

namespace ns3::wsn
{

/// Which rows a model learns from, and which it is then tested on: in folds, or once. Every row
/// must have a label, and the tables must outlive it.
class Holdout
{
  public:
    /// Folds. Throws, before any is fitted, unless every one can be.
    Holdout(const Table& data,
            const FoldOptions& folds,
            const PipelineOptions& pipeline,
            Notes& notes);
    /// One fold, which learns from the features that the two tables share.
    Holdout(const Table& training, const Table& test, Task task, Notes& notes);

    /// All that training rows are drawn from.
    const Table& Data() const;
    std::size_t Count() const;
    /// As in Folds, or "file".
    const std::string& HeldOut() const;
    /// Nothing for a file.
    std::optional<std::size_t> Groups() const;

    /// The folds that test on several classes. MCC and macro-F1 are undefined in the others.
    std::vector<std::size_t> FoldsOfSeveralClasses() const;

    void Visit(std::size_t fold,
               const std::function<void(const Table& training, const Table& test)>& visit) const;

  private:
    /// A fold's test rows, or its training rows.
    std::vector<std::size_t> RowsOf(std::size_t fold, bool tested) const;
    std::vector<std::string> ClassesOf(std::size_t fold, bool tested) const;
    void RequireLearnable() const;

    const Table& m_tested;
    std::optional<Table> m_training; ///< nothing for folds
    Folds m_folds;
    std::size_t m_count;
    Task m_task; ///< the one that is learned
};

} // namespace ns3::wsn

#endif // WSN_HOLDOUT_H
