// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/seeds.h"

#include "datasets/table/numbers.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <sstream>

namespace ns3::wsn
{

std::string
NameOfSeed(uint64_t rngRun, uint64_t rngSeed)
{
    return rngSeed == 1 ? fmt::to_string(rngRun) : fmt::format("{}/{}", rngRun, rngSeed);
}

std::vector<Column>
SeedColumns()
{
    return {{SEED_COLUMN,
             Column::Type::Integer,
             Role::Key,
             "",
             "The run's seed. Runs of one seed share their layout"},
            {RNG_SEED_COLUMN,
             Column::Type::Integer,
             Role::Key,
             "",
             "ns-3's RngSeed, the other part of the seed"}};
}

std::vector<std::string>
SeedsOf(const Table& table)
{
    // The columns are there after a trip through CSV too, and are right after rows were taken out.
    const Column* runs = table.Find(SEED_COLUMN);
    const Column* rngSeeds = table.Find(RNG_SEED_COLUMN);
    std::set<std::string> seeds;
    if (runs != nullptr && !runs->values.empty() && table.metadata.count(VIEW_KEY) > 0)
    {
        std::set<std::pair<uint64_t, uint64_t>> pairs;
        for (std::size_t row = 0; row < table.Rows(); ++row)
        {
            const double rngSeed = rngSeeds != nullptr ? rngSeeds->values[row] : 1;
            if (runs->values[row] >= 0 && rngSeed >= 0)
            {
                pairs.emplace(runs->values[row], rngSeed);
            }
        }
        for (const auto& [rngRun, rngSeed] : pairs)
        {
            seeds.insert(NameOfSeed(rngRun, rngSeed));
        }
    }
    else if (const auto found = table.metadata.find(SEED_KEY); found != table.metadata.end())
    {
        std::istringstream words(found->second);
        seeds.insert(std::istream_iterator<std::string>(words), {});
    }
    return {seeds.begin(), seeds.end()};
}

bool
HasRngSeeds(const Table& table)
{
    const std::vector<std::string> seeds = SeedsOf(table);
    return std::any_of(seeds.begin(), seeds.end(), [](const std::string& seed) {
        return seed.find('/') != std::string::npos;
    });
}

void
AddSeedColumns(Table& table, bool withRngSeed)
{
    const std::vector<std::string> seeds = SeedsOf(table);
    const std::string seed = seeds.size() == 1 ? seeds.front() : "";
    const std::size_t slash = seed.find('/');
    std::vector<Column> columns = SeedColumns();
    columns[0].values.assign(table.Rows(),
                             ParseNumber<double>(seed.substr(0, slash)).value_or(NAN));
    columns[1].values.assign(
        table.Rows(),
        slash == std::string::npos ? 1 : ParseNumber<double>(seed.substr(slash + 1)).value_or(NAN));
    columns.resize(withRngSeed ? 2 : 1);
    for (Column& column : columns)
    {
        if (table.Find(column.name) == nullptr)
        {
            table.columns.push_back(std::move(column));
        }
    }
}

std::vector<double>
ExactHeadDistances(const Table& table)
{
    const Column* column = table.Find("dist_to_head_m");
    std::vector<double> distancesM = column != nullptr ? column->values : std::vector<double>();
    // Rounded numbers, such as those of reports and of the published WSN-DS, can agree by chance.
    const auto isRounded = [](double distanceM) {
        constexpr int MICROMETRE_DECIMALS = 6;
        return std::isnan(distanceM) || RoundTo(distanceM, MICROMETRE_DECIMALS) == distanceM ||
               static_cast<float>(distanceM) == distanceM;
    };
    if (std::all_of(distancesM.begin(), distancesM.end(), isRounded))
    {
        return {};
    }
    std::replace_if(distancesM.begin(), distancesM.end(), isRounded, NAN);
    return distancesM;
}

} // namespace ns3::wsn
