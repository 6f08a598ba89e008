// SPDX-License-Identifier: GPL-2.0-or-later

#include "helper/scenario/shipped-scenarios.h"

#include "support/own-files.h"

#include "ns3/wsn-error.h"

#include <algorithm>

namespace ns3::wsn
{

namespace fs = std::filesystem;

std::vector<fs::path>
ShippedScenarios()
{
    std::vector<fs::path> paths;
    for (const fs::directory_entry& entry : fs::directory_iterator(DataFolder("scenarios")))
    {
        if (entry.path().extension() == ".toml")
        {
            paths.push_back(entry.path());
        }
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

fs::path
FindScenario(const std::string& name, const fs::path& folder)
{
    if (name.find_first_of("./") != std::string::npos)
    {
        return folder / name;
    }
    std::vector<std::string> names;
    for (const fs::path& path : ShippedScenarios())
    {
        if (names.emplace_back(path.stem().string()) == name)
        {
            return path;
        }
    }
    throw Error(DescribeUnknown("scenario", name, names) + " Or name a TOML file, with its .toml.");
}

fs::path
FindScenario(const std::string& argument)
{
    return fs::is_regular_file(argument) ? fs::path(argument) : FindScenario(argument, {});
}

} // namespace ns3::wsn
