// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CAMPAIGN_H
#define WSN_CAMPAIGN_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-table.h"

#include <cstdint>
#include <filesystem>

namespace ns3::wsn
{

inline constexpr std::size_t MAX_SETTINGS = 10'000;
inline constexpr const char* SETTING_COLUMN = "setting";

/// A campaign file, read and checked, as the runs that it stands for.
struct Campaign
{
    /// What a run simulates. A setting has one, or one for each run if it draws values at random.
    struct Recipe
    {
        std::string scenario; ///< as TOML, with every default but without a seed
        std::map<std::filesystem::path, std::string> inputs; ///< files it reads → fingerprints
        std::string fingerprint;                             ///< of these
        std::size_t runs{0};
    };

    struct Run
    {
        std::size_t setting;
        std::size_t recipe;
        uint64_t seed;
    };

    std::string source;             ///< the file's path, for messages
    std::vector<std::string> texts; ///< of the file, its base, that one's base, ...
    std::string command;            ///< the shortest that makes these runs
    std::vector<std::string> overrides;
    std::string headline;              ///< the figure that it is about; may be empty
    std::vector<std::string> settings; ///< each is one step of every axis: "a=1, b=2"
    std::vector<Recipe> recipes;
    Table axes;              ///< a row for each setting: its number, then a column for each axis
    std::vector<Run> runs;   ///< setting by setting, with rising seeds
    bool draws{false};       ///< some values are drawn at random
    bool keepsRecords{true}; ///< the runs' records are merged into files
    std::string fingerprint;

    /// "run 7 (a=1, seed 2)"
    std::string NameOf(std::size_t run) const;
    /// The same for two runs, of whatever campaigns, only if one build gives them the same outcome.
    std::string FingerprintOf(std::size_t run) const;
    /// Each once, parted by spaces.
    std::string ListSeeds() const;
    /// `setting` and `scenario`, for each recipe; if it draws values, also the first `run` of that.
    Table Scenarios() const;
    /// A row for each run: its setting with the axes' values. If it draws values, also each key of
    /// the scenario in which runs differ.
    Table DescribeRuns() const;
};

/// Reads the campaign at `path`, or the `copies` of its texts. `overrides` are as for `--set`.
Campaign ReadCampaign(const std::filesystem::path& path,
                      const std::vector<std::string>& copies,
                      const std::vector<std::string>& overrides,
                      Notes& notes);

} // namespace ns3::wsn

#endif // WSN_CAMPAIGN_H
