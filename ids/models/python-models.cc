// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/python-models.h"

#include "support/registrations.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>

#include <set>

namespace ns3::wsn
{
namespace
{

std::function<void(const std::string&)> g_pythonImporter;
std::set<std::string> g_importedModels;

} // namespace

void
SetPythonImporter(std::function<void(const std::string& name)> import)
{
    g_pythonImporter = std::move(import);
}

void
ImportIfPython(const std::string& name)
{
    if (name.rfind("python:", 0) != 0 || g_importedModels.count(name) > 0)
    {
        return;
    }
    if (!g_pythonImporter)
    {
        throw Error(fmt::format("the model '{}' needs Python, which this program lacks. Begin the "
                                "same command with 'python -m wsn_ids', or in a checkout with "
                                "'./wsn-ids python -m wsn_ids'.",
                                name));
    }
    g_pythonImporter(name);
    g_importedModels.insert(name);
    Registrations::AddUndo([name] { g_importedModels.erase(name); });
}

} // namespace ns3::wsn
