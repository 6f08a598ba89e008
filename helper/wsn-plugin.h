// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PLUGIN_H
#define WSN_PLUGIN_H

#include "ns3/wsn-version.h"

#include <filesystem>
#include <vector>

/// Begins the function in which a plug-in registers its counters, classifiers and judges. Attacks
/// and elections need only NS_OBJECT_ENSURE_REGISTERED.
#define WSN_IDS_PLUGIN()                                                                           \
    extern "C" const char* WsnIdsPluginVersion()                                                   \
    {                                                                                              \
        return ns3::wsn::VERSION;                                                                  \
    }                                                                                              \
    extern "C" void WsnIdsPluginRegister()

namespace ns3::wsn
{

/// Loads a shared library that is linked to this one, and calls its WSN_IDS_PLUGIN. Throws if it
/// cannot be loaded, or adds nothing.
void LoadPlugin(const std::filesystem::path& file);

/// The absolute paths of those that are in use.
std::vector<std::filesystem::path> ListPlugins();

} // namespace ns3::wsn

#endif // WSN_PLUGIN_H
