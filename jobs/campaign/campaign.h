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
inline constexpr std::size_t MAX_RUNS = 100'000;
inline constexpr const char* SETTING_COLUMN = "setting";

/// A campaign file, read and checked, as the runs that it stands for.
struct Campaign
{
    /// One step of every axis.
    struct Setting
    {
        std::string name;     ///< "a=1, b=2"
        std::string scenario; ///< as TOML, with every default but without a seed
        std::map<std::filesystem::path, std::string> inputs; ///< files it reads → fingerprints
        std::string fingerprint;                             ///< of these
    };

    struct Run
    {
        std::size_t setting;
        uint64_t seed;
    };

    std::string source;             ///< the file's path, for messages
    std::vector<std::string> texts; ///< of the file, its base, that one's base, ...
    std::vector<Setting> settings;
    Table axes;            ///< a row for each setting: its number, then a column for each axis
    std::vector<Run> runs; ///< setting by setting, with rising seeds
    std::size_t seeds{0};  ///< the number of runs of each setting
    std::string fingerprint;

    /// "run 7 (a=1, seed 2)"
    std::string NameOf(std::size_t run) const;
    /// The same for two runs, of whatever campaigns, only if one build gives them the same outcome.
    std::string FingerprintOf(std::size_t run) const;
    /// Each once, parted by spaces.
    std::string ListSeeds() const;
    /// `setting` and `scenario`.
    Table Scenarios() const;
};

/// Reads the campaign at `path`, or the `copies` of its texts. `overrides` are as for `--set`.
Campaign ReadCampaign(const std::filesystem::path& path,
                      const std::vector<std::string>& copies,
                      const std::vector<std::string>& overrides,
                      Notes& notes);

} // namespace ns3::wsn

#endif // WSN_CAMPAIGN_H
