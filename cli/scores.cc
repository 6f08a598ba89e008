// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/scores.h"

#include "cli/terminal.h"
#include "datasets/layouts/labels.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

namespace ns3::wsn::cli
{
namespace
{

/// A line for each of these that was measured.
std::string
HeadsAndCosts(const Scores& scores, std::optional<double> fitS)
{
    std::string text;
    const auto line = [&](const char* name, const std::string& value) {
        text += fmt::format("  {:14}{}\n", name, value);
    };
    if (scores.honestHeadFalseAlarmRate)
    {
        line("False alarms",
             fmt::format("{:.2f}% of {} rows of honest heads",
                         100 * *scores.honestHeadFalseAlarmRate,
                         scores.honestHeads));
    }
    if (fitS)
    {
        line("Fitting", fmt::format("{:.2f} s", *fitS));
    }
    if (scores.predictUsPerRow)
    {
        line("Judging", fmt::format("{:.2f} microseconds a row", *scores.predictUsPerRow));
    }
    if (scores.modelBytes)
    {
        line("Model file", fmt::format("{:.0f} kB", *scores.modelBytes / 1e3));
    }
    return text.empty() ? text : "\n" + text;
}

Json
SpreadJson(const std::vector<Spread>& spreads)
{
    Json json = Json::object();
    for (const Spread& spread : spreads)
    {
        json[spread.name]["folds"] = spread.folds;
        AddFigures(json[spread.name], spread.Figures());
    }
    return json;
}

std::string
ClassTable(const Scores& scores)
{
    std::vector<std::vector<std::string>> rows{
        {"class", "rows", "precision", "recall", "F1", "AUC", "AUPRC"}};
    for (const ClassScores& one : scores.classes)
    {
        rows.push_back({one.name,
                        std::to_string(one.support),
                        Fraction(one.precision),
                        Fraction(one.recall),
                        Fraction(one.f1),
                        Fraction(one.auc),
                        Fraction(one.auprc),
                        one.learned ? "" : "not in training"});
    }
    return AlignColumns(rows);
}

std::string
ConfusionTable(const Scores& scores)
{
    std::vector<std::vector<std::string>> rows{{"true \\ predicted"}};
    for (std::size_t i = 0; i < scores.classes.size(); ++i)
    {
        rows.front().push_back(scores.classes[i].name);
        rows.push_back({scores.classes[i].name});
        for (const std::size_t count : scores.confusion[i])
        {
            rows.back().push_back(std::to_string(count));
        }
    }
    return AlignColumns(rows);
}

} // namespace

std::string
Fraction(std::optional<double> value)
{
    return value ? fmt::format("{:.4f}", *value) : "-";
}

std::string
Interval(std::optional<double> low, std::optional<double> high)
{
    return low ? Fraction(low) + " to " + Fraction(high) : "-";
}

void
AddFigures(Json& entry, const NamedFigures& figures)
{
    for (const auto& [name, value] : figures)
    {
        entry[name] = value ? Json(*value) : Json(nullptr);
    }
}

void
AddModelResult(Json& entry, const ModelResult& result)
{
    entry["fit_s"] = result.pooled.fitS;
    AddScores(entry, result.pooled.scores);
    entry["spread"] = SpreadJson(result.spread);
    entry["folds"] = Json::array();
    for (const TimedScores& fold : result.folds)
    {
        AddScores(entry["folds"].emplace_back(Json{{"fit_s", fold.fitS}}), fold.scores);
    }
    for (const FitRecord& fit : result.fits)
    {
        for (const Candidate& candidate : fit.candidates)
        {
            if (candidate.chosen)
            {
                AddFigures(entry["tuned"].emplace_back(Json{{"params", candidate.params}}),
                           {{"mean_mcc", candidate.meanMcc}});
            }
        }
    }
}

void
AddScores(Json& entry, const Scores& scores)
{
    entry["rows"] = scores.rows;
    AddFigures(entry, scores.Figures());
    entry["model_bytes"] = scores.modelBytes ? Json(*scores.modelBytes) : Json(nullptr);
    entry["honest_heads"] = scores.honestHeads;
    entry["headline"] = scores.Headline().name;
    entry["positive_class"] = scores.positiveClass.empty() ? Json() : Json(scores.positiveClass);
    entry["baseline_class"] = scores.baselineClass;
    entry["confusion"] = scores.confusion;
    for (const ClassScores& one : scores.classes)
    {
        Json& json = entry["classes"][one.name];
        AddFigures(json, one.Figures());
        json["support"] = one.support;
        json["learned"] = one.learned;
    }
}

Json
ResultJson(const std::string& model, double fitS, const Scores& scores)
{
    Json entry{{"model", model}, {"fit_s", fitS}};
    AddScores(entry, scores);
    return entry;
}

std::string
Headline(const Scores& scores)
{
    const HeadlineScore headline = scores.Headline();
    const std::string text = headline.label + " " + Fraction(headline.value);
    if (!headline.baseline)
    {
        return fmt::format("{} (all {} rows are '{}')", text, scores.rows, scores.baselineClass);
    }
    return fmt::format("{}, accuracy {:.4f} (always answering '{}': {:.4f}, {:.4f})",
                       text,
                       scores.accuracy,
                       scores.baselineClass,
                       *headline.baseline,
                       scores.baselineAccuracy);
}

std::string
SpreadTable(const std::vector<Spread>& spreads)
{
    const std::map<std::string, std::string> shown{
        {"accuracy", "accuracy"},
        {"macro_f1", "macro-F1"},
        {"mcc", "MCC"},
        {"honest_head_false_alarm_rate", "false alarms"}};
    std::vector<std::vector<std::string>> rows{
        {"over the folds", "mean", "std", "min", "max", "95% interval"}};
    for (const Spread& spread : spreads)
    {
        if (const auto title = shown.find(spread.name); title != shown.end())
        {
            rows.push_back({title->second,
                            Fraction(spread.mean),
                            Fraction(spread.deviation),
                            Fraction(spread.least),
                            Fraction(spread.most),
                            Interval(spread.low, spread.high)});
        }
    }
    return spreads.empty() ? "" : AlignColumns(rows);
}

std::string
DescribeScores(const std::string& title, const Scores& scores, std::optional<double> fitS)
{
    return fmt::format(
        "{}: {}\n{}\n{}\n{}{}",
        title,
        Headline(scores),
        IsClassCode(scores.positiveClass)
            ? fmt::format("The positive class is {}, the rarer one.\n", scores.positiveClass)
            : "",
        ClassTable(scores),
        ConfusionTable(scores),
        HeadsAndCosts(scores, fitS));
}

Json
PairedTestsJson(const std::vector<PairedTest>& tests)
{
    Json json = Json::array();
    for (const PairedTest& pair : tests)
    {
        AddFigures(json.emplace_back(Json{{"model", pair.model},
                                          {"other", pair.other},
                                          {"score", pair.score},
                                          {"folds", pair.difference.count},
                                          {"differing_folds", pair.test.pairs},
                                          {"too_few_folds", pair.test.HasTooFewPairs()}}),
                   pair.Figures());
    }
    return json;
}

std::string
DescribePairedTests(const std::vector<PairedTest>& tests)
{
    if (tests.empty())
    {
        return "";
    }
    std::vector<std::vector<std::string>> rows{{"", "difference", "95% interval", "p", "Holm's p"}};
    bool tooFew = false;
    for (const PairedTest& pair : tests)
    {
        tooFew = tooFew || pair.test.HasTooFewPairs();
        rows.push_back({pair.model + " less " + pair.other,
                        Fraction(pair.difference.mean),
                        Interval(pair.difference.low, pair.difference.high),
                        fmt::format("{:.3g}", pair.test.p),
                        fmt::format("{:.3g}", pair.holmP),
                        pair.test.HasTooFewPairs() ? "too few folds" : ""});
    }
    return fmt::format(
        "\nDifferences in {} over the folds, with exact Wilcoxon signed-rank tests\n{}{}",
        tests.front().score == "mcc" ? "MCC" : "macro-F1",
        AlignColumns(rows),
        tooFew ? "A test needs 6 folds that differ to reach p < 0.05, whatever the "
                 "models do. Give more --folds.\n"
               : "");
}

} // namespace ns3::wsn::cli
