// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/json.h"
#include "jobs/reproduce/paper-jobs.h"
#include "results/store-scores.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ns3::wsn::mlstl
{
namespace
{

/// A case's figures from one source.
struct Entry
{
    Case of;
    std::string source; ///< "published", "reproduced" or "honest"
    std::string status; ///< "published", "done" or "not run"
    NamedFigures figures{};
    const CaseResult* outcome{nullptr}; ///< null unless it is done
    std::string whyNotRun{};
};

/// RMSE with the classes numbered by the alphabet, as scikit-learn's LabelEncoder does. The
/// published five-class RMSE is near this one, and far from the one over the paper's stated codes.
double
AlphabeticalRmse(const Scores& scores)
{
    const auto code = [&](std::size_t place) -> double {
        return std::count_if(scores.classes.begin(), scores.classes.end(), [&](const auto& other) {
            return other.name < scores.classes[place].name;
        });
    };
    double sum = 0;
    for (std::size_t truth = 0; truth < scores.classes.size(); ++truth)
    {
        for (std::size_t verdict = 0; verdict < scores.classes.size(); ++verdict)
        {
            sum += scores.confusion[truth][verdict] * std::pow(code(truth) - code(verdict), 2);
        }
    }
    return std::sqrt(sum / scores.rows);
}

NamedFigures
AllFiguresOf(const Scores& scores)
{
    NamedFigures figures = scores.Figures();
    figures.emplace_back("alphabetical_rmse", AlphabeticalRmse(scores));
    for (const ClassScores& one : scores.classes)
    {
        for (const auto& [name, value] : one.Figures())
        {
            figures.emplace_back(one.name + "_" + name, value);
        }
    }
    return figures;
}

/// The published figures come first, and then ours under each protocol that was asked for.
std::vector<Entry>
EntriesOf(Case of, const CaseResults& finished, const WhyNotRun& whyNotRun)
{
    std::vector<Entry> entries{{of, "published", "published", PublishedFigures(of)}};
    for (const Protocol protocol : {Protocol::Paper, Protocol::Honest})
    {
        of.protocol = protocol;
        const char* source = protocol == Protocol::Paper ? "reproduced" : "honest";
        if (const auto found = finished.find(of.Name()); found != finished.end())
        {
            const Scores& scores = found->second.result.pooled.scores;
            entries.push_back({of, source, "done", AllFiguresOf(scores), &found->second});
        }
        else if (const auto why = whyNotRun.find(of.Name()); why != whyNotRun.end())
        {
            entries.push_back({of, source, "not run", {}, nullptr, why->second});
        }
    }
    return entries;
}

Json
StoreEntry(const Entry& entry, ResultStore& store, Notes& notes)
{
    const auto& [of, source, status, known, outcome, whyNotRun] = entry;
    const auto sayOnce = [&](const std::string& note) {
        if (std::count(notes.begin(), notes.end(), note) == 0)
        {
            notes.push_back(note);
        }
    };
    const bool leaky = of.protocol == Protocol::Paper;
    NamedFigures figures;
    for (const char* name : MLSTL_SCORES)
    {
        figures.emplace_back(name, FindFigure(known, name));
    }
    store.AddRow("comparison",
                 {NameOf(of.task),
                  NameOf(of.resampling),
                  of.model,
                  source,
                  leaky,
                  status,
                  outcome != nullptr ? outcome->heldOut : "",
                  outcome != nullptr ? of.Name() : ""},
                 figures);
    Json json{{"leaky", leaky}, {"status", status}};
    AddFigures(json, figures);
    if (!whyNotRun.empty())
    {
        json["why_not_run"] = whyNotRun;
        sayOnce("Not run: " + whyNotRun);
    }
    if (outcome != nullptr)
    {
        StoreModelResult(of.Name(), outcome->result, store);
        if (!leaky)
        {
            store.SetInfo("groups", std::to_string(outcome->groups.value_or(0)));
        }
        json["held_out"] = outcome->heldOut;
        json["groups"] = outcome->groups;
        AddModelResult(json, outcome->result);
        for (const std::string& note : outcome->notes)
        {
            sayOnce(fmt::format("Protocol '{}': {}", NameOf(of.protocol), note));
        }
    }
    return json;
}

/// For each task, the size of the whole dataset after SMOTETomek, under the paper's protocol.
Json
StoreResampledRows(const CaseResults& finished, ResultStore& store)
{
    store.CreateTable("resampled_rows");
    Json json = Json::object();
    for (const Case& of : PaperCases(Protocol::Paper))
    {
        const std::string task = NameOf(of.task);
        if (of.resampling == Resampling::SmoteTomek && finished.count(of.Name()) > 0 &&
            !json.contains(task))
        {
            // Every row is tested once, so the rows scored are the rows after resampling.
            const std::size_t rows = finished.at(of.Name()).result.pooled.scores.rows;
            const std::size_t published = PublishedRowsAfterSmoteTomek(of.task);
            store.AddRow("resampled_rows", {task, published, rows});
            json[task] = {{"published", published}, {"reproduced", rows}};
        }
    }
    return json;
}

} // namespace

Json
StoreTables(const CaseResults& finished,
            const WhyNotRun& whyNotRun,
            ResultStore& store,
            Notes& notes)
{
    Json cases = Json::array();
    for (const Case& of : PaperCases(Protocol::Paper))
    {
        const std::vector<Entry> entries = EntriesOf(of, finished, whyNotRun);
        if (entries.size() == 1)
        {
            continue; // the published figures would stand alone
        }
        cases.push_back(
            {{"task", NameOf(of.task)}, {"resample", NameOf(of.resampling)}, {"model", of.model}});
        for (const Entry& entry : entries)
        {
            cases.back()[entry.source] = StoreEntry(entry, store, notes);
        }
    }
    const Json resampledRows = StoreResampledRows(finished, store);
    return {{"comparison", cases}, {"resampled_rows", resampledRows}};
}

} // namespace ns3::wsn::mlstl
