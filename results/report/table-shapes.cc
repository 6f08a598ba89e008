// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/table-shapes.h"

#include "datasets/table/names.h"
#include "datasets/table/numbers.h"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <fmt/format.h>

#include <sstream>

namespace ns3::wsn::report
{
namespace
{

/// What a column's cells may be.
struct CellKind
{
    const char* wording;
    bool text;
    bool whole;
    std::optional<double> largest; ///< in size; none if a number will not do
};

/// Leaves room to add up a figure's values.
constexpr double LARGEST = 1e300;

constexpr CellKind TEXT{"text", true, false, std::nullopt};
constexpr CellKind INDEX{"a whole number from 0 to 2^32 - 1", false, true, UINT32_MAX};
constexpr CellKind COUNT{"a whole number from 0 to 2^53", false, true, MAX_EXACT_INTEGER};
constexpr CellKind NUMBER{"a number from -1e300 to 1e300", false, false, LARGEST};
constexpr CellKind VALUE{"text, or a number from -1e300 to 1e300", true, false, LARGEST};

struct Shape
{
    const char* table;
    const char* key; ///< the columns in which no two rows agree; empty if there are none
    /// A name that ends in ? may be NULL, and a * before that stands for any ending. The first
    /// name that fits a column counts.
    std::vector<std::pair<CellKind, const char*>> columns;
};

constexpr const char* RUN_COUNTS = "nodes attackers rounds alive first_death_round? "
                                   "half_death_round? last_death_round? packets_* "
                                   "attackers_isolated honest_nodes_isolated harmful_attackers*";
constexpr const char* ROUND_COUNTS = "alive sensed delivered lost_* packets_*";

const std::vector<Shape> SHAPES{
    {"notes", "", {{TEXT, "note"}}},
    // Of detectors
    {"scores",
     "model, subset",
     {{TEXT, "model subset baseline_class positive_class?"},
      {COUNT, "rows two_classes"},
      {NUMBER,
       "accuracy macro_f1? mcc? baseline_accuracy baseline_macro_f1? auc? auprc? "
       "false_positive_rate? honest_head_*? fit_s?"}}},
    {"spread",
     "model, score",
     {{TEXT, "model score"}, {COUNT, "folds"}, {NUMBER, "mean std low high"}}},
    {"class_scores",
     "model, subset, class",
     {{TEXT, "model subset class"},
      {COUNT, "learned support"},
      {NUMBER, "precision recall? specificity? f1 auc? auprc?"}}},
    {"confusion",
     "model, subset, true_class, predicted_class",
     {{TEXT, "model subset true_class predicted_class"}, {COUNT, "rows"}}},
    {"curves",
     "",
     {{TEXT, "model subset class"}, {NUMBER, "threshold false_positive_rate recall precision"}}},
    {"training",
     "model, fold, epoch",
     {{TEXT, "model"}, {INDEX, "fold epoch"}, {NUMBER, "training_loss validation_loss?"}}},
    {"tuning", "", {{TEXT, "model params?"}, {INDEX, "fold chosen"}, {NUMBER, "mean_mcc?"}}},
    {"paired_tests",
     "model, other",
     {{TEXT, "model other score"}, {NUMBER, "mean_difference? low? high? p least_p holm_p"}}},
    {"input_importance",
     "",
     {{TEXT, "input"}, {COUNT, "folds_kept"}, {NUMBER, "mean_abs_shap share?"}}},
    {"class_counts",
     "fold, class",
     {{TEXT, "class"}, {INDEX, "fold"}, {COUNT, "training_rows resampled_rows test_rows"}}},
    // Of runs and sweeps
    {"runs", "run", {{INDEX, "run setting"}, {COUNT, RUN_COUNTS}, {NUMBER, "energy_* *?"}}},
    {"rounds",
     "run, round",
     {{INDEX, "run round"}, {COUNT, ROUND_COUNTS}, {NUMBER, "energy_left_j"}}},
    {"comparison_rounds",
     "arm, round",
     {{TEXT, "arm"}, {INDEX, "round"}, {COUNT, ROUND_COUNTS}, {NUMBER, "energy_left_j"}}},
    {"nodes",
     "run, node",
     {{TEXT, "attack"}, {INDEX, "run node death_round"}, {NUMBER, "x_m y_m energy_spent_j"}}},
    {"stations", "", {{NUMBER, "x_m y_m"}}},
    {"bans", "", {{INDEX, "node first_round last_round"}}},
    {"fates", "fate", {{TEXT, "fate"}, {COUNT, "readings"}, {NUMBER, "share?"}}},
    {"node_rounds",
     "round, node",
     {{TEXT, "label"}, {INDEX, "round node"}, {NUMBER, "head_id x_m y_m *?"}}},
    {"reasons", "", {{TEXT, "sentence"}, {INDEX, "round node"}}},
    {"verdicts", "", {{TEXT, "model subset predicted"}, {NUMBER, "probability"}}},
    {"settings", "setting", {{INDEX, "setting"}, {VALUE, "*"}}},
    {"means",
     "setting, model, subset, class, figure",
     {{TEXT, "model? subset? class? figure"},
      {INDEX, "setting runs censored?"},
      {NUMBER, "mean low? high?"}}},
    {"alive_means", "setting, round", {{INDEX, "setting round"}, {NUMBER, "mean low? high?"}}},
    {"run_scores",
     "",
     {{TEXT, "subset"},
      {COUNT, "two_classes"},
      {NUMBER, "baseline_accuracy false_positive_rate?"}}},
    {"run_views", "run", {{TEXT, "view"}}},
    // Of explanations
    {"importance", "feature", {{TEXT, "feature"}, {NUMBER, "mean_abs_shap share?"}}},
    {"shap_values",
     "row, class",
     {{TEXT, "class predicted"}, {COUNT, "row"}, {NUMBER, "probability base shap_*"}}},
    {"feature_values", "row", {{COUNT, "row"}, {VALUE, "value_*?"}}},
    // Of papers; the first is also that of a run's arms
    {"comparison",
     "",
     {{TEXT, "arm part task resample model source status cell? held_out?"},
      {COUNT, RUN_COUNTS},
      {NUMBER, "*?"}}},
    {"resampled_rows", "", {{TEXT, "task"}, {COUNT, "published reproduced"}}},
    {"explained_rows",
     "",
     {{TEXT, "outcome feature value?"},
      {COUNT, "row"},
      {NUMBER, "probability base shap quantile?"}}},
    {"outcome_features", "outcome, feature", {{TEXT, "outcome feature"}}}};

struct Rule
{
    int column;
    CellKind kind;
    bool optional;

