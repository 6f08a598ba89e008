// SPDX-License-Identifier: GPL-2.0-or-later

#include "experiments/campaign/workspace.h"

#include "support/text-file.h"

#include "ns3/wsn-output.h"

#include <fmt/format.h>

#include <cstring>
#include <fstream>
#include <set>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

constexpr const char* WORKSPACE = "unfinished-sweep";
constexpr const char* PLAN = "plan"; ///< holds the campaign's fingerprint
constexpr const char* LOCK = "lock";
constexpr const char* RUNS = "runs";
constexpr const char* SCRATCH = "scratch";
/// Holds the fingerprint too, once the files in the output folder may be this campaign's own.
constexpr const char* PUBLISHING = "publishing";

/// The copy of the campaign's file, or of one of its bases.
fs::path
CopyIn(const fs::path& out, std::size_t depth)
{
    return out / WORKSPACE / (depth == 0 ? "campaign.toml" : fmt::format("base-{}.toml", depth));
}

/// Sorted; empty if there is no such folder.
std::set<fs::path>
List(const fs::path& folder)
{
    std::error_code ignored;
    return {fs::directory_iterator(folder, ignored), {}};
}

fs::path
FindUnfinished(const std::string& fingerprint)
{
    for (const fs::path& out : List(DEFAULT_PARENT))
    {
        if (ReadText(out / WORKSPACE / PLAN) == fingerprint)
        {
            return out;
        }
    }
    return {};
}

} // namespace

std::vector<std::string>
Workspace::CampaignIn(const fs::path& out)
{
    std::vector<std::string> copies;
    while (fs::exists(CopyIn(out, copies.size())))
    {
        copies.push_back(ReadText(CopyIn(out, copies.size())));
    }
    if (out.empty() || copies.empty())
    {
        throw Error(fmt::format("'{}' holds no unfinished sweep. Give --out the folder of one.",
                                out.string()));
    }
    return copies;
}

Workspace::Workspace(const Campaign& campaign, fs::path out, bool force)
    : m_campaign(campaign),
      m_out(out.empty() ? FindUnfinished(campaign.fingerprint) : std::move(out)),
      m_force(force)
{
    const PendingFolder trial(m_out, GetStem(), MayReplace());
}

void
Workspace::Claim()
{
    if (m_out.empty())
    {
        m_out = PendingFolder({}, GetStem(), false).Commit();
    }
    fs::create_directories(Path(RUNS));
    Lock(true);
    DropOtherRuns();
    fs::remove_all(Path(SCRATCH));
    for (std::size_t depth = 0; depth < m_campaign.texts.size(); ++depth)
    {
        WriteText(CopyIn(m_out, depth), m_campaign.texts[depth]);
    }
    WriteText(Path(PLAN), m_campaign.fingerprint);
}

void
Workspace::Join(bool alone)
{
    Lock(alone);
    if (ReadText(Path(PLAN)) != m_campaign.fingerprint)
    {
        throw Error(fmt::format("{}: the program, or a file that the campaign names, has changed "
                                "since the sweep began. Start the sweep again.",
                                m_out.string()));
    }
}

void
Workspace::Leave()
{
    m_scratch.reset();
    m_lock = {};
}

const fs::path&
Workspace::GetOut() const
{
    return m_out;
}

std::vector<std::size_t>
Workspace::ListUnfinished() const
{
    std::vector<std::size_t> runs;
    for (std::size_t run = 0; run < m_campaign.runs.size(); ++run)
    {
        if (m_out.empty() || !fs::exists(FolderOf(run)))
        {
            runs.push_back(run);
        }
    }
    return runs;
}

fs::path
Workspace::FolderOf(std::size_t run) const
{
    return Path(RUNS) / m_campaign.FingerprintOf(run);
}

void
Workspace::AddRun(std::size_t run, const Maker& make) const
{
    const fs::path folder = NewScratchFolder(fmt::format("run-{}", run));
    std::error_code ignored;
    try
    {
        make(folder);
        fs::rename(folder, FolderOf(run));
    }
    catch (const std::exception&)
    {
        fs::remove_all(folder, ignored);
        if (!fs::exists(FolderOf(run))) // else a job that was submitted twice came first
        {
            throw;
        }
    }
}

std::vector<std::string>
Workspace::Publish(const Maker& make)
{
    const fs::path merged = NewScratchFolder("merged");
    try
    {
        make(merged);
    }
    catch (const std::exception&)
    {
        fs::remove_all(merged);
        throw;
    }
    std::vector<std::string> names;
    const bool mayReplace = MayReplace();
    PendingFolder pending(m_out, GetStem(), mayReplace);
    WriteText(Path(PUBLISHING), m_campaign.fingerprint);
    for (const fs::path& file : List(merged))
    {
        fs::rename(file, pending.Path(names.emplace_back(file.filename().string())));
    }
    if (mayReplace)
    {
        // First, so that no kill leaves new records beside old results.
        for (const char* name : {REPORT_FILE, RESULTS_FILE, REPORTED_FILE, RECORDS_FILE})
        {
            fs::remove(m_out / name);
        }
    }
    pending.Commit();
    // One rename, so that no kill leaves half a run where a whole one is expected.
    fs::rename(m_out / WORKSPACE, pending.Path(WORKSPACE));
    Leave();
    return names;
}

fs::path
Workspace::Path(const char* name) const
{
    return m_out / WORKSPACE / name;
}

fs::path
Workspace::NewScratchFolder(const std::string& name) const
{
    fs::create_directories(Path(SCRATCH));
    std::string folder = (Path(SCRATCH) / (name + "-XXXXXX")).string();
    if (mkdtemp(folder.data()) == nullptr)
    {
        throw Error(fmt::format("cannot make {}: {}.", folder, std::strerror(errno)),
                    Error::Kind::Failure);
    }
    return folder;
}

std::string
Workspace::GetStem() const
{
    return fs::path(m_campaign.source).stem().string();
}

bool
Workspace::MayReplace() const
{
    return m_force || (!m_out.empty() && ReadText(Path(PUBLISHING)) == m_campaign.fingerprint);
}

void
Workspace::Lock(bool alone)
{
    std::ofstream(Path(LOCK), std::ios::app).close();
    m_lock = boost::interprocess::file_lock(Path(LOCK).c_str());
    if (!(alone ? m_lock.try_lock() : m_lock.try_lock_sharable()))
    {
        throw Error(fmt::format("another sweep is at work in {}. Wait for it, or choose another "
                                "--out.",
                                m_out.string()));
    }
    if (alone)
    {
        m_scratch.emplace(Path(SCRATCH));
    }
}

void
Workspace::DropOtherRuns() const
{
    std::set<fs::path> others = List(Path(RUNS));
    for (std::size_t run = 0; run < m_campaign.runs.size(); ++run)
    {
        others.erase(FolderOf(run));
    }
    if (!others.empty() && !m_force)
    {
        throw Error(fmt::format(
            "{} holds {} finished runs that are not this campaign's: it, a file that it names or "
            "the program has changed. Choose another --out, or drop those runs with --force.",
            m_out.string(),
            others.size()));
    }
    for (const fs::path& other : others)
    {
        fs::rename(other, NewScratchFolder("dropped"));
    }
}

} // namespace ns3::wsn
