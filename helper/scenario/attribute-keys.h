// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ATTRIBUTE_KEYS_H
#define WSN_ATTRIBUTE_KEYS_H

#include "helper/scenario/key-reader.h"

#include "ns3/wsn-setting.h"

#include <array>
#include <set>

// Scenario keys from ns-3 attributes, so that each default, range and help text stands once.
// ns-3 aborts on a bad value, so values are checked here and built with their own type.

namespace ns3::wsn
{

/// Those of LeachNetwork that are keys of [traffic].
inline constexpr std::array TRAFFIC_ATTRIBUTES{"PacketsPerRound",
                                               "BurstProbability",
                                               "BurstRadiusM",
                                               "BurstPackets"};

/// The key by which a scenario sets an attribute: DropProbability is drop_probability, and the Time
/// RoundDuration is round_s. Empty for an attribute that no scenario can set, such as a pointer.
std::string ScenarioKey(const TypeId::AttributeInformation& attribute);

/// Fills in what the setting takes and means, if `key` is an attribute of the type or its parents.
/// Returns whether it is.
bool DescribeKey(const TypeId& type, const std::string& key, Setting& setting);

/// Reads the attribute of that name, under its ScenarioKey.
void ReadAttribute(KeyReader& keys,
                   const TypeId& type,
                   const std::string& name,
                   Settings& settings);

/// Reads a type's attributes, except some; for an attack, election or energy model, its parents'
/// too.
void ReadAttributes(KeyReader& keys,
                    const TypeId& type,
                    Settings& settings,
                    const std::set<std::string>& except = {});

/// The value that has been read for the attribute of that name.
template <typename Value>
auto
Get(const Settings& settings, const char* name)
{
    return dynamic_cast<const Value&>(*settings.at(name)).Get();
}

} // namespace ns3::wsn

#endif // WSN_ATTRIBUTE_KEYS_H
