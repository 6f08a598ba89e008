// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/shipped-scenarios.h"

#include "ns3/wsn-error.h"

#include <algorithm>

namespace ns3::wsn::cli
{

namespace fs = std::filesystem;

std::vector<fs::path>
ShippedScenarios()
{
    const fs::path installed =
        fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "share/wsn-ids/scenarios";
    const fs::path folder = fs::exists(installed) ? installed : WSN_IDS_SOURCE_DIR "/scenarios";
    std::vector<fs::path> paths;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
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
FindScenario(const std::string& argument)
{
    if (argument.find_first_of("./") != std::string::npos || fs::is_regular_file(argument))
    {
        return argument;
    }
    std::vector<std::string> names;
    for (const fs::path& path : ShippedScenarios())
    {
        if (names.emplace_back(path.stem().string()) == argument)
        {
            return path;
        }
    }
    throw Error(DescribeUnknown("scenario", argument, names) + " Or name a TOML file.");
}

} // namespace ns3::wsn::cli
