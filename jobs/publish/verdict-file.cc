// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/publish/verdict-file.h"

#include "datasets/layouts/labels.h"
#include "datasets/layouts/layout-wsn-ds.h"
#include "datasets/table/categories.h"
#include "datasets/table/features.h"
#include "datasets/table/lists.h"
#include "datasets/table/match-names.h"
#include "datasets/table/names.h"
#include "results/number-style.h"

#include "ns3/wsn-table-io.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace ns3::wsn
{
namespace
{

constexpr std::string_view PROBABILITY_PREFIX = "p_";
constexpr std::array VERDICT_NAMES{"predicted", "prediction", "verdict", "pred", "ypred"};

/// A class, and each row's probability of it.
using Probabilities = std::map<std::string, std::vector<double>>;

Table
ReadVerdictTable(const std::filesystem::path& path, const std::string& column)
{
    try
    {
        Notes aboutFeatures;
        return ReadTable(path, {column, true}, aboutFeatures);
    }
    catch (const Error& error)
    {
        throw Error(
            fmt::format("{} (Verdicts are a table with a key, such as {}, and the column {}.)",
                        boost::replace_all_copy(std::string(error.what()), "--label", "--verdict"),
                        ROW_ID_COLUMN,
                        PREDICTED_COLUMN),
            error.GetKind());
    }
}

/// With its classes spelt as the labels of those rows are.
Column
SpeltAs(const Table& rows, const Column& classes, const std::string& source)
{
    Table one{{classes}, {}, source};
    MakeLabel(one, 0);
    Column& spelt = one.columns.front();
    if (!ViewOf(rows).empty())
    {
        RenameClasses(spelt, Transformed(spelt.categories, FromWsnDsLabel), {});
    }
    MatchNames(one, {{LabelsFor(Task::Binary, EmptyRecords().Get(LABEL_COLUMN))}});
    MatchNames(one, rows.Select({}));
    return std::move(spelt);
}

void
RequireInEveryRow(const Table& file, const Column& column, bool isProbability)
{
    const auto bad = std::find_if(column.values.begin(), column.values.end(), [&](double value) {
        return std::isnan(value) ||
               (isProbability && (column.IsCategory() || value < 0 || value > 1));
    });
    if (bad != column.values.end())
    {
        throw Error(fmt::format("{}, row {}, column '{}': give {}.",
                                file.source,
                                bad - column.values.begin() + 1,
                                column.name,
                                isProbability ? "a probability from 0 to 1" : "a verdict"));
    }
}

/// If only one of "normal" and "attack" has a probability, the other gets the rest, and any further
/// classes go.
void
CompleteTwoClasses(Probabilities& probabilities)
{
    const bool hasNormal = probabilities.count(NORMAL_LABEL) > 0;
    if (hasNormal != (probabilities.count(ATTACK_LABEL) > 0))
    {
        const char* known = hasNormal ? NORMAL_LABEL : ATTACK_LABEL;
        const std::vector<double> own = probabilities[known];
        probabilities = {{known, own},
                         {hasNormal ? ATTACK_LABEL : NORMAL_LABEL,
                          Transformed(own, [](double p) { return 1 - p; })}};
    }
}

Probabilities
ReadProbabilities(const Table& file, const Table& rows, bool hasVerdicts)
{
    Probabilities found;
    for (const Column& column : file.columns)
    {
        // One that the data has too is a feature that was copied along.
        if (Lower(column.name).rfind(PROBABILITY_PREFIX, 0) != 0 ||
            rows.Find(column.name) != nullptr)
        {
            continue;
        }
        RequireInEveryRow(file, column, true);
        Column name{column.name, Column::Type::Category};
        name.values.push_back(name.Intern(column.name.substr(PROBABILITY_PREFIX.size())));
        if (!found.emplace(SpeltAs(rows, name, file.source).categories[0], column.values).second)
        {
            throw Error(fmt::format("{}: column '{}' is of the same class as another. Keep one.",
                                    file.source,
                                    column.name));
        }
    }
    if (found.size() == 1 && !hasVerdicts)
    {
        CompleteTwoClasses(found);
    }
    return found;
}

/// Null if it has none.
const Column*
FindVerdicts(const Table& file)
{
    const Column* found = nullptr;
    for (const Column& column : file.columns)
    {
        if (IsAmong(PlainName(column.name), VERDICT_NAMES) && std::exchange(found, &column))
        {
            throw Error(file.source + " has two columns that may hold the verdicts. Name one with "
                                      "--verdict.");
        }
    }
    return found;
}

/// Of equal probabilities, that of the class which is first among the labels wins.
Column
MostProbable(const Probabilities& probabilities, const Column& labels)
{
    Column verdicts{PREDICTED_COLUMN, Column::Type::Category};
    verdicts.categories = Transformed(probabilities, [](const auto& one) { return one.first; });
    RenameClasses(verdicts, std::vector(verdicts.categories), labels.categories);
    const auto columns = Transformed(verdicts.categories,
                                     [&](const std::string& of) { return &probabilities.at(of); });
    for (std::size_t row = 0; row < columns.front()->size(); ++row)
    {
        const auto isLess = [&](const auto* a, const auto* b) { return (*a)[row] < (*b)[row]; };
        verdicts.values.push_back(std::max_element(columns.begin(), columns.end(), isLess) -
                                  columns.begin());
    }
    return verdicts;
}

/// Without verdicts, a class that is left out would never be answered. With them, columns under
/// the wrong names would give wrong areas.
void
CheckProbabilities(const Probabilities& probabilities,
                   const Column* verdicts,
                   const std::string& source,
                   Notes& notes)
{
    if (probabilities.size() < 2)
    {
        return;
    }
    const std::size_t rows = probabilities.begin()->second.size();
    std::vector<double> sums(rows);
    for (const auto& entry : probabilities)
    {
        std::transform(sums.begin(), sums.end(), entry.second.begin(), sums.begin(), std::plus());
    }
    constexpr double ROUNDING = 0.05;
    const auto off = std::find_if(sums.begin(), sums.end(), [](double sum) {
        return std::abs(sum - 1) > ROUNDING;
    });
    if (verdicts == nullptr && off != sums.end())
    {
        throw Error(fmt::format("{}, row {}: the probabilities add up to {:.3g}. Give that of "
                                "every class, or a column '{}'.",
                                source,
                                off - sums.begin() + 1,
                                *off,
                                PREDICTED_COLUMN));
    }
    const Column best = MostProbable(probabilities, {});
    const std::size_t others = RowsWhere(verdicts ? rows : 0, [&](std::size_t row) {
                                   return Show(best, row) != Show(*verdicts, row);
                               }).size();
    if (100 * others > rows)
    {
        notes.push_back(
            fmt::format("{} of the {} verdicts are not the most probable class. If no threshold "
                        "explains that, check the names of the columns {}CLASS.",
                        others,
                        rows,
                        PROBABILITY_PREFIX));
    }
}

/// For the binary task, 0 and false are normal, and 1 and true are an attack.
std::string
FromFlag(const std::string& name)
{
    return IsAmong(Lower(name), std::array{"0", "false"})  ? NORMAL_LABEL
           : IsAmong(Lower(name), std::array{"1", "true"}) ? ATTACK_LABEL
                                                           : name;
}

/// If every verdict is such a flag, the verdicts and the probabilities get the classes' names.
void
NameFlags(Column& verdicts, Probabilities& probabilities)
{
    const auto isFlag = [](const std::string& name) { return FromFlag(name) != name; };
    if (std::all_of(verdicts.categories.begin(), verdicts.categories.end(), isFlag))
    {
        RenameClasses(verdicts, Transformed(verdicts.categories, FromFlag), {});
        for (auto& [name, values] : std::exchange(probabilities, {}))
        {
            probabilities[FromFlag(name)] = std::move(values);
        }
    }
}

/// Binary if the detector names no attack: it gives the probability of "attack", or raises all its
/// alarms under one name. `others` are the answered classes that are no label.
Task
InferTask(const std::vector<std::string>& answered,
          const std::vector<std::string>& others,
          const Probabilities& probabilities)
{
    const bool oneAlarm = others.size() == 1 && answered.size() == (HasNormal(answered) ? 2 : 1);
    return probabilities.size() <= 2 && (oneAlarm || probabilities.count(ATTACK_LABEL) > 0)
               ? Task::Binary
               : Task::Multiclass;
}

/// Only the probabilities of the two classes are left.
void
MakeBinary(Column& verdicts, Probabilities& probabilities)
{
    verdicts = LabelsFor(Task::Binary, std::move(verdicts));
    if (probabilities.size() == 1 && probabilities.count(NORMAL_LABEL) == 0)
    {
        probabilities = {{ATTACK_LABEL, probabilities.begin()->second}};
    }
    CompleteTwoClasses(probabilities);
}

/// Those that are no label of the rows. It throws on codes among names, or if no class is in
/// common, which would be scored as one mistake after another.
std::vector<std::string>
FindOtherClasses(std::vector<std::string> answered, const Table& rows, const std::string& source)
{
    const std::vector<std::string>& known = LabelsOf(rows).categories;
    std::vector<std::string> others;
    std::copy_if(answered.begin(), answered.end(), std::back_inserter(others), [&](auto& name) {
        return !IsAmong(name, known);
    });
    const auto hasCodes = std::any_of(others.begin(), others.end(), IsClassCode);
    if ((others.size() == answered.size() && !IsAmong(ATTACK_LABEL, others)) ||
        (hasCodes && !std::all_of(known.begin(), known.end(), IsClassCode)))
    {
        constexpr std::size_t NAMED = 10;
        answered.resize(std::min(answered.size(), NAMED));
        throw Error(fmt::format(
            "{} has verdicts such as {}, and {} has the classes {}, so which is which would be a "
            "guess. Write the verdicts as the labels are written, or as 0 for normal and 1 for an "
            "attack with --task binary. The probability of an attack goes in a column {}{}.",
            source,
            fmt::join(answered, ", "),
            rows.source,
            fmt::join(CategoriesWithRows(LabelsOf(rows)), ", "),
            PROBABILITY_PREFIX,
            ATTACK_LABEL));
    }
    return others;
}

/// Labels that were copied beside the verdicts show whether those were made for other rows.
void
RequireSameLabels(const Table& file, const Table& rows)
{
    const Column* copied = file.Find(LABEL_COLUMN);
    if (copied == nullptr || !HasNormal(copied->categories) ||
        !HasNormal(LabelsOf(rows).categories))
    {
        return;
    }
    const std::vector<std::size_t> others = RowsWhere(rows.Rows(), [&](std::size_t row) {
        return IsAttackRow(*copied, row) != IsAttackRow(LabelsOf(rows), row);
    });
    if (!others.empty())
    {
        throw Error(fmt::format("{} has labels too, and {} of them differ from those of {}. Score "
                                "the verdicts on the rows that they were made for.",
                                file.source,
                                others.size(),
                                rows.source));
    }
}

/// In single precision, and still in their order. Rounding alone would tie the probabilities near
/// 1, and so change the areas.
void
StoreInOrder(const std::vector<double>& values, std::size_t column, Matrix& matrix)
{
    std::vector<std::size_t> order = NumbersBelow(values.size());
    std::sort(order.begin(), order.end(), [&](auto a, auto b) { return values[a] > values[b]; });
    double last = HUGE_VAL;
    float stored = HUGE_VALF;
    for (const std::size_t row : order)
    {
        if (std::exchange(last, values[row]) != values[row])
        {
            stored = std::min(static_cast<float>(last), std::nextafter(stored, -HUGE_VALF));
        }
        matrix.Row(row)[column] = stored;
    }
}

Answers
ToAnswers(Column verdicts, const Probabilities& probabilities, const std::string& source)
{
    for (const std::string& name : probabilities.empty() ? Notes() : CategoriesWithRows(verdicts))
    {
        if (probabilities.count(name) == 0)
        {
            throw Error(fmt::format("{} has the verdict '{}', but no column {}{}. Give the "
                                    "probability of every class, or of none.",
                                    source,
                                    name,
                                    PROBABILITY_PREFIX,
                                    name));
        }
    }
    InternAll(verdicts, Transformed(probabilities, [](const auto& one) { return one.first; }));
    Answers answers{
        verdicts.categories,
        Matrix(probabilities.empty() ? 0 : verdicts.values.size(), verdicts.categories.size())};
    answers.verdicts.assign(verdicts.values.begin(), verdicts.values.end());
    for (const auto& [name, values] : probabilities)
    {
        StoreInOrder(values, verdicts.Intern(name), answers.probabilities);
    }
    return answers;
}

} // namespace

std::pair<Answers, Task>
VerdictFile::Read(const Table& rows, Notes& notes) const
{
    Table file = ReadVerdictTable(path, column);
    MatchNames(file, rows.Select({}));
    const Column* given = column.empty() ? FindVerdicts(file) : &LabelsOf(file);
    if (given != nullptr)
    {
        RequireInEveryRow(file, *given, false);
    }
    Probabilities probabilities = ReadProbabilities(file, rows, given != nullptr);
    if (given == nullptr && probabilities.size() < 2)
    {
        throw Error(
            fmt::format("{} has no column '{}', and no columns {}CLASS with probabilities. "
                        "Name the column of the verdicts with --verdict. Its columns are: {}.",
                        file.source,
                        PREDICTED_COLUMN,
                        PROBABILITY_PREFIX,
                        fmt::join(file.ColumnNames(), ", ")));
    }
    const std::vector<std::size_t> matches = MatchRows(rows, file, notes);
    const auto inOrder = [&](const std::vector<double>& values) {
        return Transformed(matches, [&](std::size_t row) { return values[row]; });
    };
    const Column& labels = LabelsOf(rows);
    Column verdicts =
        given ? SpeltAs(rows, *given, file.source) : MostProbable(probabilities, labels);
    CheckProbabilities(probabilities, given ? &verdicts : nullptr, file.source, notes);
    verdicts.values = inOrder(verdicts.values);
    for (auto& entry : probabilities)
    {
        entry.second = inOrder(entry.second);
    }
    const bool hasNormal = HasNormal(labels.categories);
    if (hasNormal && task == Task::Binary)
    {
        NameFlags(verdicts, probabilities);
    }
    if (column.empty())
    {
        RequireSameLabels(file.Select(matches), rows);
    }
    const std::vector<std::string> answered = CategoriesWithRows(verdicts);
    const std::vector<std::string> others = FindOtherClasses(answered, rows, file.source);
    const bool binary =
        hasNormal && task.value_or(InferTask(answered, others, probabilities)) == Task::Binary;
    if (!binary && !others.empty())
    {
        notes.push_back(fmt::format(
            "no row of {} has the class '{}', so such a verdict is a mistake, and an alarm.",
            rows.source,
            fmt::join(others, "' or '")));
    }
    if (binary)
    {
        MakeBinary(verdicts, probabilities);
    }
    else if (probabilities.empty())
    {
        InternAll(verdicts, CategoriesWithRows(labels)); // nothing says that it lacks any
    }
    return {ToAnswers(std::move(verdicts), probabilities, file.source),
            binary ? Task::Binary : Task::Multiclass};
}

} // namespace ns3::wsn
