// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-metrics.h"

#include "datasets/layouts/labels.h"
#include "datasets/table/lists.h"
#include "support/parallel-for.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-records.h"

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
}

/// Over the classes in the truth, of which there must be two or more.
template <typename Value>
double
MacroMean(const Scores& scores, Value ClassScores::*figure)
{
    double sum = 0;
    double count = 0;
    for (const ClassScores& one : scores.classes)
    {
        if (one.support > 0)
        {
            sum += std::optional(one.*figure).value_or(0);
            ++count;
        }
    }
    return sum / count;
}

void
MeasureErrors(const Confusion& counts, Scores& scores)
{
    for (std::size_t truth = 0; truth < counts.size(); ++truth)
    {
        for (std::size_t verdict = 0; verdict < counts.size(); ++verdict)
        {
            const double error = std::abs(1.0 * truth - verdict);
            scores.mae += error * counts[truth][verdict];
            scores.mse += error * error * counts[truth][verdict];
        }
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
    if (trueClasses > 1)
    {
        scores.baselineMacroF1 =
            Ratio(2 * commonest.support, scores.rows + commonest.support) / trueClasses;
    }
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
            {"macro_f1", std::isnan(macroF1) ? std::nullopt : std::optional(macroF1)},
            {"mcc", mcc},
            {"auc", auc},
            {"hard_auc", hardAuc},
            {"auprc", auprc},
            {"mae", mae},
            {"mse", mse},
            {"rmse", rmse},
            {"baseline_accuracy", baselineAccuracy},
            {"baseline_macro_f1", baselineMacroF1},
            {"false_positive_rate", falsePositiveRate},
            {"honest_head_false_alarm_rate", honestHeadFalseAlarmRate},
            {"head_auc", headAuc},
            {"predict_us_per_row", predictUsPerRow}};
}

HeadlineScore
Scores::Headline() const
{
    return HeadlineOf(Figures(), twoClasses);
}

void
Scores::SetPositiveClass(const std::string& name)
{
    positiveClass = name;
    const bool hasNormal = std::any_of(classes.begin(), classes.end(), [](const auto& one) {
        return IsNormal(one.name);
    });
    falsePositiveRate.reset();
    for (std::size_t i = 0; i < classes.size(); ++i)
    {
        const ClassScores& one = classes[i];
        if (twoClasses && one.name == name)
        {
            auc = one.auc;
            hardAuc = one.hardAuc;
            auprc = one.auprc;
        }
        if (one.support > 0 && (hasNormal ? IsNormal(one.name) : !name.empty() && one.name != name))
        {
            falsePositiveRate = Ratio(one.support - confusion[i][i], one.support);
        }
    }
}

