// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/reproduce/case-results.h"

#include "jobs/json.h"

namespace ns3::wsn
{

// A list, since the names would take most of the bytes.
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
                                   honestHeadFalseAlarmRate, headAuc, predictUsPerRow, modelBytes, classes,
                                   confusion)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Spread, name, folds, mean, deviation, least, most, low, high)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TimedScores, fitS, scores)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Candidate, params, meanMcc, chosen)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Epoch, learningRate, trainingLoss, validationLoss, kept)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FitRecord, inputs, candidates, epochs, notes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EstimatedScore, name, value, low, high)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SubsetResult, track, scores, groups, groupedBy, intervals)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ModelResult, model, pooled, folds, spread, fits, subsets)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RankedInput, name, meanSize, share, timesKept)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Column, name, type, role, categories, values)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Table, columns)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CaseResult, result, heldOut, groups, notes, rankings, tables, command,
                                   trainingRows)

// clang-format on

std::string
PackCase(const CaseResult& outcome)
{
    // CBOR, since JSON text cannot hold a class name that is not UTF-8.
    std::string bytes;
    nlohmann::json::to_cbor(outcome, bytes);
    return bytes;
}

CaseResult
UnpackCase(const std::string& bytes)
{
    return nlohmann::json::from_cbor(bytes).get<CaseResult>();
}

} // namespace ns3::wsn
