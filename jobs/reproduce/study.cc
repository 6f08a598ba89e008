// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/reproduce/study.h"

#include "support/fingerprint.h"
#include "support/job-folder.h"
#include "support/replacement.h"

#include <fmt/format.h>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

// How the tasks' names begin.
constexpr std::string_view CELL = "cell ";
constexpr const char* RESULTS = "results "; ///< then the fingerprint of a file made from the cells

Checkpoints
CheckpointsAt(const fs::path& place, const Study::Options& options)
{
    return {place, {options.name, Fingerprint(options.conditions)}};
}

fs::path
PlaceOfCells(const Study::Options& options)
{
    if (!options.out.empty())
    {
        return options.out / CELLS_FILE;
    }
    return fs::path(DEFAULT_PARENT) /
           fmt::format("{}-unfinished-{:.8}.sqlite",
                       options.name,
                       Fingerprint({Fingerprint(options.conditions), Fingerprint(options.wanted)}));
}

} // namespace

Study::Study(Options options)
    : m_options(std::move(options)),
      m_checkpoints(CheckpointsAt(PlaceOfCells(m_options), m_options))
{
    // Not held through the work, or a kill would leave its staging folder behind.
    OpenFolder();
}

Cells
Study::Finished()
{
    Cells cells;
    for (const auto& [task, bytes] : m_checkpoints.Load())
    {
        if (task.rfind(CELL, 0) == 0)
        {
            cells.emplace(task.substr(CELL.size()), UnpackCell(bytes));
        }
    }
    return cells;
}

void
Study::Keep(const Cells& cells)
{
    Checkpoints::Values values;
    for (const auto& [name, cell] : cells)
    {
        values.emplace(std::string(CELL) + name, PackCell(cell));
    }
    m_checkpoints.Keep(values);
}

Checkpoints&
Study::GetCheckpoints()
{
    return m_checkpoints;
}

PendingFolder
Study::OpenFolder()
{
    RestoreFolder(m_options.out);
    m_checkpoints.Load();
    std::vector<std::string> own{CELLS_FILE};
    const fs::path results = m_options.out / RESULTS_FILE;
    if (!m_options.out.empty() && m_checkpoints.Find(RESULTS + FingerprintOfFile(results)))
    {
        own.insert(own.end(), {RESULTS_FILE, REPORT_FILE});
    }
    else if (!m_options.force && !m_options.out.empty() && fs::exists(results) &&
             fs::exists(m_checkpoints.Place()))
    {
        throw Error(fmt::format("{} comes from other data, settings or another build, or has "
                                "been changed, so this job cannot add to it. Choose another --out, "
                                "or replace it with --force.",
                                results.string()));
    }
    return {m_options.out, m_options.name, m_options.force, m_options.inputs, own};
}

fs::path
Study::Publish(const std::function<void(ResultStore&)>& write)
{
    PendingFolder folder = OpenFolder();
    ResultStore results(folder.Path(RESULTS_FILE));
    write(results);
    results.Close();
    m_checkpoints.Keep({{RESULTS + FingerprintOfFile(folder.Path(RESULTS_FILE)), ""}});
    if (!m_options.out.empty())
    {
        return folder.Commit({CELLS_FILE});
    }
    CheckpointsAt(folder.Path(CELLS_FILE), m_options).Keep(m_checkpoints.Load());
    fs::path place = folder.Commit();
    fs::remove(m_checkpoints.Place());
    return place;
}

} // namespace ns3::wsn
