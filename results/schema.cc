// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/schema.h"

#include "ids/evaluate/paired-test.h"
#include "results/run-figures.h"

#include <algorithm>
#include <initializer_list>

namespace ns3::wsn
{
namespace
{

using Type = ColumnSchema::Type;
using ColumnList = std::vector<ColumnSchema>;
using TableList = std::vector<TableSchema>;

constexpr std::array KIND_NAMES{"run", "sweep", "evaluate", "explain", "mlstl", "dcnn-sa"};
constexpr bool NULLABLE = true;

template <typename T = ColumnSchema>
std::vector<T>
Join(std::initializer_list<std::vector<T>> parts)
{
    std::vector<T> all;
    for (const std::vector<T>& part : parts)
    {
        all.insert(all.end(), part.begin(), part.end());
    }
    return all;
}

/// Columns that hold the same kind of value.
ColumnList
Of(Type type, const std::vector<const char*>& names, bool nullable = false)
{
    ColumnList columns;
    columns.reserve(names.size());
    for (const char* name : names)
    {
        columns.push_back({name, type, nullable});
    }
    return columns;
}

/// The figures of a default-constructed struct. Those that it leaves undefined may be NULL.
ColumnList
Of(const NamedFigures& blank)
{
    ColumnList columns;
    for (const auto& [name, value] : blank)
    {
        columns.push_back({name, Type::Real, !value});
    }
    return columns;
}

TableSchema
CommonTable(const char* name, ColumnList columns, const char* key = "")
{
    return {name, std::move(columns), key, std::nullopt, true};
}

TableSchema
NotesTable()
{
    return {"notes", Of(Type::Text, {"note"})};
}

TableList
ScoreTables()
{
    const ColumnList tested = Of(Type::Text, {"model", "subset"});
    return {CommonTable("scores",
                        Join({tested,
                              Of(Type::Count, {"rows"}),
                              Of(Type::Real, {"fit_s"}, NULLABLE),
                              Of(Type::Text, {"baseline_class"}),
                              Of(Type::Count, {"honest_heads", "two_classes"}),
                              Of(Type::Text, {"positive_class"}, NULLABLE),
                              Of(Scores().Figures()),
                              Of(Type::Count, {"model_bytes"}, NULLABLE)}),
                        "model, subset"),
            CommonTable("spread",
                        Join({Of(Type::Text, {"model", "score"}),
                              Of(Type::Count, {"folds"}),
                              Of(Spread().Figures())}),
                        "model, score"),
            CommonTable("class_scores",
                        Join({tested,
                              Of(Type::Text, {"class"}),
                              Of(Type::Count, {"learned", "support"}),
                              Of(ClassScores().Figures())}),
                        "model, subset, class"),
            CommonTable("confusion",
                        Join({tested,
                              Of(Type::Text, {"true_class", "predicted_class"}),
                              Of(Type::Count, {"rows"})}),
                        "model, subset, true_class, predicted_class"),
            CommonTable("curves",
                        Join({tested,
                              Of(Type::Text, {"class"}),
                              Of(Type::Real,
                                 {"threshold", "false_positive_rate", "recall", "precision"})})),
            CommonTable("training",
                        Join({Of(Type::Text, {"model"}),
                              Of(Type::Index, {"fold", "epoch"}),
                              Of(Type::Real, {"learning_rate", "training_loss"}),
                              Of(Type::Real, {"validation_loss"}, NULLABLE),
                              Of(Type::Index, {"kept"})}),
                        "model, fold, epoch"),
            CommonTable("tuning",
                        {{"model", Type::Text},
                         {"fold", Type::Index},
                         {"params", Type::Text, NULLABLE},
                         {"mean_mcc", Type::Real, NULLABLE},
                         {"chosen", Type::Index}})};
}

ColumnList
RunFigureColumns()
{
    using Quantity = RunFigure::Quantity;
    ColumnList columns;
    for (const RunFigure& figure : RunFigures())
    {
        const bool whole = figure.quantity == Quantity::Count || figure.quantity == Quantity::Round;
        columns.push_back(
            {figure.name, whole ? Type::Count : Type::Real, figure.quantity != Quantity::Count});
    }
    return columns;
}

/// Its other columns count something in the round, such as the readings lost for one cause.
TableSchema
RoundsTable(const char* name, const ColumnSchema& series)
{
    return {name,
            Join({{series},
                  Of(Type::Index, {"round"}),
                  Of(Type::Real, {"time_s", "energy_spent_j", "energy_left_j"})}),
            series.name + ", round",
            {{"", Type::Count}}};
}

/// Those of a run that a sweep has too, for all of its runs.
TableList
NetworkTables()
{
    const ColumnList place = Of(Type::Real, {"x_m", "y_m"});
    return {RoundsTable("rounds", {"run", Type::Index}),
            {"nodes",
             Join({Of(Type::Index, {"run", "node"}),
                   place,
                   Of(Type::Text, {"attack"}),
                   Of(Type::Real, {"energy_spent_j", "energy_left_j"}),
                   Of(Type::Index, {"death_round"})}),
             "run, node"},
            {"stations", Join({Of(Type::Index, {"run", "station"}), place})},
            {"labels", {{"label", Type::Text}, {"records", Type::Count}}, "label"},
            NotesTable()};
}

TableList
RunTables()
{
    return {
        {"runs", Join({Of(Type::Index, {"run"}), RunFigureColumns()}), "run"},
        {"bans", Of(Type::Index, {"node", "first_round", "last_round", "compromised"})},
        {"fates",
         {{"fate", Type::Text}, {"readings", Type::Count}, {"share", Type::Real, NULLABLE}},
         "fate"},
        {"reasons", Join({Of(Type::Index, {"round", "node"}), Of(Type::Text, {"sentence"})})},
        {"node_rounds",
         Join({Of(Type::Index, {"round", "node"}),
               Of(Type::Number, {"head_id", "x_m", "y_m"}),
               Of(Type::Text, {"label"})}),
         "round, node",
         {{"", Type::Number, NULLABLE}}},
        {"record_columns",
         Join({Of(Type::Text, {"name"}), Of(Type::Text, {"unit", "description"}, NULLABLE)}),
         "name"},
        {"verdicts",
         Join({Of(Type::Text, {"model", "subset", "predicted"}), Of(Type::Real, {"probability"})}),
         "",
         {{"", Type::TextOrNumber, NULLABLE}}},
        {"comparison",
         Join({Of(Type::Text, {"arm"}),
               RunFigureColumns(),
               Of(Type::Real, {"window_delivery_ratio", "recovery"}, NULLABLE)}),
         "arm"},
        RoundsTable("comparison_rounds", {"arm", Type::Text})};
}

TableList
SweepTables()
{
    const ColumnList run = Of(Type::Index, {"run"});
    const ColumnList setting = Of(Type::Index, {"setting"});
    TableList tables{
        {"settings", setting, "setting", {{"", Type::TextOrNumber}}},
        {"scenarios", Join({setting, Of(Type::Text, {"scenario"})})},
        {"runs", Join({run, setting, Of(Type::Count, {"seed"}), RunFigureColumns()}), "run"},
        {"run_views", Join({run, Of(Type::Text, {"view"})}), "run"},
        {"means",
         Join({setting,
               Of(Type::Text, {"model", "subset", "class"}, NULLABLE),
               Of(Type::Text, {"figure"}),
               Of(Type::Index, {"runs"}),
               Of(Type::Real, {"mean"}),
               Of(Type::Real, {"std", "low", "high"}, NULLABLE),
               Of(Type::Index, {"censored"}, NULLABLE)}),
         "setting, model, subset, class, figure"},
        {"alive_means",
         Join({setting,
               Of(Type::Index, {"round"}),
               Of(Type::Real, {"mean"}),
               Of(Type::Real, {"low", "high"}, NULLABLE)}),
         "setting, round"}};

    // Timings would depend on the other jobs, and nothing else in a sweep's file does.
    const auto isTiming = [](const ColumnSchema& column) {
        return column.name == "fit_s" || column.name == "predict_us_per_row";
    };
    for (const TableSchema& own : Join<TableSchema>({ScoreTables(), {NotesTable()}}))
    {
        if (own.name == "scores" || own.name == "class_scores" || own.name == "confusion" ||
            own.name == "notes")
        {
            ColumnList columns = Join({run, own.columns});
            columns.erase(std::remove_if(columns.begin(), columns.end(), isTiming), columns.end());
            tables.push_back({"run_" + own.name, columns});
        }
    }
    return tables;
}

TableList
EvaluationTables()
{
    const ColumnList importance = Join({Of(Type::Text, {"input"}),
                                        Of(Type::Real, {"mean_abs_shap"}),
                                        Of(Type::Real, {"share"}, NULLABLE)});
    return {{"features", Of(Type::Text, {"name"})},
            {"class_counts",
             Join({Of(Type::Index, {"fold"}),
                   Of(Type::Text, {"class"}),
                   Of(Type::Count, {"training_rows", "resampled_rows", "test_rows"})}),
             "fold, class"},
            {"selection",
             Join({Of(Type::Real, {"select_share"}),
                   Of(Type::Index, {"fold", "rank"}),
                   importance,
                   Of(Type::Index, {"kept"})})},
            {"input_importance", Join({importance, Of(Type::Count, {"folds_kept"})})},
            {"paired_tests",
             Join({Of(Type::Text, {"model", "other", "score"}),
                   Of(Type::Count, {"folds", "differing_folds"}),
                   Of(PairedTest().Figures()),
                   Of(Type::Index, {"too_few_folds"})}),
             "model, other"},
            NotesTable()};
}

TableList
ExplanationTables()
{
    return {
        {"importance",
         {{"feature", Type::Text}, {"mean_abs_shap", Type::Real}, {"share", Type::Real, NULLABLE}},
         "feature"},
        {"shap_values",
         Join({Of(Type::Count, {"row"}),
               Of(Type::Text, {"class", "predicted"}),
               Of(Type::Real, {"probability", "base"})}),
         "row, class",
         {{"", Type::Real}}},
        {"feature_values", Of(Type::Count, {"row"}), "row", {{"", Type::TextOrNumber, NULLABLE}}}};
}

TableList
MlstlTables()
{
    return {{"comparison",
             Join({Of(Type::Text, {"task", "resample", "model", "source"}),
                   Of(Type::Index, {"leaky"}),
                   Of(Type::Text, {"status"}),
                   Of(Type::Real, {MLSTL_SCORES.begin(), MLSTL_SCORES.end()}, NULLABLE),
                   Of(Type::Text, {"held_out", "cell"}, NULLABLE)})},
            {"resampled_rows",
             Join({Of(Type::Text, {"task"}), Of(Type::Count, {"published", "reproduced"})})},
            NotesTable()};
}

TableList
DcnnSaTables()
{
    return {{"comparison",
             Join({Of(Type::Text, {"part", "cell", "model"}),
                   Of(Type::Real, {"select_share"}, NULLABLE),
                   Of(Type::Text, {"status"}),
                   Of(Type::Real,
                      {"inputs", "mcc", "mean_mcc", "low", "high", "published_mcc"},
                      NULLABLE)})},
            {"explained_rows",
             {{"outcome", Type::Text},
              {"fold", Type::Index},
              {"row", Type::Count},
              {"probability", Type::Real},
              {"base", Type::Real},
              {"feature", Type::Text},
              {"value", Type::Text, NULLABLE},
              {"quantile", Type::Real, NULLABLE},
              {"shap", Type::Real}}},
            {"outcome_features",
             Join({Of(Type::Text, {"outcome"}),
                   Of(Type::Count, {"rows"}),
                   Of(Type::Text, {"feature"}),
                   Of(Type::Real, {"mean_shap", "mean_abs_shap"})}),
             "outcome, feature"},
            {"cell_notes", Of(Type::Text, {"cell", "note"})}};
}

TableList
OwnTables(ResultKind kind)
{
    switch (kind)
    {
    case ResultKind::Run:
        return Join({RunTables(), NetworkTables()});
    case ResultKind::Sweep:
        return Join({SweepTables(), NetworkTables()});
    case ResultKind::Evaluate:
        return EvaluationTables();
    case ResultKind::Explain:
        return ExplanationTables();
    case ResultKind::Mlstl:
        return MlstlTables();
    default:
        return Join({DcnnSaTables(), EvaluationTables()});
    }
}

} // namespace

std::string
NameOf(ResultKind kind)
{
    return KIND_NAMES.at(static_cast<std::size_t>(kind));
}

std::optional<ResultKind>
FindResultKind(const std::string& name)
{
    const auto found = std::find(KIND_NAMES.begin(), KIND_NAMES.end(), name);
    return found == KIND_NAMES.end()
               ? std::nullopt
               : std::optional(static_cast<ResultKind>(found - KIND_NAMES.begin()));
}

const ColumnSchema*
TableSchema::Find(const std::string& column) const
{
    for (const ColumnSchema& declared : columns)
    {
        if (declared.name == column)
        {
            return &declared;
        }
    }
    return others ? &*others : nullptr;
}

const TableSchema&
InfoSchema()
{
    static const TableSchema info = CommonTable("info", Of(Type::Text, {"key", "value"}), "key");
    return info;
}

std::vector<TableSchema>
SchemaOf(ResultKind kind)
{
    return Join<TableSchema>({{InfoSchema()}, ScoreTables(), OwnTables(kind)});
}

} // namespace ns3::wsn
