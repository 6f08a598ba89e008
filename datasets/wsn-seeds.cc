// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-seeds.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-records.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <sstream>

namespace ns3::wsn
{

std::vector<std::string>
SeedsOf(const Table& table)
{
    // The column is there after a trip through CSV too, and is right after rows were taken out.
    const Column* column = table.Find(SEED_COLUMN);
    if (column != nullptr && !column->values.empty() && table.metadata.count(VIEW_KEY) > 0)
    {
        std::set<double> distinct;
        std::copy_if(column->values.begin(),
                     column->values.end(),
                     std::inserter(distinct, distinct.end()),
                     [](double seed) { return !std::isnan(seed); });
        std::vector<std::string> seeds;
        seeds.reserve(distinct.size());
        for (const double seed : distinct)
        {
            seeds.push_back(fmt::format("{:.0f}", seed));
        }
        return seeds;
    }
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
