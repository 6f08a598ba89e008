// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-output.h"

#include "support/staging.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <set>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

/// Staging in the nearest folder that exists leaves no empty parents behind after a failure, and
/// keeps the final rename within one file system.
fs::path
MakeStaging(const fs::path& folder, const fs::path& target)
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
        throw Error(fmt::format("{}: cannot write in {}: {}. Choose another place for the output.",
                                target.string(),
                                existing.string(),
                                std::strerror(errno)));
    }
    g_stagingFolders.insert(name);
    return name;
}

void
RemoveStaging(const fs::path& staging)
{
    const std::lock_guard lock(g_stagingMutex);
    std::error_code ignored;
    fs::remove_all(staging, ignored);
    g_stagingFolders.erase(staging);
}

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

void
RequireNoEarlierJob(const fs::path& folder, bool force)
{
    RequireFree(folder / RECORDS_FILE, force);
    RequireFree(folder / RESULTS_FILE, force);
    RequireFree(folder / REPORT_FILE, force);
}

fs::path
ClaimNewFolder(const std::string& stem)
{
    fs::create_directories(DEFAULT_PARENT);
    for (int number = 1;; ++number)
    {
        fs::path folder = fs::path(DEFAULT_PARENT) / fmt::format("{}-{}", stem, number);
        if (!fs::exists(folder) && fs::create_directory(folder))
        {
            return folder;
        }
    }
}

} // namespace

PendingFile::PendingFile(const fs::path& target, bool force, const std::vector<fs::path>& inputs)
    : m_target(target),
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
    m_staging = MakeStaging(target.parent_path(), target);
}

PendingFile::~PendingFile()
{
    RemoveStaging(m_staging);
}

fs::path
PendingFile::Path() const
{
    return m_staging / m_target.filename();
}

void
PendingFile::Commit()
{
    const std::lock_guard lock(g_stagingMutex);
    RequireFree(m_target, m_force);
    fs::create_directories(fs::absolute(m_target).parent_path());
    fs::rename(Path(), m_target);
}

PendingFolder::PendingFolder(const fs::path& target, const std::string& stem, bool force)
    : m_target(target),
      m_stem(stem),
      m_force(force)
{
    const fs::path folder = target.empty() ? DEFAULT_PARENT : target;
    if (!target.empty())
    {
        RequireNoEarlierJob(target, force);
    }
    m_staging = MakeStaging(folder, folder);
}

PendingFolder::~PendingFolder()
{
    RemoveStaging(m_staging);
}

fs::path
PendingFolder::Path(const std::string& name) const
{
    return m_staging / name;
}

fs::path
PendingFolder::Commit()
{
    const std::lock_guard lock(g_stagingMutex);
    fs::path folder = m_target.empty() ? ClaimNewFolder(m_stem) : m_target;
    RequireNoEarlierJob(folder, m_force);
    const std::set<fs::path> files(fs::directory_iterator(m_staging), {});
    for (const fs::path& file : files)
    {
        RequireFree(folder / file.filename(), m_force);
    }
    fs::create_directories(folder);
    for (const fs::path& file : files)
    {
        fs::rename(file, folder / file.filename());
    }
    return folder;
}

} // namespace ns3::wsn