std::string
PositiveClass(std::vector<std::pair<std::string, std::size_t>> classRows)
{
    classRows = WithoutEmptyClasses(std::move(classRows));
    if (classRows.size() != 2)
    {
        return "";
    }
    const auto rank = [&](std::size_t i) {
        return std::pair(IsNormal(classRows[i].first), classRows[i].second);
    };
    return classRows[rank(0) < rank(1) ? 0 : 1].first;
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
ScoreCounts(const std::vector<std::string>& classes,
            const std::vector<bool>& learned,
            const Confusion& counts)
{
    Scores scores;
    const std::size_t codes = classes.size();
    std::vector<std::size_t> actual(codes);
    std::vector<std::size_t> answered(codes);
    for (std::size_t truth = 0; truth < codes; ++truth)
    {
        for (std::size_t verdict = 0; verdict < codes; ++verdict)
        {
            actual[truth] += counts[truth][verdict];
            answered[verdict] += counts[truth][verdict];
        }
        scores.rows += actual[truth];
    }
    if (scores.rows == 0)
    {
        throw Error("there are no rows to score.");
    }

    std::vector<std::size_t> occurring;
    std::size_t involved = 0;
    for (std::size_t code = 0; code < codes; ++code)
    {
        const bool occurs = actual[code] + answered[code] > 0;
        involved += occurs || learned[code] ? 1 : 0;
        if (occurs)
        {
            occurring.push_back(code);
        }
    }
    scores.twoClasses = involved == 2;
    scores.confusion = Transformed(occurring, [&](std::size_t truth) {
        return Transformed(occurring, [&](std::size_t verdict) { return counts[truth][verdict]; });
    });

    // MCC for any number of classes: Gorodkin 2004, doi:10.1016/j.compbiolchem.2004.09.006.
    const double rows = scores.rows;
    double correct = 0;
    double covariance = 0;
    double actualVariance = 0;
    double answeredVariance = 0;
    std::vector<std::pair<std::string, std::size_t>> classRows;
    for (const std::size_t code : occurring)
    {
        const double hits = counts[code][code];
        const double others = rows - actual[code];
        ClassScores one{classes[code], learned[code], actual[code]};
        one.precision = Ratio(hits, answered[code]);
        one.f1 = Ratio(2 * hits, actual[code] + answered[code]);
        const double recall = Ratio(hits, actual[code]);
        const double specificity = Ratio(others - (answered[code] - hits), others);
        one.recall = one.support > 0 ? std::optional(recall) : std::nullopt;
        one.specificity = others > 0 ? std::optional(specificity) : std::nullopt;
        if (one.recall && one.specificity)
        {
            one.hardAuc = (recall + specificity) / 2;
        }
        correct += hits;
        covariance += hits * rows - static_cast<double>(actual[code]) * answered[code];
        actualVariance += actual[code] * others;
        answeredVariance += answered[code] * (rows - answered[code]);
        classRows.emplace_back(one.name, one.support);
        scores.classes.push_back(std::move(one));
    }
    scores.accuracy = correct / rows;
    if (actualVariance > 0)
    {
        scores.macroPrecision = MacroMean(scores, &ClassScores::precision);
        scores.macroRecall = MacroMean(scores, &ClassScores::recall);
        scores.macroF1 = MacroMean(scores, &ClassScores::f1);
        scores.mcc = Ratio(covariance, std::sqrt(actualVariance * answeredVariance));
        scores.hardAuc = MacroMean(scores, &ClassScores::hardAuc);
    }
    scores.SetPositiveClass(scores.twoClasses ? PositiveClass(std::move(classRows)) : "");
    MeasureErrors(counts, scores);
    MeasureBaseline(scores);
    return scores;
}

Scores
Score(const Predictions& predictions)
{
    const std::vector<std::string>& classes = predictions.classes;
    Confusion counts(classes.size(), std::vector<std::size_t>(classes.size()));
    for (std::size_t row = 0; row < predictions.truth.size(); ++row)
    {
        ++counts.at(predictions.truth[row]).at(predictions.predicted[row]);
    }
    Scores scores = ScoreCounts(classes, predictions.learned, counts);
    if (predictions.probabilities.rows == 0 || !scores.hardAuc)
    {
        return scores;
    }
    ParallelFor(scores.classes.size(), [&](std::size_t i) {
        if (ClassScores& one = scores.classes[i]; one.hardAuc)
        {
            MeasureAreas(predictions,
                         std::find(classes.begin(), classes.end(), one.name) - classes.begin(),
                         one);
        }
    });
    scores.auc = MacroMean(scores, &ClassScores::auc);
    scores.auprc = MacroMean(scores, &ClassScores::auprc);
    scores.SetPositiveClass(std::string(scores.positiveClass));
    return scores;
}

std::vector<Spread>
SpreadOver(const std::vector<NamedFigures>& folds)
{
    std::vector<Spread> spreads;
    for (std::size_t i = 0; !folds.empty() && i < folds.front().size(); ++i)
    {
        const std::string& name = folds.front()[i].first;
        std::vector<double> values;
        double least = HUGE_VAL;
        double most = -HUGE_VAL;
        for (const NamedFigures& fold : folds)
        {
            values.push_back(fold[i].second.value_or(NAN));
            least = std::fmin(least, values.back());
            most = std::fmax(most, values.back());
        }
        if (const auto [count, mean, deviation, low, high] =
                EstimateMeanOfFolds(values, RangeOf(name));
            mean && deviation && low && high)
        {
            spreads.push_back({name, count, *mean, *deviation, least, most, *low, *high});
        }
    }
    return spreads;
}

} // namespace ns3::wsn
