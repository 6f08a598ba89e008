// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-learning-data.h"

#include "datasets/numbers.h"
#include "datasets/spelling.h"

#include "ns3/wsn-context.h"
#include "ns3/wsn-pipeline.h"

#include <fmt/format.h>

#include <numeric>

namespace ns3::wsn
{
namespace
{

/// Metadata: the view that a table had before it was made to pass for a model's.
constexpr const char* OWN_VIEW_KEY = "own_view";

/// Whatever `classes` says, since the context features need whole rounds.
Table
ReadAllRows(const Paths& paths, const DataSource& source, bool context, Notes& notes)
{
    Table table = ReadTableFiles(paths, {source.label}, notes).table;
    if (context)
    {
        table = ContextStage().Apply(std::move(table));
    }
    if (source.numbered)
    {
        std::vector<double> numbers(table.Rows());
        std::iota(numbers.begin(), numbers.end(), 1);
        table.columns.push_back({"", Column::Type::Integer, Role::Truth});
        table.columns.back().values = std::move(numbers);
    }
    return table;
}

Table
ChooseClasses(Table table, const std::vector<std::string>& classes)
{
    RequireClasses(table, classes);
    return RowsOfClasses(std::move(table), classes);
}

/// Makes test rows fit a model that learned from `learned`, which needs no rows.
void
Adapt(Table& table, const Table& learned, const DataSource& source, Notes& notes)
{
    SpellLike(table, learned);
    const std::string own = ViewOf(table);
    const std::string view = ViewOf(learned);
    if (source.mixViews && !own.empty() && !view.empty() && own != view)
    {
        notes.push_back(
            fmt::format("{} has the '{}' view, and the model learns from the '{}' view.",
                        table.source,
                        own,
                        view));
        table.metadata[OWN_VIEW_KEY] = own;
        table.metadata[VIEW_KEY] = view;
    }
}

/// The columns, texts, classes and view that a model knows, without rows.
Table
LearnedBy(const Pipeline& model)
{
    Table table{{{LABEL_COLUMN}}, {{VIEW_KEY, model.View()}}};
    table.columns.front().categories = model.LabelOrder();
    for (std::size_t i = 0; i < model.Features().size(); ++i)
    {
        table.columns.push_back({model.Features()[i]});
        table.columns.back().categories = model.GetEncoder().CategoriesOf(i);
    }
    return table;
}

} // namespace

Table
ReadTrainingRows(const DataSource& source, bool context, Notes& notes)
{
    return ChooseClasses(ReadAllRows(source.paths, source, context, notes), source.classes);
}

Table
ReadTestRows(const Paths& paths,
             const DataSource& source,
             const Table& training,
             const PipelineOptions& options,
             Notes& notes)
{
    Table table = ReadAllRows(paths, source, options.context, notes);
    Adapt(table, training, source, notes);
    table = RowsOfClasses(std::move(table), source.classes);
    if (const auto reason = WhyClassesDiffer(TaskToLearn(training, options.task),
                                             CategoriesWithRows(LabelsOf(training)),
                                             table))
    {
        throw Error(*reason);
    }
    return table;
}

Table
ReadRowsFor(const Pipeline& model, const DataSource& source, Notes& notes)
{
    Table table = ReadAllRows(source.paths, source, model.Options().context, notes);
    Adapt(table, LearnedBy(model), source, notes);
    return source.classes.empty() ? std::move(table)
                                  : ChooseClasses(std::move(table), source.classes);
}

std::string
ViewOfScores(const Table& tested)
{
    return tested.metadata.count(OWN_VIEW_KEY) > 0 ? "mixed" : ViewOf(tested);
}

std::optional<std::string>
WhyClassesDiffer(Task task, const std::vector<std::string>& learned, const Table& tested)
{
    const std::vector<std::string> classes = CategoriesWithRows(LabelsOf(tested));
    const auto hasCodes = [](const std::vector<std::string>& names) {
        return std::any_of(names.begin(), names.end(), [](const std::string& name) {
            return ParseNumber<double>(name).has_value();
        });
    };
    const auto hasNormal = std::any_of(classes.begin(), classes.end(), IsNormal);
    const auto isLearned = [&](const std::string& name) {
        return std::count(learned.begin(), learned.end(), name) > 0;
    };
    const bool differ = task == Task::Binary
                            ? hasCodes(classes) && !hasNormal
                            : hasCodes(classes) != hasCodes(learned) &&
                                  !std::all_of(classes.begin(), classes.end(), isLearned);
    if (!differ)
    {
        return std::nullopt;
    }
    return fmt::format("{} has the classes {}, and the model learns {}, so which is which would be "
                       "a guess. Write the labels of both as names, or of both as codes.",
                       tested.source,
                       fmt::join(classes, ", "),
                       fmt::join(learned, ", "));
}

ClassRows
CountClassRows(const Column& labels)
{
    ClassRows counts = labels.CountCategories();
    counts.erase(std::remove_if(counts.begin(),
                                counts.end(),
                                [](const auto& one) { return one.second == 0; }),
                 counts.end());
    return counts;
}

} // namespace ns3::wsn
