// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/json.h"
#include "jobs/reproduce/error-analysis.h"
#include "jobs/reproduce/paper-jobs.h"
#include "results/store-scores.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace ns3::wsn::dcnnsa
{
namespace
{

/// Null if it was not run.
const CaseResult*
Find(const CaseResults& finished, const Case& of)
{
    const auto found = finished.find(of.Name());
    return found == finished.end() ? nullptr : &found->second;
}

NamedFigures
FiguresOf(const Case& of, const CaseResult* outcome)
{
    std::vector<double> inputs;
    std::vector<double> mccs;
    if (outcome != nullptr)
    {
        for (const FitRecord& fit : outcome->result.fits)
        {
            inputs.push_back(fit.inputs);
        }
        for (const TimedScores& fold : outcome->result.folds)
        {
            mccs.push_back(fold.scores.mcc.value_or(NAN));
        }
    }
    const MeanEstimate mcc = EstimateMeanOfFolds(mccs, RangeOf("mcc"));
    return {{"inputs", EstimateMean(inputs).mean},
            {"mcc", outcome != nullptr ? outcome->result.pooled.scores.mcc : std::nullopt},
            {"mean_mcc", mcc.mean},
            {"low", mcc.low},
            {"high", mcc.high},
            {"published_mcc", PublishedMcc(of)}};
}

/// Whether the main case gains by `feature`, which `without` lacks. Empty unless both have folds.
std::string
WhetherItHelps(const char* feature, const CaseResult& main, const CaseResult* without)
{
    if (without == nullptr || without->result.folds.empty())
    {
        return "";
    }
    return DescribeGain(feature, PairedTest::Of(main.result, without->result).difference);
}

std::string
Conclusion(const CaseResult* main, const CaseResults& finished)
{
    if (main == nullptr)
    {
        return "dcnn-sa with SHAP has not been run.";
    }
    const std::optional<double> own = main->result.pooled.scores.mcc;
    if (!own)
    {
        return "The test rows are all of one class, so there is no MCC.";
    }
    std::string sentence = fmt::format("dcnn-sa with SHAP scores an MCC of {:.4f}", *own);
    std::optional<std::pair<double, std::string>> best;
    for (const char* model : {"random-forest", "xgboost"})
    {
        if (const CaseResult* trees = Find(finished, {model, MAIN_SHARE}))
        {
            best = std::max(best, {{trees->result.pooled.scores.mcc.value_or(0), model}});
        }
    }
    if (best)
    {
        sentence += fmt::format(", and on the same inputs trees {} it: {} scores {:.4f}",
                                best->first > own ? "beat" : "do not beat",
                                best->second,
                                best->first);
    }
    return sentence + "." +
           WhetherItHelps("Attention", *main, Find(finished, {"dcnn", MAIN_SHARE})) +
           WhetherItHelps("Selection", *main, Find(finished, {"dcnn-sa", std::nullopt}));
}

/// Of the main case against each other one. There are none without folds.
std::vector<PairedTest>
TestAgainst(const CaseResult* main, const CaseResults& finished)
{
    std::vector<PairedTest> tests;
    std::set<const CaseResult*> seen{nullptr, main};
    for (const Entry& entry : PaperEntries())
    {
        const CaseResult* other = Find(finished, entry.of);
        if (main != nullptr && seen.insert(other).second && !other->result.folds.empty())
        {
            tests.push_back(PairedTest::Of(main->result, other->result));
        }
    }
    AdjustForPairs(tests);
    return tests;
}

Json
StoreComparison(const CaseResults& finished, ResultStore& store)
{
    Json json = Json::array();
    std::map<double, std::vector<Ranking>> rankings;
    for (const auto& [part, of] : PaperEntries())
    {
        const CaseResult* outcome = Find(finished, of);
        const std::string status = outcome != nullptr ? "done" : "not run";
        const NamedFigures figures = FiguresOf(of, outcome);
        store.AddRow("comparison", {NameOf(part), of.Name(), of.model, of.share, status}, figures);
        json.push_back({{"part", NameOf(part)},
                        {"cell", of.Name()},
                        {"model", of.model},
                        {"status", status},
                        {"select_share", of.share}});
        AddFigures(json.back(), figures);
        if (outcome != nullptr && of.share)
        {
            rankings.emplace(*of.share, outcome->rankings);
        }
    }
    StoreSelections(rankings, MAIN_SHARE, store);
    return json;
}

Json
StoreCases(const CaseResults& finished, ResultStore& store, Notes& notes)
{
    Json json = Json::object();
    std::set<std::string> stored; // a table that several cases have is the same in all
    std::map<std::string, std::set<std::string>> casesOfNote;
    for (const auto& [name, outcome] : finished)
    {
        StoreModelResult(name, outcome.result, store);
        AddModelResult(json[name], outcome.result);
        for (const auto& [title, table] : outcome.tables)
        {
            if (stored.insert(title).second)
            {
                store.AddTable(title, table);
            }
        }
        for (const std::string& note : outcome.notes)
        {
            store.AddRow("cell_notes", {name, note});
        }
        for (const FitRecord& fit : outcome.result.fits)
        {
            for (const std::string& note : fit.notes)
            {
                casesOfNote[note].insert(name);
            }
        }
    }
    for (const auto& [note, names] : casesOfNote)
    {
        notes.push_back(fmt::format("{}: {}", fmt::join(names, ", "), note));
    }
    return json;
}

} // namespace

Json
StoreTables(const CaseResults& finished, ResultStore& store, Notes& notes)
{
    const CaseResult* main = Find(finished, PaperEntries().front().of);
    const std::string conclusion = Conclusion(main, finished);
    store.SetInfo("conclusion", conclusion);
    Json json{{"conclusion", conclusion}};
    json["comparison"] = StoreComparison(finished, store);
    json["cells"] = StoreCases(finished, store, notes);
    const std::vector<PairedTest> tests = TestAgainst(main, finished);
    StorePairedTests(tests, store);
    json["paired_tests"] = PairedTestsJson(tests);
    json["outcome_features"] =
        RowsJson(main != nullptr ? main->tables.at(ErrorAnalysis::FEATURES_TABLE) : Table());
    return json;
}

} // namespace ns3::wsn::dcnnsa
