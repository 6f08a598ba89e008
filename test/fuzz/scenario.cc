// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/campaign/campaign.h"
#include "test/fuzz/fuzz.h"

#include "ns3/wsn-scenario.h"

namespace ns3::wsn::fuzz
{

/// A scenario or a campaign. What follows a form feed is given as --set.
void
Try(std::string_view input)
{
    const std::size_t cut = input.find('\f');
    const fs::path path = Write("a.toml", input.substr(0, cut));
    std::vector<std::string> overrides;
    if (cut != std::string_view::npos)
    {
        overrides.emplace_back(input.substr(cut + 1));
    }
    Notes notes;
    if (input.find("sweep") == std::string_view::npos)
    {
        ReadScenario(path, overrides, notes);
    }
    else
    {
        ReadCampaign(path, {}, overrides, notes);
    }
}

} // namespace ns3::wsn::fuzz
