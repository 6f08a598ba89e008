// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/sqlite-table.h"
#include "datasets/table/lists.h"
#include "datasets/table/row-writer.h"
#include "results/report/pages/parts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace ns3::wsn::doc
{
namespace
{

constexpr std::size_t MOST_CLASSES = 9;
/// A summary plot has at most so many rows of its class, and as many others.
constexpr std::size_t MOST_PLOTTED_ROWS = 60;
constexpr const char* ALL_FEATURES = "SELECT feature FROM importance ORDER BY rowid";

/// A query for the explained rows that have the class ?1 as their label, or else as their verdict.
/// Empty if there are none.
std::string
RowsOfClass(const StoredResults& results, const std::string& label)
{
    const std::string labelled = "SELECT row FROM feature_values WHERE label = ?1";
    const std::string judged = "SELECT row FROM shap_values WHERE predicted = ?1";
    const auto hasAny = [&](const std::string& query) {
        return !results.Texts(query + " LIMIT 1", {label}).empty();
    };
    return results.Has("feature_values", "label") && hasAny(labelled) ? labelled
           : hasAny(judged)                                           ? judged
                                                                      : "";
}

/// By the mean size of their values for that class, in its own rows. Over all rows, those features
/// would lead that merely rule it out in the many others.
std::vector<std::string>
LargestFeatures(const StoredResults& results, const std::string& label)
{
    std::vector<std::string> features = results.Texts(ALL_FEATURES);
    const auto totals = Transformed(features, [](const std::string& feature) {
        return fmt::format("total(abs({0})) AS {0}", QuoteName("shap_" + feature));
    });
    const std::string own = RowsOfClass(results, label);
    const ResultRow sizes(results.Query(fmt::format("SELECT {} FROM shap_values WHERE class = ?1{}",
                                                    fmt::join(totals, ", "),
                                                    own.empty() ? "" : " AND row IN (" + own + ")"),
                                        {label}));
    std::stable_sort(features.begin(), features.end(), [&](const auto& a, const auto& b) {
        return sizes.Number("shap_" + a) > sizes.Number("shap_" + b);
    });
    features.resize(std::min(features.size(), MOST_FEATURES));
    return features;
}

Figure
SummaryOfClass(const StoredResults& results, const std::string& label)
{
    Exhibit exhibit{"shap-summary " + label, "For and against " + label};
    for (const std::string& feature : LargestFeatures(results, label))
    {
        exhibit.data.Append(
            results.Query(fmt::format(R"(
WITH numbered AS (
  SELECT row, {0} AS shap, count(*) OVER side AS rows,
         row_number() OVER (side ORDER BY row) AS place
  FROM shap_values WHERE class = ?1 WINDOW side AS (PARTITION BY {3})),
shown AS (
  SELECT row, shap, iif(typeof({1}) = 'text', NULL, {1}) AS value
  FROM numbered JOIN feature_values USING (row) WHERE place % ((rows + {2} - 1) / {2}) = 0),
ranked AS (
  SELECT *, dense_rank() OVER (known ORDER BY value) - 1.0 AS below,
         dense_rank() OVER (known ORDER BY value DESC) - 1.0 AS above
  FROM shown WINDOW known AS (PARTITION BY value IS NULL))
SELECT ?2 AS feature, row, shap,
       iif(value IS NULL, NULL, ifnull(below / (below + above), 0.5)) AS shade
FROM ranked ORDER BY row)",
                                      QuoteName("shap_" + feature),
                                      QuoteName("value_" + feature),
                                      MOST_PLOTTED_ROWS,
                                      "row IN (" + RowsOfClass(results, label) + ")"),
                          {label, feature}));
    }
    return SummaryPlot(std::move(exhibit), results.Info("unit"));
}

Figure
ForcesOnRow(const StoredResults& results, const std::string& row)
{
    const ResultRow shap = results.First("shap_values", "row = ? AND class = predicted", {row});
    const ResultRow values = results.First("feature_values", "row = ?", {row});
    RowWriter pushes;
    for (const std::string& feature : results.Texts(ALL_FEATURES))
    {
        pushes.Text("feature", feature + " = " + values.Show("value_" + feature, Style::Measure));
        pushes.Real("shap", shap.Number("shap_" + feature));
    }
    std::string name = "Row " + row;
    for (const auto& [column, word] :
         {std::pair{"node", "node"}, {"round", "round"}, {"label", "labelled"}})
    {
        name += results.Has("feature_values", column)
                    ? fmt::format(", {} {}", word, values.Show(column))
                    : "";
    }
    return ForcePlot({"shap-force row " + row,
                      name,
                      fmt::format("The verdict is {}, with a probability of {}.",
                                  shap.Show("class"),
                                  shap.Show("probability", Style::Score)),
                      pushes.Rows()},
                     results.Info("unit"),
                     shap.Number("base"));
}

std::string
DescribeMethod(const StoredResults& results)
{
    if (results.Info("method") != "sampled")
    {
        return "exact TreeSHAP values";
    }
    const std::string reference = results.InfoOrEmpty("reference_rows");
    return "Shapley values sampled against " + (reference.empty() ? "other" : reference) +
           " rows of the data";
}

Section
ImportanceSection(const StoredResults& results, Detail detail)
{
    const std::string unit = results.Info("unit");
    const std::string size = fmt::format("Mean |SHAP| ({})", unit);
    const std::string ranked =
        "SELECT feature, mean_abs_shap, share FROM importance ORDER BY rowid";
    Section section{"What the model rests on"};
    const std::string rows = results.InfoCount("rows");
    const std::string explained = results.InfoCount("explained_rows");
    section.Say(results.Info("model") + ": " + DescribeMethod(results) + ", in units of " + unit);
    section.Say(explained == rows
                    ? "Rows: all " + rows
                    : fmt::format("Rows: {} drawn at random from {}; --rows sets how many",
                                  explained,
                                  rows));
    if (detail == Detail::Whole)
    {
        section.Say(
            "A Shapley (SHAP) value is a feature's part in the gap between the model's output "
            "for a row and its usual output, the base. It describes the model, and proves "
            "nothing about causes.");
        section.Add(Figure{{"importance-ranked",
                            "The features that matter most",
                            "Over the explained rows and the classes.",
                            results.Query(fmt::format("{} LIMIT {}", ranked, MOST_RANKED))},
                           Figure::Kind::Bars,
                           {"mean_abs_shap", size},
                           {"feature"}});
    }
    section.Add(Tabulate({"importance", "All features", "", results.Query(ranked)},
                         {{"Feature"}, {size, Style::Score}, {"Share", Style::Percent}}));
    if (detail == Detail::Whole && results.Has("importance", "meaning"))
    {
        section.Add(Tabulate({"meanings",
                              "What the features mean",
                              "",
                              results.Query("SELECT feature, meaning FROM importance WHERE meaning "
                                            "IS NOT NULL ORDER BY rowid")},
                             {{"Feature"}, {"Meaning"}}));
    }
    return section;
}

Section
ClassesSection(const StoredResults& results)
{
    constexpr std::size_t NAMED = 3;
    RowWriter ranks;
    for (const std::string& label :
         results.Texts("SELECT class FROM shap_values GROUP BY class ORDER BY min(rowid)"))
    {
        if (!RowsOfClass(results, label).empty())
        {
            std::vector<std::string> features = LargestFeatures(results, label);
            features.resize(std::min(features.size(), NAMED));
            ranks.Text("class", label);
            ranks.Text("features", fmt::to_string(fmt::join(features, ", ")));
        }
    }
    return {"Class by class",
            {Tabulate({"importance-by-class",
                       "The features that count most for each class",
                       "In that class's own rows, the greatest first. A class without explained "
                       "rows is left out.",
                       ranks.Rows()},
                      {{"Class"}, {"Features"}})}};
}

Section
SummarySection(const StoredResults& results)
{
    std::vector<std::string> classes =
        results.Texts("SELECT class FROM shap_values GROUP BY class ORDER BY min(rowid)");
    Section section{"Summary plots"};
    section.Say(fmt::format("A dot is a row, coloured by its value of the feature; grey is text or "
                            "missing. Thinned to each class's main features, at most {0} rows of "
                            "the class, and {0} others{1}.",
                            MOST_PLOTTED_ROWS,
                            classes.size() > MOST_CLASSES ? "; and to the first classes" : ""));
    if (classes.size() == 2)
    {
        // The positive class, whose values mirror the other's.
        classes =
            results.Texts("SELECT class FROM shap_values GROUP BY class ORDER BY lower(class) = "
                          "'normal', total(predicted = class), min(rowid) DESC LIMIT 1");
    }
    classes.resize(std::min(classes.size(), MOST_CLASSES));
    for (const std::string& label : classes)
    {
        section.Add(SummaryOfClass(results, label));
    }
    return section;
}

Section
ForceSection(const StoredResults& results)
{
    std::vector<std::string> rows =
        results.Texts("SELECT row, max(probability) FROM shap_values WHERE class = predicted GROUP "
                      "BY class ORDER BY class");
    const std::string thinned =
        rows.size() > MOST_CLASSES ? fmt::format(" Thinned to {} verdicts.", MOST_CLASSES) : "";
    rows.resize(std::min(rows.size(), MOST_CLASSES));
    const std::string asked = results.InfoOrEmpty("row");
    if (!asked.empty())
    {
        rows.erase(std::remove(rows.begin(), rows.end(), asked), rows.end());
        rows.insert(rows.begin(), asked);
    }
    Section section{"Force plots"};
    section.Say(fmt::format("How each feature moves the output from the base to the verdict, in "
                            "{}the surest row of each verdict.{}",
                            asked.empty() ? "" : "the row that was asked for, and then in ",
                            thinned));
    for (const std::string& row : rows)
    {
        section.Add(ForcesOnRow(results, row));
    }
    return section;
}

std::string
Answer(const StoredResults& results)
{
    const ResultRow top = results.First("importance");
    if (std::string sentence = results.InfoOrEmpty("sentence"); !sentence.empty())
    {
        return sentence;
    }
    return top.Number("mean_abs_shap") > 0
               ? fmt::format("The verdicts of {} rest most on {}, which has {} of the features' "
                             "total importance.",
                             results.Info("model"),
                             top.Show("feature"),
                             top.Show("share", Style::Percent))
               : fmt::format("No feature moves the output of {} in the explained rows.",
                             results.Info("model"));
}

} // namespace

