// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-metrics.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-labels.h"
#include "ns3/wsn-statistics.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{
namespace
{

double
Ratio(double part, double whole)
{
    return whole == 0 ? 0 : part / whole;
}

bool
IsAStepApart(const CurvePoint& a, const CurvePoint& b)
{
    return std::max({std::abs(a.falsePositiveRate - b.falsePositiveRate),
                     std::abs(a.recall - b.recall),
                     std::abs(a.precision - b.precision)}) >= CURVE_STEP;
}

/// Walks down the probabilities of one class. Rows of equal probability make one step, so their
/// order does not matter.
void
MeasureAreas(const Predictions& predictions, std::size_t code, ClassScores& scores)
{
    const std::size_t rows = predictions.truth.size();
    std::vector<std::pair<float, bool>> ranked(rows);
    for (std::size_t row = 0; row < rows; ++row)
    {
        ranked[row] = {predictions.probabilities.Row(row)[code],
                       static_cast<std::size_t>(predictions.truth[row]) == code};
    }
    std::sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) {
        return a.first > b.first;
    });

    double hits = 0;
    double alarms = 0;
    double rocArea = 0;
    double precisionSum = 0;
    for (std::size_t row = 0; row < rows;)
    {
        const double hitsBefore = hits;
        const double alarmsBefore = alarms;
        const float threshold = ranked[row].first;
        do
        {
            ++(ranked[row].second ? hits : alarms);
        } while (++row < rows && ranked[row].first == threshold);
        rocArea += (alarms - alarmsBefore) * (hits + hitsBefore) / 2;
        precisionSum += (hits - hitsBefore) * hits / (hits + alarms);
        const CurvePoint point{threshold,
                               alarms / (rows - scores.support),
                               hits / scores.support,
                               hits / (hits + alarms)};
        if (scores.curve.empty() || row == rows || IsAStepApart(scores.curve.back(), point))
        {
            scores.curve.push_back(point);
        }
    }
    scores.auc = rocArea / (hits * alarms);
    scores.auprc = precisionSum / hits;
    scores.hardAuc = (scores.recall + scores.specificity) / 2;
}

std::optional<double>
OverallArea(const Scores& scores, std::optional<double> ClassScores::*area)
{
    if (scores.twoClasses)
    {
        const ClassScores& last = scores.classes.back();
        return (IsNormal(last.name) ? scores.classes.front() : last).*area;
    }
    double sum = 0;
    double defined = 0;
    for (const ClassScores& one : scores.classes)
    {
        sum += (one.*area).value_or(0);
        defined += (one.*area).has_value() ? 1 : 0;
    }
    return defined > 0 ? std::optional(sum / defined) : std::nullopt;
}

void
MeasureErrors(const Predictions& predictions, Scores& scores)
{
    for (std::size_t row = 0; row < scores.rows; ++row)
    {
        const double error = std::abs(predictions.truth[row] - predictions.predicted[row]);
        scores.mae += error;
        scores.mse += error * error;
    }
    scores.mae /= scores.rows;
    scores.mse /= scores.rows;
    scores.rmse = std::sqrt(scores.mse);
}

void
MeasureBaseline(Scores& scores)
{
    const ClassScores& commonest =
        *std::max_element(scores.classes.begin(),
                          scores.classes.end(),
                          [](const auto& a, const auto& b) { return a.support < b.support; });
    const auto trueClasses = std::count_if(scores.classes.begin(),
                                           scores.classes.end(),
                                           [](const auto& one) { return one.support > 0; });
    scores.baselineClass = commonest.name;
    scores.baselineAccuracy = Ratio(commonest.support, scores.rows);
    scores.baselineMacroF1 =
        Ratio(2 * commonest.support, scores.rows + commonest.support) / trueClasses;
}

} // namespace

NamedFigures
ClassScores::Figures() const
{
    return {{"precision", precision},
            {"recall", recall},
            {"specificity", specificity},
            {"f1", f1},
            {"auc", auc},
            {"hard_auc", hardAuc},
            {"auprc", auprc}};
}

NamedFigures
Scores::Figures() const
{
    return {{"accuracy", accuracy},
            {"macro_precision", macroPrecision},
            {"macro_recall", macroRecall},
            {"macro_f1", macroF1},
            {"mcc", mcc},
            {"auc", auc},
            {"hard_auc", hardAuc},
            {"auprc", auprc},
            {"mae", mae},
            {"mse", mse},
            {"rmse", rmse},
            {"baseline_accuracy", baselineAccuracy},
            {"baseline_macro_f1", baselineMacroF1},
            {"honest_head_false_alarm_rate", honestHeadFalseAlarmRate},
            {"predict_us_per_row", predictUsPerRow}};
}

