// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SHIPPED_SCENARIOS_H
#define WSN_SHIPPED_SCENARIOS_H

#include <filesystem>
#include <string>
#include <vector>

namespace ns3::wsn::cli
{

/// The files that a bare name can pick, in alphabetical order.
std::vector<std::filesystem::path> ShippedScenarios();

/// A bare word that names no file, such as "demo", is one of the scenarios that come with the
/// program.
std::filesystem::path FindScenario(const std::string& argument);

} // namespace ns3::wsn::cli

#endif // WSN_SHIPPED_SCENARIOS_H
