// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/reproduce/dcnn-sa-table.h"

#include "jobs/json.h"
#include "jobs/reproduce/dcnn-sa-paper.h"
#include "jobs/reproduce/error-analysis.h"
#include "results/store-scores.h"
#include "support/choices.h"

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

const std::vector<std::string> PART_NAMES{"models", "ablation", "sweep"};
constexpr double MAIN_SHARE = 0.95;

} // namespace

Part
ParsePart(const std::string& name)
{
    return ParseChoice<Part>("part", name, PART_NAMES);
}

std::string
NameOf(Part part)
{
    return PART_NAMES.at(static_cast<std::size_t>(part));
}

std::string
Case::Name() const
{
    return share ? fmt::format("{}/shap-{}", model, *share) : model + "/all";
}

bool
Case::IsMain() const
{
    return model == "dcnn-sa" && share == MAIN_SHARE;
}

std::vector<Entry>
PaperEntries()
{
    std::vector<Entry> entries;
    for (const char* model :
         {"dcnn-sa", "svm", "random-forest", "xgboost", "gru", "cnn-gru", "cnn-transformer"})
    {
        entries.push_back({Part::Models, {model, MAIN_SHARE}});
    }
    for (const std::optional<double> share : {std::optional(MAIN_SHARE), std::optional<double>()})
    {
        entries.push_back({Part::Ablation, {"dcnn-sa", share}});
        entries.push_back({Part::Ablation, {"dcnn", share}});
    }
    for (const char* model : {"dcnn-sa", "xgboost"})
    {
        for (const double share : {0.7, 0.8, 0.9, MAIN_SHARE, 0.99})
        {
            entries.push_back({Part::Sweep, {model, share}});
        }
    }
    return entries;
}

PaperTable::PaperTable(const CaseResults& finished)
    : m_finished(finished),
      m_main(Find(PaperEntries().front().of))
{
    std::set<const CaseResult*> seen{nullptr, m_main};
    for (const Entry& entry : PaperEntries())
    {
        const CaseResult* other = Find(entry.of);
        if (m_main != nullptr && seen.insert(other).second && !other->result.folds.empty())
        {
            m_tests.push_back(PairedTest::Of(m_main->result, other->result));
        }
    }
    AdjustForPairs(m_tests);
}

const CaseResult*
PaperTable::Find(const Case& of) const
{
    const auto found = m_finished.find(of.Name());
    return found == m_finished.end() ? nullptr : &found->second;
}

std::string
PaperTable::StatusOf(const Case& of) const
{
    return Find(of) != nullptr ? "done" : "not run";
}

NamedFigures
PaperTable::FiguresOf(const Case& of) const
{
    const CaseResult* outcome = Find(of);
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

std::string
PaperTable::Conclusion() const
{
    if (m_main == nullptr)
    {
        return "dcnn-sa with SHAP has not been run.";
    }
    const std::optional<double> own = m_main->result.pooled.scores.mcc;
    if (!own)
    {
        return "The test rows are all of one class, so there is no MCC.";
    }
    std::string sentence = fmt::format("dcnn-sa with SHAP scores an MCC of {:.4f}", *own);
    std::optional<std::pair<double, std::string>> best;
    for (const char* model : {"random-forest", "xgboost"})
    {
        if (const CaseResult* trees = Find({model, MAIN_SHARE}))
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
    return sentence + ".";
}

Notes
PaperTable::GetNotes() const
{
    std::map<std::string, std::set<std::string>> casesOfNote;
    for (const auto& [name, outcome] : m_finished)
    {
        for (const FitRecord& fit : outcome.result.fits)
        {
            for (const std::string& note : fit.notes)
            {
                casesOfNote[note].insert(name);
            }
        }
    }
    Notes notes;
    for (const auto& [note, names] : casesOfNote)
    {
        notes.push_back(fmt::format("{}: {}", fmt::join(names, ", "), note));
    }
    return notes;
}

void
PaperTable::Store(ResultStore& store) const
{
    store.SetInfo("conclusion", Conclusion());
    std::map<double, std::vector<Ranking>> rankings;
    for (const auto& [part, of] : PaperEntries())
    {
        store.AddRow("comparison",
                     {NameOf(part), of.Name(), of.model, of.share, StatusOf(of)},
                     FiguresOf(of));
        if (const CaseResult* outcome = Find(of); outcome != nullptr && of.share)
        {
            rankings.emplace(*of.share, outcome->rankings);
        }
    }
    StoreSelections(rankings, MAIN_SHARE, store);
    std::set<std::string> stored; // a table that several cases have is the same in all
    for (const auto& [name, outcome] : m_finished)
    {
        StoreModelResult(name, outcome.result, store);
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
    }
    StorePairedTests(m_tests, store);
}

Json
PaperTable::ToJson() const
{
    Json json{{"conclusion", Conclusion()}};
    for (const auto& [part, of] : PaperEntries())
    {
        AddFigures(json["comparison"].emplace_back(Json{{"part", NameOf(part)},
                                                        {"cell", of.Name()},
                                                        {"model", of.model},
                                                        {"status", StatusOf(of)},
                                                        {"select_share", OrNull(of.share)}}),
                   FiguresOf(of));
    }
    json["cells"] = Json::object();
    for (const auto& [name, outcome] : m_finished)
    {
        AddModelResult(json["cells"][name], outcome.result);
    }
    json["paired_tests"] = PairedTestsJson(m_tests);
    json["outcome_features"] =
        RowsJson(m_main != nullptr ? m_main->tables.at(ErrorAnalysis::FEATURES_TABLE) : Table());
    return json;
}

} // namespace ns3::wsn::dcnnsa