NamedFigures
Spread::Figures() const
{
    return {{"mean", mean},
            {"std", deviation},
            {"min", least},
            {"max", most},
            {"low", low},
            {"high", high}};
}

Scores
Score(const Predictions& predictions)
{
    Scores scores;
    scores.rows = predictions.truth.size();
    if (scores.rows == 0)
    {
        throw Error("there are no rows to score.");
    }
    const std::size_t codes = predictions.classes.size();
    std::vector<std::size_t> actual(codes);
    std::vector<std::size_t> answered(codes);
    for (std::size_t row = 0; row < scores.rows; ++row)
    {
        ++actual.at(predictions.truth[row]);
        ++answered.at(predictions.predicted[row]);
    }

    std::vector<std::size_t> occurring;
    std::vector<std::size_t> place(codes);
    std::size_t involved = 0;
    for (std::size_t code = 0; code < codes; ++code)
    {
        const bool occurs = actual[code] + answered[code] > 0;
        involved += occurs || predictions.learned[code] ? 1 : 0;
        if (occurs)
        {
            place[code] = occurring.size();
            occurring.push_back(code);
        }
    }
    scores.twoClasses = involved == 2;
    scores.confusion.assign(occurring.size(), std::vector<std::size_t>(occurring.size()));
    for (std::size_t row = 0; row < scores.rows; ++row)
    {
        ++scores.confusion[place[predictions.truth[row]]][place[predictions.predicted[row]]];
    }

    // MCC for any number of classes: Gorodkin 2004, doi:10.1016/j.compbiolchem.2004.09.006.
    const double rows = scores.rows;
    double correct = 0;
    double covariance = 0;
    double actualVariance = 0;
    double answeredVariance = 0;
    for (const std::size_t code : occurring)
    {
        const double hits = scores.confusion[place[code]][place[code]];
        const double others = rows - actual[code];
        ClassScores one{predictions.classes[code], predictions.learned[code], actual[code]};
        one.precision = Ratio(hits, answered[code]);
        one.recall = Ratio(hits, actual[code]);
        one.specificity = Ratio(others - (answered[code] - hits), others);
        one.f1 = Ratio(2 * hits, actual[code] + answered[code]);
        if (one.support > 0 && others > 0)
        {
            MeasureAreas(predictions, code, one);
        }
        correct += hits;
        covariance += hits * rows - static_cast<double>(actual[code]) * answered[code];
        actualVariance += actual[code] * others;
        answeredVariance += answered[code] * (rows - answered[code]);
        scores.macroPrecision += one.precision;
        scores.macroRecall += one.recall;
        scores.macroF1 += one.f1;
        scores.classes.push_back(std::move(one));
    }
    scores.macroPrecision /= occurring.size();
    scores.macroRecall /= occurring.size();
    scores.macroF1 /= occurring.size();
    scores.accuracy = correct / rows;
    scores.mcc = Ratio(covariance, std::sqrt(actualVariance * answeredVariance));
    scores.auc = OverallArea(scores, &ClassScores::auc);
    scores.hardAuc = OverallArea(scores, &ClassScores::hardAuc);
    scores.auprc = OverallArea(scores, &ClassScores::auprc);
    MeasureErrors(predictions, scores);
    MeasureBaseline(scores);
    return scores;
}

std::vector<Spread>
SpreadOver(const std::vector<NamedFigures>& folds)
{
    std::vector<Spread> spreads;
    for (std::size_t i = 0; !folds.empty() && i < folds.front().size(); ++i)
    {
        std::vector<double> values;
        for (const NamedFigures& fold : folds)
        {
            if (const std::optional<double>& value = fold[i].second)
            {
                values.push_back(*value);
            }
        }
        if (const auto [count, mean, deviation, low, high] = EstimateMean(values);
            mean && deviation && low && high)
        {
            const auto [least, most] = std::minmax_element(values.begin(), values.end());
            spreads.push_back(
                {folds.front()[i].first, count, *mean, *deviation, *least, *most, *low, *high});
        }
    }
    return spreads;
}

} // namespace ns3::wsn