    bool Admits(const SQLite::Column& cell) const
    {
        if (!cell.isInteger() && !cell.isFloat())
        {
            return cell.isNull() ? optional : kind.text && cell.isText();
        }
        const double value = cell.getDouble();
        return kind.largest && std::abs(value) <= *kind.largest &&
               (!kind.whole || (value >= 0 && IsWhole(value)));
    }
};

/// None for a column that no page reads.
std::optional<Rule>
RuleFor(const Shape& shape, const SQLite::Statement& rows, int column)
{
    const std::string name = Lower(rows.getColumnName(column));
    for (const auto& [kind, names] : shape.columns)
    {
        std::istringstream words(names);
        for (std::string word; words >> word;)
        {
            const std::string stem = word.substr(0, word.find_first_of("*?"));
            if (word.find('*') == std::string::npos ? name == stem : name.rfind(stem, 0) == 0)
            {
                return Rule{column, kind, word.back() == '?'};
            }
        }
    }
    return std::nullopt;
}

std::string
FaultInCells(const SQLite::Database& database, const Shape& shape)
{
    SQLite::Statement rows(database, fmt::format("SELECT rowid, * FROM {}", shape.table));
    std::vector<Rule> rules;
    for (int column = 1; column < rows.getColumnCount(); ++column)
    {
        if (const std::optional<Rule> rule = RuleFor(shape, rows, column))
        {
            rules.push_back(*rule);
        }
    }
    while (rows.executeStep())
    {
        for (const Rule& rule : rules)
        {
            if (!rule.Admits(rows.getColumn(rule.column)))
            {
                return fmt::format("in table '{}', rowid {}, '{}' is not {}",
                                   shape.table,
                                   rows.getColumn(0).getInt64(),
                                   rows.getColumnName(rule.column),
                                   rule.kind.wording);
            }
        }
    }
    return "";
}

std::string
FaultIn(const SQLite::Database& database, const Shape& shape)
{
    const auto finds = [&](const std::string& rows) {
        return SQLite::Statement(database, "SELECT 1 FROM " + rows).executeStep();
    };
    const std::string entry =
        fmt::format("sqlite_master WHERE type IN ('table', 'view') AND lower(name) = '{}'",
                    shape.table);
    if (!finds(entry))
    {
        return "";
    }
    // Rows that are computed, as by a view, may have no end.
    if (finds(entry + " AND NOT ifnull(rootpage, 0)") ||
        finds(fmt::format("pragma_table_xinfo('{}') WHERE hidden", shape.table)))
    {
        return fmt::format("'{}' is not a plain table", shape.table);
    }
    SQLite::Statement check(database, fmt::format("PRAGMA integrity_check({})", shape.table));
    if (!check.executeStep() || check.getColumn(0).getString() != "ok")
    {
        return fmt::format("table '{}' fails SQLite's integrity check", shape.table);
    }
    std::string fault = FaultInCells(database, shape);
    if (fault.empty() && *shape.key != '\0' &&
        finds(fmt::format("{} GROUP BY {} HAVING count(*) > 1", shape.table, shape.key)))
    {
        return fmt::format("two rows of table '{}' have the same {}", shape.table, shape.key);
    }
    return fault;
}

} // namespace

std::string
FindFaultInInfo(const SQLite::Database& database)
{
    return FaultIn(database, {"info", "key", {{TEXT, "key value"}}});
}

std::string
FindFaultInResults(const SQLite::Database& database)
{
    for (const Shape& shape : SHAPES)
    {
        if (std::string fault = FaultIn(database, shape); !fault.empty())
        {
            return fault;
        }
    }
    return "";
}

} // namespace ns3::wsn::report
