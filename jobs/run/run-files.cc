// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/run/run-files.h"

#include "helper/scenario/scenario-file.h"

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

/// A resolved scenario has its files as absolute paths, whichever key names them.
void
FindFiles(const toml::node& node, std::set<fs::path>& files)
{
    if (const toml::table* table = node.as_table())
    {
        for (const auto& entry : *table)
        {
            FindFiles(entry.second, files);
        }
    }
    else if (const toml::array* list = node.as_array())
    {
        for (const toml::node& item : *list)
        {
            FindFiles(item, files);
        }
    }
    else if (const fs::path path = node.value_or(""); path.is_absolute())
    {
        files.insert(path);
    }
}

} // namespace

std::set<fs::path>
FilesOf(const Scenario& scenario)
{
    std::set<fs::path> files;
    FindFiles(toml::parse(scenario.resolved), files);
    if (scenario.detection)
    {
        for (const Scenario& training : scenario.detection->simulations)
        {
            const std::vector<fs::path> chain = ReadScenarioFile(training.source, {}).paths;
            files.insert(chain.begin(), chain.end());
            files.merge(FilesOf(training));
        }
    }
    return files;
}

} // namespace ns3::wsn
