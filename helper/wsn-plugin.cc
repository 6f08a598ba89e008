// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-plugin.h"

#include "model/network/named-types.h"
#include "support/fingerprint.h"
#include "support/registrations.h"

#include "ns3/wsn-error.h"

#include "ns3/type-id.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <list>
#include <utility>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

/// ns-3 cannot forget a type, so a plug-in stays in the process. It may be in use or not.
struct Plugin
{
    fs::path path;
    std::string fingerprint;
    void (*registerAll)(){nullptr};
    std::string fault{}; ///< why it cannot be used, if it cannot
    bool inUse{false};
};

std::list<Plugin> g_plugins;

Plugin&
OpenPlugin(const fs::path& path, const std::string& fingerprint)
{
    const auto types = TypeId::GetRegisteredN();
    void* library = nullptr;
    // Its static objects are made only once, so what they register must outlast the job.
    static auto& forGood = *new Registrations;
    forGood.Collect([&] { library = dlopen(path.c_str(), RTLD_NOW); });
    if (library == nullptr)
    {
        throw Error(fmt::format("cannot load the plug-in: {}. Build it against this wsn-ids, as "
                                "'./wsn-ids plugin FILE.cc' does.",
                                dlerror()));
    }

    Plugin& plugin = g_plugins.emplace_back(Plugin{path, fingerprint});
    bool addsType = false;
    for (auto i = types; i < TypeId::GetRegisteredN(); ++i)
    {
        PluginTypes()[TypeId::GetRegistered(i)] = &plugin.inUse;
        addsType = addsType || TypeId::GetRegistered(i).HasConstructor();
    }
    plugin.registerAll = reinterpret_cast<void (*)()>(dlsym(library, "WsnIdsPluginRegister"));
    const auto version = reinterpret_cast<const char* (*)()>(dlsym(library, "WsnIdsPluginVersion"));
    if (version != nullptr && std::string(version()) != VERSION)
    {
        plugin.fault = fmt::format("was built for wsn-ids {}, and this is {}. Build it again.",
                                   version(),
                                   VERSION);
    }
    else if (plugin.registerAll == nullptr && !addsType)
    {
        plugin.fault =
            "adds nothing. Give attacks and elections an AddConstructor, register them with "
            "NS_OBJECT_ENSURE_REGISTERED, and all else in WSN_IDS_PLUGIN().";
    }
    return plugin;
}

Plugin&
FindPlugin(const fs::path& path)
{
    const std::string fingerprint = FingerprintOfFile(path);
    for (Plugin& plugin : g_plugins)
    {
        if (plugin.fingerprint == fingerprint)
        {
            return plugin;
        }
        if (plugin.path == path)
        {
            throw Error(fmt::format("{} has changed since this process loaded it, and cannot be "
                                    "loaded twice. Start Python anew.",
                                    path.string()));
        }
    }
    return OpenPlugin(path, fingerprint);
}

} // namespace

void
LoadPlugin(const fs::path& file)
{
    if (!fs::is_regular_file(file))
    {
        throw Error(fmt::format("{}: there is no such plug-in. Name its .so file.", file.string()));
    }
    Plugin& plugin = FindPlugin(fs::canonical(file));
    if (!plugin.fault.empty())
    {
        throw Error(fmt::format("the plug-in {} {}", file.string(), plugin.fault));
    }
    if (std::exchange(plugin.inUse, true))
    {
        return;
    }
    Registrations::AddUndo([&plugin] { plugin.inUse = false; });
    AddToFingerprintOfBuild(plugin.fingerprint);
    if (plugin.registerAll != nullptr)
    {
        plugin.registerAll();
    }
}

std::vector<fs::path>
ListPlugins()
{
    std::vector<fs::path> paths;
    for (const Plugin& plugin : g_plugins)
    {
        if (plugin.inUse)
        {
            paths.push_back(plugin.path);
        }
    }
    return paths;
}

} // namespace ns3::wsn
