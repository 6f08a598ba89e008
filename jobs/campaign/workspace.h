// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CAMPAIGN_WORKSPACE_H
#define WSN_CAMPAIGN_WORKSPACE_H

#include "jobs/campaign/campaign.h"
#include "support/checkpoints.h"
#include "support/job-folder.h"
#include "support/signal-cleanup.h"

#include <boost/interprocess/sync/file_lock.hpp>

#include <filesystem>
#include <functional>
#include <optional>

namespace ns3::wsn
{

/**
 * What a sweep keeps in its output folder until it is merged: its plan, a lock, and its finished
 * runs as checkpoints.
 */
class Workspace
{
  public:
    /// Fills a new, empty folder.
    using Maker = std::function<void(const std::filesystem::path& folder)>;

    /// The copies of the campaign's texts, which jobs that start later go by.
    static std::vector<std::string> CampaignIn(const std::filesystem::path& out);

    /// Touches nothing yet. An empty `out` means the folder under wsn-ids-out/ in which this
    /// campaign is unfinished, or else a new one. Throws if the results could not go there.
    Workspace(const Campaign& campaign, std::filesystem::path out, bool force);

    /// Makes it this campaign's, locks others out, and drops the runs that are damaged.
    void Claim();
    /// Enters one that was claimed earlier: `alone`, or beside others that only add runs.
    void Join(bool alone);

    /// Unlocks it for Slurm's jobs. Their merge stores `command` in place of its own.
    void HandOver(const std::string& command);
    std::string GetCommand() const;

    const Campaign& GetCampaign() const;
    const std::filesystem::path& GetOut() const;
    std::vector<std::size_t> ListUnfinished() const;
    std::filesystem::path FolderOf(std::size_t run) const;

    void AddRun(std::size_t run, const Maker& make) const;
    /// Moves what `make` writes to the output folder, and removes the workspace. Returns the names.
    std::vector<std::string> Publish(const Maker& make);

  private:
    std::filesystem::path Path(const char* name) const;
    std::filesystem::path NewScratchFolder(const std::string& name) const;
    /// The folder is removed if `make` throws.
    std::filesystem::path FillScratchFolder(const std::string& name, const Maker& make) const;
    Checkpoints Runs() const;
    PendingFolder OpenFolder() const;
    void Lock(bool alone);
    void DropOtherRuns() const;
    void DropDamagedRuns() const;

    const Campaign& m_campaign;
    std::string m_stem; ///< of a new folder's name
    std::filesystem::path m_out;
    bool m_force;
    boost::interprocess::file_lock m_lock;
    std::optional<RemoveOnSignal> m_scratch; ///< while no other sweep may write there
};

} // namespace ns3::wsn

#endif // WSN_CAMPAIGN_WORKSPACE_H
