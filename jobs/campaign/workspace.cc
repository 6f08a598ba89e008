// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/campaign/workspace.h"

#include "datasets/table/lists.h"
#include "support/fingerprint.h"
#include "support/locks.h"
#include "support/replacement.h"
#include "support/text-file.h"

#include <fmt/format.h>

#include <cstring>
#include <fstream>
#include <set>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

constexpr const char* PLAN = "plan"; ///< holds PlanOf() the campaign
constexpr const char* COMMAND = "command";
constexpr const char* LOCK = "lock";
constexpr const char* RUNS = "runs";
constexpr const char* SCRATCH = "scratch";

/// The copy of the campaign's file, or of one of its bases.
fs::path
CopyIn(const fs::path& out, std::size_t depth)
{
    return out / UNFINISHED_SWEEP /
           (depth == 0 ? "campaign.toml" : fmt::format("base-{}.toml", depth));
}

std::string
PlanOf(const Campaign& campaign)
{
    return Fingerprint({FingerprintOfBuild(), campaign.fingerprint});
}

fs::path
FindUnfinished(const Campaign& campaign)
{
    for (const fs::path& name : ListFolder(DEFAULT_PARENT))
    {
        fs::path out = DEFAULT_PARENT / name;
        RestoreFolder(out);
        if (ReadText(out / UNFINISHED_SWEEP / PLAN) == PlanOf(campaign))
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
    RestoreFolder(out);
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
      m_stem(fs::path(campaign.source).stem().string()),
      m_out(out.empty() ? FindUnfinished(campaign) : std::move(out)),
      m_force(force)
{
    OpenFolder();
}

void
Workspace::Claim()
{
    if (m_out.empty())
    {
        m_out = ClaimNewFolder(m_stem);
    }
    MakeFolders(Path(RUNS));
    Lock(true);
    DropOtherRuns();
    DropDamagedRuns();
    fs::remove_all(Path(SCRATCH));
    for (std::size_t depth = 0; depth < m_campaign.texts.size(); ++depth)
    {
        WriteText(CopyIn(m_out, depth), m_campaign.texts[depth]);
    }
    WriteText(Path(PLAN), PlanOf(m_campaign));
}

void
Workspace::Join(bool alone)
{
    Lock(alone);
    if (ReadText(Path(PLAN)) != PlanOf(m_campaign))
    {
        throw Error(fmt::format("{}: the program, or a file that the campaign names, has changed "
                                "since the sweep began. Start the sweep again.",
                                m_out.string()));
    }
    if (alone)
    {
        DropDamagedRuns();
    }
}

void
Workspace::HandOver(const std::string& command)
{
    WriteText(Path(COMMAND), command);
    m_scratch.reset();
    m_lock = {};
}

std::string
Workspace::GetCommand() const
{
    return ReadText(Path(COMMAND));
}

const Campaign&
Workspace::GetCampaign() const
{
    return m_campaign;
}

const fs::path&
Workspace::GetOut() const
{
    return m_out;
}

std::vector<std::size_t>
Workspace::ListUnfinished() const
{
    return RowsWhere(m_campaign.runs.size(),
                     [&](std::size_t run) { return m_out.empty() || !fs::exists(FolderOf(run)); });
}

fs::path
Workspace::FolderOf(std::size_t run) const
{
    return Runs().FolderOf(m_campaign.FingerprintOf(run));
}

void
Workspace::AddRun(std::size_t run, const Maker& make) const
{
    FillScratchFolder(fmt::format("run-{}", run), [&](const fs::path& folder) {
        make(folder);
        Runs().KeepFolder(m_campaign.FingerprintOf(run), folder);
    });
}

std::vector<std::string>
Workspace::Publish(const Maker& make)
{
    const fs::path merged = FillScratchFolder("merged", make);
    std::vector<std::string> names;
    PendingFolder pending = OpenFolder();
    for (const fs::path& name : ListFolder(merged))
    {
        fs::rename(merged / name, pending.Path(names.emplace_back(name.string())));
    }
    // The workspace leaves with the earlier job's files, and like them comes back on a failure.
    pending.Commit({SLURM_LOGS});
    m_scratch.reset();
    m_lock = {};
    return names;
}

fs::path
Workspace::Path(const char* name) const
{
    return m_out / UNFINISHED_SWEEP / name;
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

fs::path
Workspace::FillScratchFolder(const std::string& name, const Maker& make) const
{
    fs::path folder = NewScratchFolder(name);
    try
    {
        make(folder);
    }
    catch (const std::exception&)
    {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
        throw;
    }
    return folder;
}

Checkpoints
Workspace::Runs() const
{
    return {Path(RUNS), {}};
}

PendingFolder
Workspace::OpenFolder() const
{
    std::set<fs::path> inputs{m_campaign.source};
    for (const Campaign::Recipe& recipe : m_campaign.recipes)
    {
        for (const auto& input : recipe.inputs)
        {
            inputs.insert(input.first);
        }
    }
    return {m_out, m_stem, m_force, {inputs.begin(), inputs.end()}, {UNFINISHED_SWEEP}};
}

void
Workspace::Lock(bool alone)
{
    std::ofstream file(Path(LOCK), std::ios::app);
    file.close();
    if (!file)
    {
        throw Error(fmt::format("cannot write {}: {}.", Path(LOCK).string(), std::strerror(errno)),
                    Error::Kind::Failure);
    }
    m_lock = boost::interprocess::file_lock(Path(LOCK).c_str());
    if (!LacksLocks(Path(LOCK)) && !(alone ? m_lock.try_lock() : m_lock.try_lock_sharable()))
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
    const FileNames kept = ListFolder(Path(RUNS));
    std::set<fs::path> others(kept.begin(), kept.end());
    for (std::size_t run = 0; run < m_campaign.runs.size(); ++run)
    {
        others.erase(FolderOf(run).filename());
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
        fs::rename(Path(RUNS) / other, NewScratchFolder("dropped"));
    }
}

void
Workspace::DropDamagedRuns() const
{
    for (std::size_t run = 0; run < m_campaign.runs.size(); ++run)
    {
        if (!Runs().HasWholeFolder(m_campaign.FingerprintOf(run)))
        {
            fs::remove_all(FolderOf(run));
        }
    }
}

} // namespace ns3::wsn
