// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "datasets/table/row-writer.h"
#include "jobs/json.h"
#include "jobs/model-jobs.h"
#include "support/job-folder.h"

#include "ns3/wsn-explanation.h"
#include "ns3/wsn-records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{
namespace
{

/// Each row's number in the file, from 1, as a numbered DataSource gives it.
const std::vector<double>&
NumbersOf(const Table& rows)
{
    return rows.columns.back().values;
}

std::size_t
PlaceOf(std::size_t number, const Table& rows)
{
    const std::vector<double>& numbers = NumbersOf(rows);
    if (number > numbers.back())
    {
        throw Error(fmt::format("{} has no row {} to explain. Give --row a number from 1 to {}.",
                                rows.source,
                                number,
                                numbers.back()));
    }
    const auto found = std::find(numbers.begin(), numbers.end(), number);
    if (found == numbers.end())
    {
        throw Error(fmt::format("{}: row {} is of none of the --classes. Choose another row, or "
                                "add its class.",
                                rows.source,
                                number));
    }
    return found - numbers.begin();
}

/// Such as "Row 12 (round 1, node 11, labelled normal)".
std::string
Subject(const Table& rows, std::size_t place)
{
    std::vector<std::string> keys;
    for (const char* name : {"round", "node"})
    {
        const Column* key = rows.Find(name);
        if (key != nullptr && key->type == Column::Type::Integer && !std::isnan(key->values[place]))
        {
            keys.push_back(fmt::format("{} {}", name, key->values[place]));
        }
    }
    if (const Column* labels = rows.Find(LABEL_COLUMN))
    {
        keys.push_back("labelled " + Show(*labels, place));
    }
    return fmt::format("Row {}{}",
                       NumbersOf(rows)[place],
                       keys.empty() ? "" : fmt::format(" ({})", fmt::join(keys, ", ")));
}

Table
ImportanceTable(const Explanation& explanation, const Table& rows)
{
    RowWriter table;
    for (const Importance& importance : explanation.importances)
    {
        table.Text("feature", importance.feature);
        table.Real("mean_abs_shap", importance.meanSize);
        table.Real("share", importance.share);
        table.Text("meaning", rows.Get(importance.feature).description);
    }
    return table.Rows();
}

/// One line for each explained row and class.
Table
ValuesTable(const Explanation& explanation, const Table& rows)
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
                        {NumbersOf(rows)[explanation.rows[i]],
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
FeaturesTable(const Explanation& explanation, const Table& rows)
{
    const Table explained = rows.Select(explanation.rows);
    Table table{{{"row", Column::Type::Integer, Role::Key, "", "", {}, NumbersOf(explained)}}};
    for (const char* name : {"round", "node", LABEL_COLUMN})
    {
        if (const Column* column = explained.Find(name))
        {
            table.columns.push_back(*column);
        }
    }
    for (const std::string& feature : explanation.features)
    {
        table.columns.emplace_back(explained.Get(feature)).name = "value_" + feature;
    }
    return table;
}

void
StoreValues(const Explanation& explanation, const Table& rows, ResultStore& store)
{
    store.AddTable("shap_values", ValuesTable(explanation, rows));
    store.AddTable("feature_values", FeaturesTable(explanation, rows));
}

/// `row` explains that one alone.
Json
RowJson(std::size_t number, const Explanation& row, const std::string& sentence)
{
    const std::size_t label = BestClass(row.probabilities, 0);
    Json json{{"number", number},
              {"predicted", row.classes[label]},
              {"probability", row.probabilities.Row(0)[label]},
              {"sentence", sentence},
              {"base", row.base[label]}};
    const std::vector<double> values = row.ValuesOf(0, label);
    for (std::size_t i = 0; i < values.size(); ++i)
    {
        json["values"][row.features[i]] = values[i];
    }
    return json;
}

} // namespace

JobOutput
ExplainJob::Run(Notes& notes) const
{
    PendingFolder folder(destination.out,
                         NameOf(ResultKind::Explain),
                         destination.force,
                         data.FilesWith({model}));
    const Pipeline pipeline = Pipeline::Load(model);
    DataSource source = data;
    source.numbered = true;
    const Table rows = ReadRowsFor(pipeline, source, notes);
    if (rows.Rows() == 0)
    {
        throw Error(
            fmt::format("{} has no rows to explain. Use a file that has some.", rows.source));
    }
    const std::size_t place = row ? PlaceOf(*row, rows) : 0; // a wrong number is refused at once
    const std::vector<std::size_t> drawn =
        DrawRows(NumbersBelow(rows.Rows()), mostRows.value_or(RowsToExplain(pipeline)), seed);
    const Explanation explanation = Explain(pipeline, rows, drawn, seed);
    const Table importance = ImportanceTable(explanation, rows);
    Json json{{"model", pipeline.Options().model},
              {"method", explanation.method},
              {"unit", explanation.unit},
              {"rows", rows.Rows()},
              {"explained_rows", drawn.size()},
              {"importance", RowsJson(importance)},
              {"row", nullptr}};

    ResultStore store(folder.Path(RESULTS_FILE), ResultKind::Explain, destination.command);
    store.SetInfo("seed", std::to_string(seed));
    store.SetInfo("model", pipeline.Options().model);
    store.SetInfo("method", explanation.method);
    store.SetInfo("unit", explanation.unit);
    store.SetInfo("rows", std::to_string(rows.Rows()));
    store.SetInfo("explained_rows", std::to_string(drawn.size()));
    store.SetInfo("reference_rows", std::to_string(explanation.referenceRows));
    store.AddTable("importance", importance);
    StoreValues(explanation, rows, store);
    if (row)
    {
        const Explanation own = Explain(pipeline, rows, {place}, seed);
        source.classes.clear(); // which may have left out the honest rows
        Notes repeated;
        const Table honest =
            data.classes.empty()
                ? FindHonestRows(pipeline, rows)
                : FindHonestRows(pipeline, ReadRowsFor(pipeline, source, repeated));
        const std::string sentence = DescribeVerdict(rows, honest, own, 0, Subject(rows, place));
        json["row"] = RowJson(*row, own, sentence);
        store.SetInfo("row", std::to_string(*row));
        store.SetInfo("sentence", sentence);
        if (std::count(drawn.begin(), drawn.end(), place) == 0)
        {
            StoreValues(own, rows, store);
        }
    }
    store.Close();

    return JobOutput(json).WithResults(folder.Commit(), destination, notes);
}

} // namespace ns3::wsn
