// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/evaluate/holdout.h"

#include "datasets/table/features.h"
#include "datasets/table/groups.h"
#include "datasets/table/lists.h"
#include "ids/preprocess/encoder.h"
#include "ids/provenance/provenance.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace ns3::wsn
{
namespace
{

/// The user has named the groups, and none may be in both tables.
void
RequireOtherGroups(const Table& training, const Table& test)
{
    const Column* named = GroupColumnOf(training);
    if (named == nullptr)
    {
        return;
    }
    Table both{{*named}};
    both.Append(test);
    const std::vector<uint32_t> groups = GroupBy(both.columns.front()).ofRow;
    const auto tested = groups.begin() + static_cast<std::ptrdiff_t>(training.Rows());
    if (*std::min_element(tested, groups.end()) <= *std::max_element(groups.begin(), tested))
    {
        throw Error(fmt::format("{} and {} have values of '{}' in common, and --group is to keep "
                                "those apart. Take them out of one file.",
                                training.source,
                                test.source,
                                named->name));
    }
}

void
NoteTwins(const Table& training, const Table& test, Notes& notes)
{
    const Table inSameOrder{Transformed(FeatureNames(training),
                                        [&](const std::string& name) { return test.Get(name); })};
    const std::vector<uint64_t> trained = HashFeatures(training);
    const std::unordered_set<uint64_t> seen(trained.begin(), trained.end());
    std::size_t twins = 0;
    for (const uint64_t hash : HashFeatures(inSameOrder))
    {
        twins += seen.count(hash);
    }
    if (twins > 0)
    {
        notes.push_back(
            fmt::format("{} of the {} test rows have exactly the features of a training row.",
                        twins,
                        test.Rows()));
    }
}

} // namespace

Holdout::Holdout(const Table& data,
                 const FoldOptions& folds,
                 const PipelineOptions& pipeline,
                 Notes& notes)
    : m_tested(data),
      m_count(folds.count)
{
    RequireScorable(data);
    m_task = TaskToLearn(data, pipeline.task);
    m_folds = MakeFolds(data, folds, pipeline.seed, notes);
    RequireLearnable();
}

Holdout::Holdout(const Table& training, const Table& test, Task task, Notes& notes)
    : m_tested(test),
      m_folds{"file", 0, std::vector<uint32_t>(test.Rows())},
      m_count(1),
      m_task(TaskToLearn(training, task))
{
    RequireScorable(test, Provenance::Against(training, m_task, test), training.source);
    if (LabelsOf(test).values.empty())
    {
        throw Error(
            fmt::format("{} has no rows to test on. Use a file that has some.", test.source));
    }
    Table& shared =
        m_training.emplace(std::move(KeepSharedFeatures({training}, {&test}, notes).front()));
    Encoder::Fit(shared).RequireFeatures(test);
    RequireOtherGroups(training, test);
    NoteTwins(shared, test, notes);
    shared.metadata.insert(training.metadata.begin(), training.metadata.end());

    // Tuning deals these rows to folds, and must know their groups, and whether they are real.
    for (const Column& column : training.columns)
    {
        if (column.role == Role::Key || column.name == SYNTHETIC_COLUMN)
        {
            shared.columns.push_back(column);
        }
    }
}

const Table&
Holdout::Data() const
{
    return m_training ? *m_training : m_tested;
}

std::size_t
Holdout::Count() const
{
    return m_count;
}

const std::string&
Holdout::HeldOut() const
{
    return m_folds.heldOut;
}

std::optional<std::size_t>
Holdout::Groups() const
{
    return m_training ? std::nullopt : std::optional(m_folds.groups);
}

std::vector<std::size_t>
Holdout::FoldsOfSeveralClasses() const
{
    return RowsWhere(m_count, [&](std::size_t fold) { return ClassesOf(fold, true).size() > 1; });
}

void
Holdout::Visit(std::size_t fold,
               const std::function<void(const Table& training, const Table& test)>& visit) const
{
    if (m_training)
    {
        visit(*m_training, m_tested);
    }
    else
    {
        visit(m_tested.Select(RowsOf(fold, false)), m_tested.Select(RowsOf(fold, true)));
    }
}

std::vector<std::size_t>
Holdout::RowsOf(std::size_t fold, bool tested) const
{
    return RowsWhere(m_folds.ofRow.size(),
                     [&](std::size_t row) { return (m_folds.ofRow[row] == fold) == tested; });
}

std::vector<std::string>
Holdout::ClassesOf(std::size_t fold, bool tested) const
{
    const Table labels{{LabelsFor(m_task, LabelsOf(m_tested))}};
    return CategoriesWithRows(LabelsOf(labels.Select(RowsOf(fold, tested))));
}

void
Holdout::RequireLearnable() const
{
    for (std::size_t fold = 0; fold < m_count; ++fold)
    {
        const std::vector<std::string> classes = ClassesOf(fold, false);
        if (classes.size() < 2)
        {
            throw Error(
                fmt::format("{}: with whole groups of {} held out, fold {} has only '{}' "
                            "rows to learn from. Use data in which at least two groups have "
                            "another class, or test on a second file with --test.",
                            m_tested.source,
                            m_folds.heldOut,
                            fold + 1,
                            classes.at(0)));
        }
    }
}

} // namespace ns3::wsn
