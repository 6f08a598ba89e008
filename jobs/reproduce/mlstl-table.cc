// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/reproduce/mlstl-table.h"

#include "jobs/json.h"
#include "jobs/reproduce/mlstl-paper.h"
#include "results/store-scores.h"
#include "support/choices.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ns3::wsn::mlstl
{
namespace
{

const std::vector<std::string> PROTOCOL_NAMES{"honest", "paper"};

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

} // namespace

Protocol
ParseProtocol(const std::string& name)
{
    return ParseChoice<Protocol>("protocol", name, PROTOCOL_NAMES);
}

std::string
NameOf(Protocol protocol)
{
    return PROTOCOL_NAMES.at(static_cast<std::size_t>(protocol));
}

std::string
Case::Name(Protocol protocol) const
{
    return fmt::format("{}{}/{}/{}/{}",
                       NameOf(protocol),
                       protocol == Protocol::Paper ? "-leaky" : "",
                       NameOf(task),
                       NameOf(resampling),
                       model);
}

std::vector<Case>
PaperCases()
{
    std::vector<Case> cases;
    for (const Task task : {Task::Binary, Task::Multiclass})
    {
        for (const Resampling resampling : {Resampling::None, Resampling::SmoteTomek})
        {
            for (const std::string& model : PaperModels())
            {
                cases.push_back({task, resampling, model});
            }
        }
    }
    return cases;
}

std::string
PaperTable::Entry::Source() const
{
    return !protocol ? "published" : protocol == Protocol::Paper ? "reproduced" : "honest";
}

std::string
PaperTable::Entry::Status() const
{
    return !protocol ? "published" : outcome != nullptr ? "done" : "not run";
}

bool
PaperTable::Entry::IsLeaky() const
{
    return protocol != Protocol::Honest;
}

NamedFigures
PaperTable::Entry::Figures() const
{
    NamedFigures known;
    if (!protocol)
    {
        const PublishedScores scores = Published(of.model, of.task, of.resampling);
        known = {{"accuracy", scores.accuracy},
                 {"macro_f1", scores.macroF1},
                 {"rmse", scores.rmse}};
    }
    else if (outcome != nullptr)
    {
        const Scores& scores = outcome->result.pooled.scores;
        known = scores.Figures();
        known.emplace_back("alphabetical_rmse", AlphabeticalRmse(scores));
        for (const ClassScores& one : scores.classes)
        {
            for (const auto& [name, value] : one.Figures())
            {
                known.emplace_back(one.name + "_" + name, value);
            }
        }
    }
    NamedFigures figures;
    for (const char* name : MLSTL_SCORES)
    {
        figures.emplace_back(name, FindFigure(known, name));
    }
    return figures;
}

PaperTable::PaperTable(const CaseResults& finished,
                       const std::map<std::string, std::string>& whyNotRun)
{
    for (const Case& of : PaperCases())
    {
        m_entries.push_back({of});
        for (const Protocol protocol : {Protocol::Paper, Protocol::Honest})
        {
            if (const auto found = finished.find(of.Name(protocol)); found != finished.end())
            {
                m_entries.push_back({of, protocol, &found->second});
            }
            else if (const auto why = whyNotRun.find(of.Name(protocol)); why != whyNotRun.end())
            {
                m_entries.push_back({of, protocol, nullptr, why->second});
            }
        }
        if (!m_entries.back().protocol)
        {
            m_entries.pop_back();
        }
    }
}

Notes
PaperTable::GetNotes() const
{
    Notes notes;
    const auto addOnce = [&](const std::string& note) {
        if (std::count(notes.begin(), notes.end(), note) == 0)
        {
            notes.push_back(note);
        }
    };
    for (const auto& [of, protocol, outcome, whyNotRun] : m_entries)
    {
        if (!whyNotRun.empty())
        {
            addOnce("Not run: " + whyNotRun);
        }
        else if (protocol)
        {
            for (const std::string& note : outcome->notes)
            {
                addOnce(fmt::format("Protocol '{}': {}", NameOf(*protocol), note));
            }
        }
    }
    return notes;
}

std::vector<std::pair<Task, std::size_t>>
PaperTable::ResampledRows() const
{
    std::vector<std::pair<Task, std::size_t>> sizes;
    for (const auto& [of, protocol, outcome, whyNotRun] : m_entries)
    {
        // Every row is tested once, so the rows scored are the rows after resampling.
        if (outcome != nullptr && protocol == Protocol::Paper &&
            of.resampling == Resampling::SmoteTomek &&
            (sizes.empty() || sizes.back().first != of.task))
        {
            sizes.emplace_back(of.task, outcome->result.pooled.scores.rows);
        }
    }
    return sizes;
}

void
PaperTable::Store(ResultStore& store) const
{
    for (const Entry& entry : m_entries)
    {
        const auto& [of, protocol, outcome, whyNotRun] = entry;
        const std::string name = protocol && outcome != nullptr ? of.Name(*protocol) : "";
        store.AddRow("comparison",
                     {NameOf(of.task),
                      NameOf(of.resampling),
                      of.model,
                      entry.Source(),
                      entry.IsLeaky(),
                      entry.Status(),
                      outcome != nullptr ? outcome->heldOut : "",
                      name},
                     entry.Figures());
        if (outcome != nullptr)
        {
            StoreModelResult(name, outcome->result, store);
        }
        if (outcome != nullptr && !entry.IsLeaky())
        {
            store.SetInfo("groups", std::to_string(outcome->groups.value_or(0)));
        }
    }
    store.CreateTable("resampled_rows");
    for (const auto& [task, rows] : ResampledRows())
    {
        store.AddRow("resampled_rows", {NameOf(task), PublishedRowsAfterSmoteTomek(task), rows});
    }
}

Json
PaperTable::ToJson() const
{
    Json cases = Json::array();
    for (const Entry& entry : m_entries)
    {
        const auto& [of, protocol, outcome, whyNotRun] = entry;
        if (!protocol)
        {
            cases.push_back({{"task", NameOf(of.task)},
                             {"resample", NameOf(of.resampling)},
                             {"model", of.model}});
        }
        Json& json = cases.back()[entry.Source()];
        json = {{"leaky", entry.IsLeaky()}, {"status", entry.Status()}};
        AddFigures(json, entry.Figures());
        if (!whyNotRun.empty())
        {
            json["why_not_run"] = whyNotRun;
        }
        if (outcome != nullptr)
        {
            json["held_out"] = outcome->heldOut;
            json["groups"] = OrNull(outcome->groups);
            AddModelResult(json, outcome->result);
        }
    }
    Json sizes = Json::object();
    for (const auto& [task, rows] : ResampledRows())
    {
        sizes[NameOf(task)] = {{"published", PublishedRowsAfterSmoteTomek(task)},
                               {"reproduced", rows}};
    }
    return {{"comparison", cases}, {"resampled_rows", sizes}};
}

} // namespace ns3::wsn::mlstl
