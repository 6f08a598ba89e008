// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SCENARIO_FILE_H
#define WSN_SCENARIO_FILE_H

#include "helper/scenario/toml-library.h"

#include <filesystem>
#include <string>
#include <vector>

namespace ns3::wsn
{

/// The keys of a scenario or campaign file, with those of its bases and of `--set`.
struct ScenarioFile
{
    /// Where a value comes from: 0 is the last base, each file that extends it counts one more, and
    /// `--set` counts the most.
    std::size_t LayerOf(const toml::node& value) const;
    /// Whether one value was given before the other: in an earlier layer, or higher in its file.
    bool Precedes(const toml::node& first, const toml::node& second) const;
    /// The key, after the file and line of its value, which may be null.
    std::string Locate(const toml::node* value, const std::string& key) const;
    /// Throws the problem, after that.
    [[noreturn]] void Fail(const toml::node* value,
                           const std::string& key,
                           const std::string& problem) const;

    std::vector<std::filesystem::path> paths; ///< the file, its base, that one's base, ...
    std::vector<std::string> texts{};         ///< of those
    toml::table root{};
    std::vector<std::string> swept{}; ///< the keys that a campaign's axes set, or that were drawn
    toml::table removed{}; ///< the keys that were `false` in `root`, which takes a section out
};

/// Whether a value stands in a file, and so has a line.
bool IsInFile(const toml::node& value);

/// Throws if a text of that size is too long to be a scenario.
void RequireScenarioSize(std::uintmax_t bytes, const std::filesystem::path& path);

/// Reads a file and its bases, and applies the `--set` overrides. As far as there are `copies`,
/// they stand for the files' texts.
ScenarioFile ReadScenarioFile(const std::filesystem::path& path,
                              const std::vector<std::string>& overrides,
                              const std::vector<std::string>& copies = {});

} // namespace ns3::wsn

#endif // WSN_SCENARIO_FILE_H
