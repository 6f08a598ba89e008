// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SHIPPED_SCENARIOS_H
#define WSN_SHIPPED_SCENARIOS_H

#include <filesystem>
#include <string>
#include <vector>

namespace ns3::wsn
{

/// The files that a bare name can pick, in alphabetical order.
std::vector<std::filesystem::path> ShippedScenarios();

/// A bare word, such as "demo", is a shipped scenario. Anything else is a path from `folder`.
std::filesystem::path FindScenario(const std::string& name, const std::filesystem::path& folder);

/// As on the command line, where a bare word may also name a file in the working folder.
std::filesystem::path FindScenario(const std::string& argument);

} // namespace ns3::wsn

#endif // WSN_SHIPPED_SCENARIOS_H
