// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/shipped-scenarios.h"

#include "ns3/wsn-error.h"

#include <algorithm>

namespace ns3::wsn::cli
{

namespace fs = std::filesystem;

fs::path
FindScenario(const std::string& argument)
{
    if (argument.find_first_of("./") != std::string::npos || fs::is_regular_file(argument))
    {
        return argument;
    }
    const fs::path installed =
        fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "share/wsn-ids/scenarios";
    const fs::path folder = fs::exists(installed) ? installed : WSN_IDS_SOURCE_DIR "/scenarios";
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
    {
        if (entry.is_regular_file() && names.emplace_back(entry.path().stem().string()) == argument)
        {
            return entry.path();
        }
    }
    std::sort(names.begin(), names.end());
    throw Error(DescribeUnknown("scenario", argument, names) + " Or name a TOML file.");
}

} // namespace ns3::wsn::cli
