// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/learning-data.h"

#include "datasets/table/features.h"
#include "datasets/table/match-names.h"
#include "ids/evaluate/folds.h"
#include "ids/preprocess/derivation.h"
#include "ids/provenance/provenance.h"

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
ReadAllRows(const DataSource& source, bool forTesting, Derivation derivation, Notes& notes)
{
    Table table = ReadTableFiles(source.paths, {source.label, forTesting}, notes).table;
    const std::size_t inFile = table.columns.size();
    table = derivation.Apply(std::move(table), notes);
    if (!forTesting)
    {
        source.roles.Apply(table, inFile);
    }
    if (source.realRows)
    {
        table.metadata[REAL_ROWS_KEY] = "1";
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
    MatchNames(table, learned);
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

} // namespace

Paths
DataSource::FilesWith(const Paths& others) const
{
    Paths files = paths;
    files.insert(files.end(), others.begin(), others.end());
    return files;
}

Table
ReadRows(const DataSource& source, bool context, Notes& notes)
{
    PipelineOptions options;
    options.context = context;
    return source.classes.empty() ? ReadAllRows(source, false, Derivation(options), notes)
                                  : ReadTrainingRows(source, options, notes);
}

Table
ReadTrainingRows(const DataSource& source,
                 PipelineOptions options,
                 Notes& notes,
                 const std::vector<ModelChoice>& others)
{
    if (!source.roles.features.empty() && options.signs == SignUse::Only)
    {
        throw Error("--signs only and --features both say what to learn from. Leave one out.");
    }
    if (!source.roles.features.empty() && options.signs == SignUse::Auto)
    {
        options.signs = SignUse::None; // --features means exactly those
    }
    return ChooseClasses(ReadAllRows(source, false, Derivation(options, others), notes),
                         source.classes);
}

Table
ReadTestRows(const Paths& paths,
             const DataSource& source,
             const Table& training,
             const PipelineOptions& options,
             Notes& notes)
{
    DataSource test = source;
    test.paths = paths;
    PipelineOptions derived = options;
    derived.signs = HasSigns(training) ? SignUse::Add : SignUse::None;
    Table table = ReadAllRows(test, true, Derivation(derived), notes);
    Adapt(table, training, source, notes);
    for (Column& column : table.columns)
    {
        const Column* twin = training.Find(column.name);
        column.role = twin != nullptr ? twin->role : column.role;
    }
    if (const Column* group = GroupColumnOf(training))
    {
        table.metadata[GROUP_KEY] = group->name;
    }
    return RowsOfClasses(std::move(table), source.classes);
}

Table
ReadRowsFor(const Pipeline& model, const DataSource& source, Notes& notes)
{
    Table table = ReadAllRows(source, true, Derivation(model.Options()), notes);
    Adapt(table, LearnedBy(model), source, notes);
    return source.classes.empty() ? std::move(table)
                                  : ChooseClasses(std::move(table), source.classes);
}

std::string
ViewOfScores(const Table& tested)
{
    return tested.metadata.count(OWN_VIEW_KEY) > 0 ? "mixed" : ViewOf(tested);
}

doc::Tabular
ClassRowsTable(const ClassRowCounts& counts)
{
    std::vector<doc::Tabular::Row> rows;
    for (const auto& [name, count] : counts)
    {
        rows.push_back({name, Show(count, Style::Count)});
    }
    return doc::Tabulate("", {}, rows);
}

} // namespace ns3::wsn
