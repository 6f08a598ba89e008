// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SCENARIO_OVERRIDES_H
#define WSN_SCENARIO_OVERRIDES_H

// Keys and values as a user types them after `--set`.

#include "helper/scenario/toml-library.h"

#include <optional>
#include <string>
#include <vector>

namespace ns3::wsn
{

/// A value as a user would type it, with texts bare. Without `digits`, numbers are exact.
std::string ShowValue(const toml::node& value, std::optional<int> digits = {});

/// "attack[0].share" and "attack.0.share" are both {"attack", "0", "share"}.
std::vector<std::string> SplitKey(std::string key);

/// The value of a key that is spelt as for `--set`, with attacks by number; null if absent.
const toml::node* FindKey(const toml::table& root, const std::string& key);
/// Takes out such a key of a section or of an attack.
void EraseKey(toml::table& root, const std::string& key);

/// Sets a key, spelt as for `--set`. A value from a file keeps its line and its folder.
void SetKey(toml::table& root, const std::string& key, toml::node&& value);

/// Each is "KEY=VALUE".
void ApplyOverrides(toml::table& root, const std::vector<std::string>& overrides);

} // namespace ns3::wsn

#endif // WSN_SCENARIO_OVERRIDES_H
