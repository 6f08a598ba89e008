// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/explain-job.h"

#include "jobs/command-words.h"
#include "results/result-store.h"
#include "support/job-folder.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3::wsn
{
namespace
{

/// The rows of the chosen classes, and each one's number in the file, from 1.
struct NumberedRows
{
    Table table;
    std::vector<double> numbers;
};

NumberedRows
ReadRows(const Pipeline& pipeline, DataSource data, Notes& notes)
{
    data.numbered = true;
    Table table = ReadRowsFor(pipeline, data, notes);
    if (table.Rows() == 0)
    {
        throw Error(
            fmt::format("{} has no rows to explain. Use a file that has some.", table.source));
    }
    std::vector<double> numbers = std::move(table.columns.back().values);
    table.columns.pop_back();
    return {std::move(table), std::move(numbers)};
}

std::size_t
PlaceOf(std::size_t number, const NumberedRows& rows)
{
    if (number > rows.numbers.back())
    {
        throw Error(fmt::format("{} has no row {} to explain. Give --row a number from 1 to {}.",
                                rows.table.source,
                                number,
                                rows.numbers.back()));
    }
    const auto found = std::find(rows.numbers.begin(), rows.numbers.end(), number);
    if (found == rows.numbers.end())
    {
        throw Error(fmt::format("{}: row {} is of none of the --classes. Choose another row, or "
                                "add its class.",
                                rows.table.source,
                                number));
    }
    return found - rows.numbers.begin();
}

/// Such as "Row 12 (round 1, node 11)".
std::string
Subject(const NumberedRows& rows, std::size_t place)
{
    std::vector<std::string> keys;
    for (const char* name : {"round", "node"})
    {
        const Column* key = rows.table.Find(name);
        if (key != nullptr && key->type == Column::Type::Integer && !std::isnan(key->values[place]))
        {
            keys.push_back(fmt::format("{} {}", name, key->values[place]));
        }
    }
    return fmt::format("Row {}{}",
                       rows.numbers[place],
                       keys.empty() ? "" : fmt::format(" ({})", fmt::join(keys, ", ")));
}

Table
ImportanceTable(const Explanation& explanation)
{
    Column features{"feature", Column::Type::Category, Role::Key};
    Column sizes{"mean_abs_shap"};
    Column shares{"share"};
    for (const Importance& importance : explanation.importances)
    {
        features.values.push_back(features.Intern(importance.feature));
        sizes.values.push_back(importance.meanSize);
        shares.values.push_back(importance.share);
    }
    return {{features, sizes, shares}};
}

/// One line for each explained row and class.
Table
ValuesTable(const Explanation& explanation, const NumberedRows& rows)
{
    Table table{{{"row", Column::Type::Integer, Role::Key},
                 {"class", Column::Type::Category, Role::Key, "", "", explanation.classes},
                 {"predicted", Column::Type::Category, Role::Truth, "", "", explanation.classes},
                 {"probability"},
                 {"base"}}};
    for (const std::string& feature : explanation.features)
    {
        table.columns.push_back({"shap_" + feature});
    }
    for (std::size_t i = 0; i < explanation.rows.size(); ++i)
    {
        for (std::size_t label = 0; label < explanation.classes.size(); ++label)
        {
            std::vector<double> line = explanation.ValuesOf(i, label);
            line.insert(line.begin(),
                        {rows.numbers[explanation.rows[i]],
                         static_cast<double>(label),
                         static_cast<double>(BestClass(explanation.probabilities, i)),
                         explanation.probabilities.Row(i)[label],
                         explanation.base[label]});
            for (std::size_t column = 0; column < line.size(); ++column)
            {
                table.columns[column].values.push_back(line[column]);
            }
        }
    }
    return table;
}

/// The features of those rows, as the data gives them.
Table
FeaturesTable(const Explanation& explanation, const NumberedRows& rows)
{
    Table table{{{"row", Column::Type::Integer, Role::Key}}};
    for (const std::size_t row : explanation.rows)
    {
        table.columns.front().values.push_back(rows.numbers[row]);
    }
    const Table explained = rows.table.Select(explanation.rows);
    for (const std::string& feature : explanation.features)
    {
        table.columns.emplace_back(explained.Get(feature)).name = "value_" + feature;
    }
    return table;
}

/// The arguments that repeat the job.
std::vector<std::string>
Arguments(const ExplainJob& job, std::size_t mostRows)
{
    CommandWords words{{"explain", job.model.string()}};
    words.Data(job.data);
    words.Option("--row", job.row ? std::to_string(*job.row) : "");
    words.Option("--rows", std::to_string(mostRows));
    words.Option("--seed", std::to_string(job.seed));
    return words.all;
}

void
Store(const ExplainJob::Outcome& outcome, const NumberedRows& rows, ResultStore& store)
{
    const Explanation& explanation = outcome.explanation;
    store.SetInfo("model", outcome.model);
    store.SetInfo("method", explanation.method);
    store.SetInfo("unit", explanation.unit);
    store.SetInfo("rows", std::to_string(outcome.rows));
    store.SetInfo("explained_rows", std::to_string(explanation.rows.size()));
    store.AddTable("importance", ImportanceTable(explanation));
    Table values = ValuesTable(explanation, rows);
    Table features = FeaturesTable(explanation, rows);
    if (!outcome.ofRow.rows.empty())
    {
        store.SetInfo("row", fmt::to_string(rows.numbers[outcome.ofRow.rows[0]]));
        store.SetInfo("sentence", outcome.sentence);
        if (std::count(explanation.rows.begin(), explanation.rows.end(), outcome.ofRow.rows[0]) ==
            0)
        {
            values.Append(ValuesTable(outcome.ofRow, rows));
            features.Append(FeaturesTable(outcome.ofRow, rows));
        }
    }
    store.AddTable("shap_values", values);
    store.AddTable("feature_values", features);
}

} // namespace

ExplainJob::Outcome
ExplainJob::Run(Notes& notes) const
{
    Paths inputs = data.paths;
    inputs.push_back(model);
    PendingFolder folder(out, "explain", force, inputs);
    const Pipeline pipeline = Pipeline::Load(model);
    const NumberedRows rows = ReadRows(pipeline, data, notes);
    Outcome outcome{pipeline.Options().model, rows.table.Rows(), {}, {}, {}, {}};
    if (row)
    {
        const std::size_t place = PlaceOf(*row, rows);
        outcome.ofRow = Explain(pipeline, rows.table, {place}, seed);
        outcome.sentence =
            DescribeVerdict(pipeline, rows.table, outcome.ofRow, 0, Subject(rows, place));
    }
    std::vector<std::size_t> all(outcome.rows);
    std::iota(all.begin(), all.end(), 0);
    const std::size_t most = mostRows.value_or(RowsToExplain(pipeline));
    outcome.explanation = Explain(pipeline, rows.table, DrawRows(all, most, seed), seed);

    ResultStore store(folder.Path(RESULTS_FILE));
    store.SetCommand(Arguments(*this, most));
    store.SetInfo("seed", std::to_string(seed));
    Store(outcome, rows, store);
    store.Close();
    outcome.folder = folder.Commit();
    return outcome;
}

} // namespace ns3::wsn
