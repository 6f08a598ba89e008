// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/resumable-results.h"

#include "datasets/table/seeds.h"
#include "ids/evaluate/folds.h"
#include "support/fingerprint.h"
#include "support/replacement.h"

#include <fmt/format.h>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

/// A checkpoint of this name says that the file was made from the checkpoints, and is unchanged.
std::string
MarkOfResults(const fs::path& file)
{
    return "results " + FingerprintOfFile(file);
}

Checkpoints
CheckpointsAt(const fs::path& place, const ResumableResults::Options& options)
{
    return {place, {NameOf(options.kind), Fingerprint(options.conditions)}};
}

fs::path
PlaceOfCheckpoints(const ResumableResults::Options& options)
{
    if (!options.destination.out.empty())
    {
        return options.destination.out / CELLS_FILE;
    }
    return fs::path(DEFAULT_PARENT) /
           fmt::format("{}-unfinished-{:.8}.sqlite",
                       NameOf(options.kind),
                       Fingerprint({Fingerprint(options.conditions), Fingerprint(options.wanted)}));
}

} // namespace

std::string
FingerprintOfColumns(const Table& table)
{
    std::vector<std::string> parts = SeedsOf(table);
    if (const Column* group = GroupColumnOf(table))
    {
        parts.push_back(group->name);
    }
    for (const Column& column : table.columns)
    {
        const auto* values = reinterpret_cast<const char*>(column.values.data());
        parts.push_back(Fingerprint({column.name,
                                     ToString(column.type),
                                     ToString(column.role),
                                     Fingerprint(column.categories),
                                     {values, values + column.values.size() * sizeof(double)}}));
    }
    return Fingerprint(parts);
}

ResumableResults::ResumableResults(Options options)
    : m_options(std::move(options)),
      m_checkpoints(CheckpointsAt(PlaceOfCheckpoints(m_options), m_options))
{
    // Not held through the work, or a kill would leave its staging folder behind.
    OpenFolder();
}

Checkpoints&
ResumableResults::GetCheckpoints()
{
    return m_checkpoints;
}

PendingFolder
ResumableResults::OpenFolder()
{
    const fs::path& out = m_options.destination.out;
    const bool force = m_options.destination.force;
    RestoreFolder(out);
    m_checkpoints.Load();
    std::vector<std::string> own{CELLS_FILE};
    const fs::path results = out / RESULTS_FILE;
    if (!out.empty() && m_checkpoints.Find(MarkOfResults(results)))
    {
        own.insert(own.end(), {RESULTS_FILE, PAGE_FILE});
    }
    else if (!force && !out.empty() && fs::exists(results) && fs::exists(m_checkpoints.Place()))
    {
        throw Error(fmt::format(
            "{} comes from other data, settings or another build, or has been changed, so this job "
            "cannot add to it. Choose another --out, or replace it with --force.",
            results.string()));
    }
    return {out, NameOf(m_options.kind), force, m_options.inputs, own};
}

fs::path
ResumableResults::Publish(const std::function<void(ResultStore&)>& write)
{
    PendingFolder folder = OpenFolder();
    ResultStore results(folder.Path(RESULTS_FILE), m_options.kind, m_options.destination.command);
    write(results);
    results.Close();
    m_checkpoints.Keep({{MarkOfResults(folder.Path(RESULTS_FILE)), ""}});
    if (!m_options.destination.out.empty())
    {
        return folder.Commit({CELLS_FILE});
    }
    CheckpointsAt(folder.Path(CELLS_FILE), m_options).Keep(m_checkpoints.Load());
    fs::path place = folder.Commit();
    fs::remove(m_checkpoints.Place());
    return place;
}

} // namespace ns3::wsn
