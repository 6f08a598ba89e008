// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/reproduce/reproduction.h"

#include "datasets/formats/formats.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace ns3::wsn
{
namespace
{

/// How the names of the cases' checkpoints begin.
constexpr std::string_view CASE_PREFIX = "case ";

} // namespace

void
PaperJob::RequireModelsAmong(const std::vector<std::string>& known, const std::string& what) const
{
    for (const std::string& model : models)
    {
        if (!IsChosen(model, known))
        {
            throw Error(DescribeUnknown(what, model, known));
        }
    }
}

Reproduction::Reproduction(const ResumableResults::Options& options, uint64_t seed)
    : m_results(options),
      m_paper(NameOf(options.kind)),
      m_destination(options.destination),
      m_seed(seed),
      m_reused(Finished().size())
{
}

CaseResults
Reproduction::Finished()
{
    CaseResults cases;
    for (const auto& [task, bytes] : GetCheckpoints().Load())
    {
        if (task.rfind(CASE_PREFIX, 0) == 0)
        {
            cases.emplace(task.substr(CASE_PREFIX.size()), UnpackCase(bytes));
        }
    }
    return cases;
}

void
Reproduction::Keep(const CaseResults& cases)
{
    Checkpoints::Values values;
    for (auto [name, outcome] : cases)
    {
        outcome.command = m_destination.command;
        values.emplace(std::string(CASE_PREFIX) + name, PackCase(outcome));
    }
    GetCheckpoints().Keep(values);
}

Checkpoints&
Reproduction::GetCheckpoints()
{
    return m_results.GetCheckpoints();
}

JobOutput
Reproduction::Publish(const Paths& data, std::size_t rows, const TablesWriter& write, Notes& notes)
{
    const CaseResults cases = Finished();
    Json json{{"paper", m_paper}, {"rows", rows}};
    const std::filesystem::path folder = m_results.Publish([&](ResultStore& store) {
        // It takes the commands of all the jobs that added a case to repeat the table.
        std::set<std::string> commands{m_destination.command};
        for (const auto& one : cases)
        {
            commands.insert(one.second.command);
        }
        commands.erase("");
        store.SetInfo("command", fmt::to_string(fmt::join(commands, "\n")));
        store.SetInfo("seed", std::to_string(m_seed));
        store.SetInfo("paper", m_paper);
        store.SetInfo("data", NameOfFiles(data));
        store.SetInfo("rows", std::to_string(rows));
        json.update(write(cases, store));
        store.AddList("notes", notes);
    });

    json["cells_reused"] = m_reused;
    doc::Section summary;
    if (m_reused > 0)
    {
        summary.Say(fmt::format("Cells that an earlier run had finished: {}", m_reused));
    }
    return JobOutput(json, summary).WithResults(folder, m_destination, notes);
}

} // namespace ns3::wsn
