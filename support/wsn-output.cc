// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-output.h"

#include "support/job-files.h"
#include "support/replacement.h"
#include "support/staging.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

void
RequireFree(const fs::path& target, bool force)
{
    std::error_code ignored;
    const fs::file_status status = fs::status(target, ignored);
    if (fs::exists(status) && !fs::is_regular_file(status))
    {
        throw Error(fmt::format("{} is a folder or a device. Name a file.", target.string()));
    }
    if (fs::exists(status) && !force)
    {
        throw Error(
            fmt::format("{} exists already. Choose another name, or replace it with --force.",
                        target.string()));
    }
}

bool
IsAmong(const fs::path& name, const std::vector<std::string>& names)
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

// Staging in the nearest folder that exists leaves no empty parents behind after a failure, and
// keeps the final rename within one file system.
StagingFolder::StagingFolder(const fs::path& folder, const fs::path& target)
{
    fs::path existing = fs::absolute(folder.empty() ? "." : folder);
    std::error_code ignored;
    while (!fs::exists(existing, ignored))
    {
        existing = existing.parent_path();
    }
    std::string name = (existing / ".wsn-ids-partial-XXXXXX").string();
    const std::lock_guard lock(g_stagingMutex);
    if (mkdtemp(name.data()) == nullptr)
    {
        const int cause = errno;
        throw Error(fmt::format("{}: cannot write in {}: {}. Choose another place for the output.",
                                target.string(),
                                existing.string(),
                                std::strerror(cause)),
                    cause == ENOSPC || cause == EDQUOT || cause == EIO ? Error::Kind::Failure
                                                                       : Error::Kind::BadInput);
    }
    m_path = name;
    g_stagingFolders.insert(m_path);
}

StagingFolder::~StagingFolder()
{
    const std::lock_guard lock(g_stagingMutex);
    std::error_code ignored;
    fs::remove_all(m_path, ignored);
    g_stagingFolders.erase(m_path);
}

const fs::path&
StagingFolder::Path() const
{
    return m_path;
}

PendingFile::PendingFile(const fs::path& target, bool force, const std::vector<fs::path>& inputs)
    : m_target(target),
      m_staging(target.parent_path(), target),
      m_force(force)
{
    if (!target.has_filename())
    {
        throw Error(fmt::format("'{}' is not a file name. Name a file.", target.string()));
    }
    for (const fs::path& input : inputs)
    {
        std::error_code ignored;
        if (fs::equivalent(input, target, ignored))
        {
            throw Error(fmt::format("{} is the input itself. Choose another name for the output.",
                                    target.string()));
        }
    }
    RequireFree(target, force);
}

fs::path
PendingFile::Path() const
{
    return m_staging.Path() / m_target.filename();
}

void
PendingFile::Commit()
{
    Sync(Path());
    const std::lock_guard lock(g_stagingMutex);
    RequireFree(m_target, m_force);
    // A second name keeps the earlier file, in case the sync after the rename fails.
    const fs::path earlier = m_staging.Path() / (m_target.filename() == "old" ? "older" : "old");
    std::error_code error;
    fs::create_hard_link(m_target, earlier, error);
    const bool isNew = error == std::errc::no_such_file_or_directory;
    try
    {
        MoveFiles({m_target.filename()}, m_staging.Path(), fs::absolute(m_target).parent_path());
    }
    catch (const std::exception&)
    {
        fs::rename(isNew ? m_target : earlier, isNew ? earlier : m_target, error);
        throw;
    }
}

PendingFolder::PendingFolder(const fs::path& target,
                             const std::string& stem,
                             bool force,
                             const std::vector<fs::path>& inputs,
                             const std::vector<std::string>& own)
    : m_target(target),
      m_stem(stem),
      m_inputs(inputs),
      m_own(own),
      m_staging(target.empty() ? DEFAULT_PARENT : target, target.empty() ? DEFAULT_PARENT : target),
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
    return m_staging.Path() / name;
}

fs::path
PendingFolder::Commit(const std::vector<std::string>& staying)
{
    const std::lock_guard lock(g_stagingMutex);
    const bool isNew = m_target.empty() || !fs::exists(m_target);
    fs::path folder = m_target.empty() ? ClaimNewFolder(m_stem) : m_target;
    const auto chooseLeaving = [&] {
        FileNames leaving = RequireReplaceable(folder);
        for (const fs::path& name : ListFolder(m_staging.Path()))
        {
            RequireFree(folder / name, m_force || IsAmong(name, m_own));
        }
        // Records without results are no job's, but the user's, as from `convert`.
        const bool wasJob = fs::exists(folder / RESULTS_FILE);
        const auto stays = [&](const fs::path& name) {
            return IsAmong(name, staying) ||
                   (!wasJob && IsAmong(name, {RECORDS_FILE, REPORTED_FILE, PCAP_FILE}) &&
                    !fs::exists(Path(name)));
        };
        leaving.erase(std::remove_if(leaving.begin(), leaving.end(), stays), leaving.end());
        return leaving;
    };
    try
    {
        ReplaceFiles(folder, m_staging.Path(), RESULTS_FILE, chooseLeaving);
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
    for (const char* name : {RECORDS_FILE, RESULTS_FILE, REPORT_FILE})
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
        if (!name.has_parent_path() && !IsAmong(name, m_own))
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
