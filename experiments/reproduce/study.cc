// SPDX-License-Identifier: GPL-2.0-or-later

#include "experiments/reproduce/study.h"

#include "ns3/wsn-fingerprint.h"
#include "ns3/wsn-output.h"
#include "ns3/wsn-version.h"

#include <fmt/format.h>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

constexpr const char* CELLS_FILE = "cells.sqlite";

fs::path
PlaceOfCells(const Study::Options& options, const std::string& study)
{
    if (!options.out.empty())
    {
        return options.out / CELLS_FILE;
    }
    return fs::path(DEFAULT_PARENT) /
           fmt::format("{}-unfinished-{:.8}.sqlite",
                       options.name,
                       Fingerprint({study, Fingerprint(options.wanted)}));
}

} // namespace

Study::Study(Options options)
    : m_options(std::move(options)),
      m_fingerprint(Fingerprint({VERSION, m_options.name, Fingerprint(m_options.conditions)})),
      m_store(PlaceOfCells(m_options, m_fingerprint), m_fingerprint)
{
    // Not held through the work, or a kill would leave its staging folder behind.
    const PendingFolder trial(m_options.out, m_options.name, MayReplace());
    m_attempts = m_store.LoadAttempts();
}

const Cells&
Study::Finished()
{
    m_cells.merge(m_store.Load());
    return m_cells;
}

void
Study::Keep(const Cells& cells)
{
    m_store.Keep(cells);
    m_cells.insert(cells.begin(), cells.end());
}

std::optional<Attempt>
Study::Find(const std::string& name) const
{
    const auto found = m_attempts.find(name);
    return found == m_attempts.end() ? std::nullopt : std::optional(found->second);
}

void
Study::Add(const std::string& name, const Attempt& attempt)
{
    m_store.KeepAttempts({{name, attempt}});
    m_attempts.emplace(name, attempt);
}

bool
Study::MayReplace() const
{
    const fs::path results = m_options.out / RESULTS_FILE;
    if (m_options.force || m_options.out.empty() || !fs::exists(results))
    {
        return m_options.force;
    }
    if (!m_store.IsDerived(results))
    {
        throw Error(fmt::format("{} comes from other data, settings or another version, or has "
                                "been changed, so this job cannot add to it. Choose another --out, "
                                "or replace it with --force.",
                                results.string()));
    }
    return true;
}

fs::path
Study::Publish(const std::function<void(ResultStore&)>& write)
{
    PendingFolder folder(m_options.out, m_options.name, MayReplace());
    ResultStore results(folder.Path(RESULTS_FILE));
    write(results);
    results.Close();

    const bool newFolder = m_options.out.empty();
    CellStore lasting = newFolder ? CellStore(folder.Path(CELLS_FILE), m_fingerprint) : m_store;
    lasting.Keep(m_cells);
    lasting.KeepAttempts(m_attempts);
    lasting.MarkAsDerived(folder.Path(RESULTS_FILE));
    fs::path place = folder.Commit();
    if (newFolder)
    {
        fs::remove(m_store.Path());
    }
    return place;
}

} // namespace ns3::wsn
