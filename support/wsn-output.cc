// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-output.h"

#include "support/replacement.h"
#include "support/signal-cleanup.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>

namespace ns3::wsn
{

namespace fs = std::filesystem;

PendingFile::PendingFile(const fs::path& target, bool force, const std::vector<fs::path>& inputs)
    : m_target(target),
      m_temporary(std::make_unique<TemporaryFolder>(target.parent_path(), target)),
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

PendingFile::~PendingFile() = default;

fs::path
PendingFile::Path() const
{
    return m_temporary->Path() / m_target.filename();
}

void
PendingFile::Commit()
{
    Sync(Path());
    const std::lock_guard lock(g_cleanupMutex);
    RequireFree(m_target, m_force);
    // A second name keeps the earlier file, in case the sync after the rename fails.
    const fs::path earlier = m_temporary->Path() / (m_target.filename() == "old" ? "older" : "old");
    std::error_code error;
    fs::create_hard_link(m_target, earlier, error);
    const bool isNew = error == std::errc::no_such_file_or_directory;
    try
    {
        MoveFiles({m_target.filename()}, m_temporary->Path(), fs::absolute(m_target).parent_path());
    }
    catch (const std::exception&)
    {
        fs::rename(isNew ? m_target : earlier, isNew ? earlier : m_target, error);
        throw;
    }
}

} // namespace ns3::wsn
