// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-seeds.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-features.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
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

void
RequireOtherData(const Table& training, const Table& tested)
{
    RequireOtherSeed(SeedsOf(training), training.source, tested);
    const auto sameValue = [](double a, double b) {
        return a == b || (std::isnan(a) && std::isnan(b));
    };
    const auto differs = [&](const Column& column) {
        const Column* other = tested.Find(column.name);
        return IsFeature(column) && other != nullptr &&
               !std::equal(column.values.begin(),
                           column.values.end(),
                           other->values.begin(),
                           sameValue);
    };
    const auto shared = [&](const Column& column) {
        return IsFeature(column) && tested.Find(column.name) != nullptr;
    };
    const std::vector<Column>& columns = training.columns;
    if (training.Rows() == tested.Rows() && std::any_of(columns.begin(), columns.end(), shared) &&
        std::none_of(columns.begin(), columns.end(), differs))
    {
        throw Error(fmt::format(
            "{} and {} hold the same rows, so the detector would be scored on what it learned "
            "from. Test on other data, or cross-validate with 'wsn-ids evaluate'.",
            training.source,
            tested.source));
    }
}

} // namespace ns3::wsn
