// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/schema.h"

#include "datasets/table/lists.h"
#include "datasets/table/numbers.h"
#include "ids/evaluate/paired-test.h"
#include "results/run-figures.h"

#include <algorithm>
#include <cstdint>
#include <map>

namespace ns3::wsn
{
namespace
{

using ColumnList = std::vector<ColumnSchema>;
using TableList = std::vector<TableSchema>;

constexpr std::array
    KIND_NAMES{"run", "sweep", "evaluate", "explain", "mlstl", "dcnn-sa", "benchmark"};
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

/// Declares columns of one type.
struct ColumnsOfType
{
    ColumnList operator()(const std::vector<const char*>& names, bool nullable = false) const
    {
        return Transformed(names, [&](auto name) { return ColumnSchema{name, type, nullable}; });
    }

    ColumnType type;
};

constexpr double LARGEST = 1e300; ///< leaves room to add up a figure's values
constexpr ColumnsOfType TEXT{{"TEXT", "text", true, false, std::nullopt}};
constexpr ColumnsOfType INDEX{
    {"INTEGER", "a whole number from 0 to 2^32 - 1", false, true, UINT32_MAX}};
constexpr ColumnsOfType COUNT{
    {"INTEGER", "a whole number from 0 to 2^53", false, true, MAX_EXACT_INTEGER}};
constexpr ColumnsOfType REAL{{"REAL", "a number from -1e300 to 1e300", false, false, LARGEST}};
constexpr ColumnsOfType NUMBER{{"", REAL.type.wording, false, false, LARGEST}};
constexpr ColumnType TEXT_OR_NUMBER{"",
                                    "text, or a number from -1e300 to 1e300",
                                    true,
                                    false,
                                    LARGEST};

/// The figures of a default-constructed struct. Those that it leaves undefined may be NULL.
ColumnList
FigureColumns(const NamedFigures& blank)
{
    return Transformed(blank, [](const auto& figure) {
        return ColumnSchema{figure.first, REAL.type, !figure.second};
    });
}

ColumnList
RunFigureColumns()
{
    return Transformed(RunFigures(), [](const RunFigure& figure) {
        const bool count = figure.quantity == RunFigure::Quantity::Count;
        const bool whole = count || figure.quantity == RunFigure::Quantity::Round;
        return ColumnSchema{figure.name, whole ? COUNT.type : REAL.type, !count};
    });
}

TableSchema
NotesTable()
{
    return {"notes", TEXT({"note"})};
}

// clang-format off

/// Every file has these.
TableList
CommonTables()
{
    TableList tables{
        {"info", TEXT({"key", "value"}), "key"},
        {"scores", Join({TEXT({"model", "subset"}), COUNT({"rows"}), REAL({"fit_s"}, NULLABLE),
                         TEXT({"baseline_class"}), COUNT({"honest_heads", "two_classes"}),
                         TEXT({"positive_class"}, NULLABLE), FigureColumns(Scores().Figures()),
                         COUNT({"model_bytes"}, NULLABLE)}), "model, subset"},
        {"spread", Join({TEXT({"model", "score"}), COUNT({"folds"}),
                         FigureColumns(Spread().Figures())}), "model, score"},
        {"class_scores", Join({TEXT({"model", "subset", "class"}), COUNT({"learned", "support"}),
                               FigureColumns(ClassScores().Figures())}), "model, subset, class"},
        {"confusion", Join({TEXT({"model", "subset", "true_class", "predicted_class"}),
                            COUNT({"rows"})}), "model, subset, true_class, predicted_class"},
        {"curves", Join({TEXT({"model", "subset", "class"}),
                         REAL({"threshold", "false_positive_rate", "recall", "precision"})})},
        {"training", Join({TEXT({"model"}), INDEX({"fold", "epoch"}),
                           REAL({"learning_rate", "training_loss"}),
                           REAL({"validation_loss"}, NULLABLE), INDEX({"kept"})}),
         "model, fold, epoch"},
        {"tuning", Join({TEXT({"model"}), INDEX({"fold"}), TEXT({"params"}, NULLABLE),
                         REAL({"mean_mcc"}, NULLABLE), INDEX({"chosen"})})}};
    for (TableSchema& table : tables)
    {
        table.common = true;
    }
    return tables;
}

/// Its other columns count something in the round, such as the readings lost for one cause.
TableSchema
RoundsTable(const char* name, const ColumnList& series)
{
    return {name,
            Join({series, INDEX({"round"}), REAL({"time_s", "energy_spent_j", "energy_left_j"})}),
            series.front().name + ", round", {{"", COUNT.type}}};
}

/// Those of a run that a sweep has too, for all of its runs.
TableList
NetworkTables()
{
    return {
        RoundsTable("rounds", INDEX({"run"})),
        {"nodes", Join({INDEX({"run", "node"}), REAL({"x_m", "y_m"}), TEXT({"attack"}),
                        REAL({"energy_spent_j", "energy_left_j"}), INDEX({"death_round"})}),
         "run, node"},
        {"stations", Join({INDEX({"run", "station"}), REAL({"x_m", "y_m"})})},
        {"labels", Join({TEXT({"label"}), COUNT({"records"})}), "label"},
        NotesTable()};
}

TableList
RunTables()
{
    return {
        {"runs", Join({INDEX({"run"}), RunFigureColumns()}), "run"},
        {"bans", INDEX({"node", "first_round", "last_round", "compromised"})},
        {"fates", Join({TEXT({"fate"}), COUNT({"readings"}), REAL({"share"}, NULLABLE)}), "fate"},
        {"reasons", Join({INDEX({"round", "node"}), TEXT({"sentence"})})},
        {"node_rounds", Join({INDEX({"round", "node"}), NUMBER({"head_id", "x_m", "y_m"}),
                              TEXT({"label"})}), "round, node", {{"", NUMBER.type, NULLABLE}}},
        {"node_events", Join({INDEX({"round", "node", "is_head"}), TEXT({"label"})}), "round, node"},
        {"record_columns", Join({TEXT({"name"}), TEXT({"unit", "description"}, NULLABLE)}), "name"},
        {"verdicts", Join({TEXT({"model", "subset", "predicted"}), REAL({"probability"})}), "",
         {{"", TEXT_OR_NUMBER, NULLABLE}}},
        {"comparison", Join({TEXT({"arm"}), RunFigureColumns(),
                             REAL({"window_delivery_ratio", "recovery"}, NULLABLE)}), "arm"},
        {"thresholds", Join({REAL({"evidence_threshold"}), RunFigureColumns()}),
         "evidence_threshold"},
        RoundsTable("comparison_rounds", TEXT({"arm"}))};
}

TableList
SweepTables()
{
    return {
        {"settings", INDEX({"setting"}), "setting", {{"", TEXT_OR_NUMBER}}},
        {"scenarios", Join({INDEX({"setting"}), TEXT({"scenario"}), INDEX({"run"})})},
        {"runs", Join({INDEX({"run", "setting"}), COUNT({"seed"}), RunFigureColumns()}), "run"},
        {"run_views", Join({INDEX({"run"}), TEXT({"view"})}), "run"},
        {"means", Join({INDEX({"setting"}), TEXT({"model", "subset", "class"}, NULLABLE),
                        TEXT({"figure"}), INDEX({"runs"}), REAL({"mean"}),
                        REAL({"std", "low", "high"}, NULLABLE), INDEX({"censored"}, NULLABLE)}),
         "setting, model, subset, class, figure"},
        {"alive_means", Join({INDEX({"setting", "round"}), REAL({"mean"}),
                              REAL({"low", "high"}, NULLABLE)}), "setting, round"}};
}

TableList
EvaluationTables()
{
    const ColumnList importance =
        Join({TEXT({"input"}), REAL({"mean_abs_shap"}), REAL({"share"}, NULLABLE)});
    return {
        {"features", TEXT({"name"})},
        {"class_counts", Join({INDEX({"fold"}), TEXT({"class"}),
                               COUNT({"training_rows", "resampled_rows", "test_rows"})}),
         "fold, class"},
        {"selection", Join({REAL({"select_share"}), INDEX({"fold", "rank"}), importance,
                            INDEX({"kept"})})},
        {"unseen", Join({TEXT({"model", "class"}), COUNT({"rows"}),
                         FigureColumns(UnseenResult().Figures())}), "model, class"},
        {"intervals", Join({TEXT({"model", "subset", "score"}), REAL({"value"}),
                            REAL({"low", "high"}, NULLABLE), COUNT({"groups"}),
                            TEXT({"grouped_by"})}), "model, subset, score"},
        {"training_rows", Join({TEXT({"model"}), COUNT({"rows"})}), "model"},
        {"input_importance", Join({importance, COUNT({"folds_kept"})})},
        {"paired_tests", Join({TEXT({"model", "other", "score"}),
                               COUNT({"folds", "differing_folds"}),
                               FigureColumns(PairedTest().Figures()), INDEX({"too_few_folds"})}),
         "model, other"},
        NotesTable()};
}

TableList
ExplanationTables()
{
    return {
        {"importance", Join({TEXT({"feature"}), REAL({"mean_abs_shap"}),
                             REAL({"share"}, NULLABLE), TEXT({"meaning"}, NULLABLE)}), "feature"},
        {"shap_values", Join({COUNT({"row"}), TEXT({"class", "predicted"}),
                              REAL({"probability", "base"})}), "row, class", {{"", REAL.type}}},
        {"feature_values", COUNT({"row"}), "row", {{"", TEXT_OR_NUMBER, NULLABLE}}}};
}

TableList
MlstlTables()
{
    return {
        {"comparison", Join({TEXT({"task", "resample", "model", "source"}), INDEX({"leaky"}),
                             TEXT({"status"}),
                             REAL({MLSTL_SCORES.begin(), MLSTL_SCORES.end()}, NULLABLE),
                             TEXT({"held_out", "cell"}, NULLABLE)})},
        {"resampled_rows", Join({TEXT({"task"}), COUNT({"published", "reproduced"})})},
        NotesTable()};
}

TableList
DcnnSaTables()
{
    return {
        {"comparison", Join({TEXT({"part", "cell", "model"}), REAL({"select_share"}, NULLABLE),
                             TEXT({"status"}),
                             REAL({"inputs", "mcc", "mean_mcc", "low", "high", "published_mcc"},
                                  NULLABLE)})},
        {"explained_rows", Join({TEXT({"outcome"}), INDEX({"fold"}), COUNT({"row"}),
                                 REAL({"probability", "base"}), TEXT({"feature"}),
                                 TEXT({"value"}, NULLABLE), REAL({"quantile"}, NULLABLE),
                                 REAL({"shap"})})},
        {"outcome_features", Join({TEXT({"outcome"}), COUNT({"rows"}), TEXT({"feature"}),
                                   REAL({"mean_shap", "mean_abs_shap"})}), "outcome, feature"},
        {"cell_notes", TEXT({"cell", "note"})}};
}

// clang-format on

/// The runs' scores and notes, in a sweep. Their timings would depend on the other jobs, and
/// nothing else in a sweep's file does.
TableList
GatheredTables()
{
    const auto isTiming = [](const ColumnSchema& column) {
        return column.name == "fit_s" || column.name == "predict_us_per_row";
    };
    TableList tables;
    for (const TableSchema& own : Join<TableSchema>({CommonTables(), {NotesTable()}}))
    {
        if (own.name == "scores" || own.name == "class_scores" || own.name == "confusion" ||
            own.name == "notes")
        {
            ColumnList& columns =
                tables.emplace_back(TableSchema{"run_" + own.name, INDEX({"run"})}).columns;
            std::remove_copy_if(own.columns.begin(),
                                own.columns.end(),
                                std::back_inserter(columns),
                                isTiming);
        }
    }
    return tables;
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

TableSchema
InfoSchema()
{
    return CommonTables().front();
}

std::vector<TableSchema>
SchemaOf(ResultKind kind)
{
    static const std::map<ResultKind, TableList> own{
        {ResultKind::Run, Join({RunTables(), NetworkTables()})},
        {ResultKind::Sweep, Join({SweepTables(), NetworkTables(), GatheredTables()})},
        {ResultKind::Evaluate, EvaluationTables()},
        {ResultKind::Benchmark, EvaluationTables()},
        {ResultKind::Explain, ExplanationTables()},
        {ResultKind::Mlstl, MlstlTables()},
        {ResultKind::DcnnSa, Join({DcnnSaTables(), EvaluationTables()})}};
    return Join({CommonTables(), own.at(kind)});
}

} // namespace ns3::wsn
