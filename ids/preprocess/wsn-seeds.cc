// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-seeds.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>

namespace ns3::wsn
{

std::vector<std::string>
SeedsOf(const Table& table)
{
    const auto found = table.metadata.find(SEED_KEY);
    std::istringstream seeds(found == table.metadata.end() ? "" : found->second);
    return {std::istream_iterator<std::string>(seeds), {}};
}

std::optional<std::string>
WhySeedsOverlap(const std::vector<std::string>& trainingSeeds,
                const std::string& trainedOn,
                const Table& tested)
{
    for (const std::string& seed : SeedsOf(tested))
    {
        if (std::find(trainingSeeds.begin(), trainingSeeds.end(), seed) != trainingSeeds.end())
        {
            return fmt::format(
                "{} and {} both come from seed {}, so the detector would be scored on the network "
                "that it learned from. Simulate one of them with another --seed.",
                trainedOn,
                tested.source,
                seed);
        }
    }
    return std::nullopt;
}

void
RequireOtherSeed(const std::vector<std::string>& trainingSeeds,
                 const std::string& trainedOn,
                 const Table& tested)
{
    if (const std::optional<std::string> reason = WhySeedsOverlap(trainingSeeds, trainedOn, tested))
    {
        throw Error(*reason);
    }
}

} // namespace ns3::wsn
