// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/cells.h"

#include "datasets/table/seeds.h"
#include "support/fingerprint.h"

#include <nlohmann/json.hpp>

template <typename T>
struct nlohmann::adl_serializer<std::optional<T>>
{
    static void to_json(json& to, const std::optional<T>& from)
    {
        to = from ? json(*from) : json(nullptr);
    }

    static void from_json(const json& from, std::optional<T>& to)
    {
        to = from.is_null() ? std::nullopt : std::optional(from.get<T>());
    }
};

namespace ns3::wsn
{

// A list, since the names would take most of a cell.
void
to_json(nlohmann::json& to, const CurvePoint& from)
{
    to = {from.threshold, from.falsePositiveRate, from.recall, from.precision};
}

void
from_json(const nlohmann::json& from, CurvePoint& to)
{
    to = {from.at(0), from.at(1), from.at(2), from.at(3)};
}

// clang-format off
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ClassScores, name, learned, support, precision, recall,
                                   specificity, f1, auc, hardAuc, auprc, curve)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Scores, rows, twoClasses, positiveClass, accuracy,
                                   falsePositiveRate, macroPrecision, macroRecall,
                                   macroF1, mcc, auc, hardAuc, auprc, mae, mse, rmse, baselineClass,
                                   baselineAccuracy, baselineMacroF1, honestHeads,
                                   honestHeadFalseAlarmRate, predictUsPerRow, modelBytes, classes,
                                   confusion)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Spread, name, folds, mean, deviation, least, most, low, high)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TimedScores, fitS, scores)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Candidate, params, meanMcc, chosen)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Epoch, learningRate, trainingLoss, validationLoss, kept)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FitRecord, inputs, candidates, epochs, notes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ModelResult, model, pooled, folds, spread, fits)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RankedInput, name, meanSize, share, timesKept)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Column, name, type, role, categories, values)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Table, columns)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Cell, result, heldOut, groups, notes, rankings, tables)

// clang-format on

std::string
PackCell(const Cell& cell)
{
    // CBOR, since JSON text cannot hold a class name that is not UTF-8.
    std::string bytes;
    nlohmann::json::to_cbor(cell, bytes);
    return bytes;
}

Cell
UnpackCell(const std::string& bytes)
{
    return nlohmann::json::from_cbor(bytes).get<Cell>();
}

std::string
FingerprintOfColumns(const Table& table)
{
    std::vector<std::string> parts = SeedsOf(table);
    if (const Column* group = GroupColumnOf(table))
    {
        parts.push_back(group->name);
    }
    for (const Column& column : table.columns)
    {
        const auto* values = reinterpret_cast<const char*>(column.values.data());
        parts.push_back(Fingerprint({column.name,
                                     ToString(column.type),
                                     ToString(column.role),
                                     Fingerprint(column.categories),
                                     {values, values + column.values.size() * sizeof(double)}}));
    }
    return Fingerprint(parts);
}

} // namespace ns3::wsn
