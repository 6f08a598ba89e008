// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/job-folder.h"

#include "support/replacement.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

/// Whether the path is one of those names, or lies in a subfolder of such a name.
bool
StartsWithAny(const fs::path& name, const std::vector<std::string>& names)
{
    return std::count(names.begin(), names.end(), *name.begin()) > 0;
}

/// Whether `path` is `place` or lies below it, by whatever links.
bool
IsWithin(const fs::path& path, const fs::path& place)
{
    std::error_code ignored;
    fs::path part = fs::weakly_canonical(path, ignored);
    while (part.has_relative_path() && !fs::equivalent(part, place, ignored))
    {
        part = part.parent_path();
    }
    return part.has_relative_path();
}

} // namespace

PendingFolder::PendingFolder(const fs::path& target,
                             const std::string& stem,
                             bool force,
                             const std::vector<fs::path>& inputs,
                             const std::vector<std::string>& own)
    : m_target(target),
      m_stem(stem),
      m_inputs(inputs),
      m_own(own),
      m_temporary(target.empty() ? DEFAULT_PARENT : target,
                  target.empty() ? DEFAULT_PARENT : target),
      m_force(force)
{
    if (!target.empty())
    {
        RestoreFolder(target);
        RequireReplaceable(target);
    }
}

fs::path
PendingFolder::Path(const std::string& name) const
{
    return m_temporary.Path() / name;
}

fs::path
PendingFolder::Commit(const std::vector<std::string>& staying)
{
    const std::lock_guard lock(g_cleanupMutex);
    const bool isNew = m_target.empty() || !fs::exists(m_target);
    fs::path folder = m_target.empty() ? ClaimNewFolder(m_stem) : m_target;
    const auto chooseLeaving = [&] {
        FileNames leaving = RequireReplaceable(folder);
        for (const fs::path& name : ListFolder(m_temporary.Path()))
        {
            RequireFree(folder / name, m_force || StartsWithAny(name, m_own));
        }
        // Records without results beside them are the user's own, as from `convert`.
        const bool wasJob = fs::exists(folder / RESULTS_FILE);
        const auto stays = [&](const fs::path& name) {
            return StartsWithAny(name, staying) ||
                   (!wasJob && StartsWithAny(name, {RECORDS_FILE, REPORTED_FILE, PCAP_FILE}) &&
                    !fs::exists(Path(name)));
        };
        leaving.erase(std::remove_if(leaving.begin(), leaving.end(), stays), leaving.end());
        return leaving;
    };
    try
    {
        ReplaceFiles(folder, m_temporary.Path(), RESULTS_FILE, chooseLeaving);
    }
    catch (const std::exception&)
    {
        if (std::error_code ignored; isNew)
        {
            fs::remove(folder, ignored);
        }
        throw;
    }
    return folder;
}

FileNames
PendingFolder::RequireReplaceable(const fs::path& folder) const
{
    for (const char* name : {RECORDS_FILE, RESULTS_FILE, PAGE_FILE})
    {
        RequireFree(folder / name, true);
    }
    FileNames names = ListJobFiles(folder);
    std::vector<std::string> foreign;
    for (const fs::path& name : names)
    {
        for (const fs::path& input : m_inputs)
        {
            if (IsWithin(input, folder / name))
            {
                throw Error(fmt::format("{} is an input, and belongs to the job that is in {}. A "
                                        "folder holds one job. Choose another --out, such as {}.",
                                        input.string(),
                                        folder.string(),
                                        (folder / m_stem).string()));
            }
        }
        if (!name.has_parent_path() && !StartsWithAny(name, m_own))
        {
            foreign.push_back(name.string());
        }
    }
    if (!foreign.empty() && !m_force)
    {
        throw Error(fmt::format("{} exists already. Choose another --out, or give --force to "
                                "delete the earlier job there: {}.",
                                (folder / foreign.front()).string(),
                                fmt::join(foreign, ", ")));
    }
    return names;
}

fs::path
ClaimNewFolder(const std::string& stem)
{
    MakeFolders(DEFAULT_PARENT);
    for (int number = 1;; ++number)
    {
        fs::path folder = fs::path(DEFAULT_PARENT) / fmt::format("{}-{}", stem, number);
        if (!fs::exists(folder) && fs::create_directory(folder))
        {
            Sync(DEFAULT_PARENT);
            return folder;
        }
    }
}

} // namespace ns3::wsn