Figure
SummaryPlot(Exhibit exhibit, const std::string& output)
{
    const Figure::Axis x{"shap", fmt::format("SHAP value ({})", output)};
    return {std::move(exhibit), Figure::Kind::Swarm, x, {"feature"}};
}

Figure
ForcePlot(Exhibit exhibit, const std::string& output, double base)
{
    const std::vector<double>& values = exhibit.data.Get("shap").values;
    std::vector<std::size_t> order = NumbersBelow(values.size());
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return std::abs(values[a]) > std::abs(values[b]);
    });

    Column names{"feature", Column::Type::Category};
    Column pushes{"shap"};
    for (const std::size_t row : order)
    {
        if (pushes.values.size() == MOST_FEATURES)
        {
            names.categories.back() = "all other features";
            pushes.values.back() += values[row];
            continue;
        }
        names.values.push_back(names.categories.size());
        names.categories.push_back(Show(exhibit.data.Get("feature"), row));
        pushes.values.push_back(values[row]);
    }
    exhibit.data = {{names, pushes}};
    const Figure::Axis x{"shap", fmt::format("Output ({})", output)};
    return {std::move(exhibit), Figure::Kind::Force, x, {"feature"}, "", {{base, "base"}}};
}

Document
ComposeExplanation(const StoredResults& results, Detail detail)
{
    Document document{"An explanation of " + results.Info("model"), Answer(results)};
    for (const ResultRow& top : results.Rows("SELECT * FROM importance ORDER BY rowid LIMIT 3"))
    {
        document.keyFigures.push_back(
            {top.Show("share", Style::Percent), "of the importance: " + top.Show("feature")});
    }
    document.keyFigures.push_back({results.InfoCount("explained_rows"),
                                   results.Info("method") == "sampled"
                                       ? "rows explained, by sampling"
                                       : "rows explained exactly"});
    document.Add(ImportanceSection(results, detail));
    results.RequireRow("shap_values");
    results.RequireKnown("shap_values", "row", "feature_values");
    document.Add(ClassesSection(results));
    if (detail == Detail::Whole)
    {
        document.Add(SummarySection(results));
        document.Add(ForceSection(results));
    }
    return document;
}

} // namespace ns3::wsn::doc
