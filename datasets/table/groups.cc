// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/groups.h"

#include "datasets/table/features.h"
#include "datasets/table/lists.h"
#include "datasets/table/seeds.h"
#include "support/parallel-for.h"

#include <boost/pending/disjoint_sets.hpp>

#include <cmath>
#include <numeric>
#include <string_view>
#include <unordered_map>

namespace ns3::wsn
{
namespace
{

/// To about four digits. The steps' edges are off the halves, where rounded data would lie on them.
double
Coarse(double value)
{
    constexpr double STEPS = 1 << 13;
    int exponent = 0;
    const double fraction = std::frexp(value, &exponent);
    return value == 0 ? 0 : std::floor(fraction * STEPS + 0.4567) / STEPS * (value / fraction);
}

/// A category counts by its text, so that the hashes of two tables can be compared.
std::vector<uint64_t>
HashRows(const std::vector<const Column*>& columns, std::size_t rows, bool coarse = false)
{
    const std::hash<std::string_view> hash;
    std::vector<uint64_t> hashes(rows);
    constexpr std::size_t BLOCK_ROWS = 64;
    const std::size_t width = columns.size();
    ParallelForBlocks(rows, BLOCK_ROWS, [&](std::size_t begin, std::size_t end) {
        std::vector<uint64_t> cells((end - begin) * width);
        for (std::size_t i = 0; i < width; ++i)
        {
            const Column& column = *columns[i];
            for (std::size_t row = begin; row < end; ++row)
            {
                const double value = column.values[row];
                cells[(row - begin) * width + i] =
                    std::isnan(value)     ? ~uint64_t{0}
                    : column.IsCategory() ? hash(column.categories[static_cast<std::size_t>(value)])
                                          : std::hash<double>()(coarse ? Coarse(value) : value);
            }
        }
        for (std::size_t row = begin; row < end; ++row)
        {
            const uint64_t* own = cells.data() + (row - begin) * width;
            hashes[row] = hash({reinterpret_cast<const char*>(own), width * sizeof(uint64_t)});
        }
    });
    return hashes;
}

bool
NamesTheRun(const Column& column)
{
    return column.name == RUN_COLUMN || column.name == SEED_COLUMN ||
           column.name == RNG_SEED_COLUMN || column.name == ROW_ID_COLUMN;
}

/// Hashes each row without the columns that name its run, or number it.
std::vector<uint64_t>
HashRecords(const Table& table, bool withTruth = false)
{
    std::vector<const Column*> columns;
    for (const Column& column : table.columns)
    {
        if ((withTruth || column.role != Role::Truth) && !NamesTheRun(column))
        {
            columns.push_back(&column);
        }
    }
    return HashRows(columns, table.Rows());
}

Groups
GroupEqual(const std::vector<uint64_t>& keys)
{
    std::unordered_map<uint64_t, uint32_t> numbers;
    std::vector<uint32_t> ofRow = Transformed(keys, [&](uint64_t key) {
        return numbers.try_emplace(key, numbers.size()).first->second;
    });
    return {std::move(ofRow), numbers.size()};
}

/// Joins the groups that have one key.
Groups
Join(const Groups& groups, const std::vector<uint64_t>& keyOfGroup)
{
    return GroupEqual(Transformed(groups.ofRow, [&](uint32_t group) { return keyOfGroup[group]; }));
}

Groups
Join(const Groups& groups, boost::disjoint_sets_with_storage<>& sets)
{
    std::vector<uint64_t> roots(groups.count);
    for (std::size_t group = 0; group < groups.count; ++group)
    {
        roots[group] = sets.find_set(group);
    }
    return Join(groups, roots);
}

/// Joins the groups that have the values of those columns in common. The first may be missing.
Groups
JoinOverlapping(const Groups& groups, const std::vector<const Column*>& columns)
{
    const Groups others = GroupEqual(HashRows(columns, groups.ofRow.size()));
    boost::disjoint_sets_with_storage<> sets(groups.count + others.count);
    for (std::size_t row = 0; row < groups.ofRow.size(); ++row)
    {
        if (!std::isnan(columns.front()->values[row]))
        {
            sets.union_set(std::size_t{groups.ofRow[row]}, groups.count + others.ofRow[row]);
        }
    }
    return Join(groups, sets);
}

} // namespace

std::vector<uint64_t>
HashFeatures(const Table& table, bool coarse)
{
    const auto columnOf = [&](const std::string& name) { return &table.Get(name); };
    return HashRows(Transformed(FeatureNames(table), columnOf), table.Rows(), coarse);
}

Groups
SingleRows(const Table& table)
{
    Groups groups{std::vector<uint32_t>(table.Rows()), table.Rows()};
    std::iota(groups.ofRow.begin(), groups.ofRow.end(), 0);
    return groups;
}

Groups
IdenticalRows(const Table& table)
{
    return GroupEqual(HashFeatures(table));
}

Groups
RepeatedRows(const Table& table)
{
    return GroupEqual(HashRecords(table, true));
}

Groups
GroupBy(const Column& column)
{
    return GroupEqual(HashRows({&column}, column.values.size()));
}

Groups
JoinRepeats(const Table& table, const Groups& runs)
{
    const std::vector<uint64_t> hashes = HashRecords(table);
    std::vector<uint64_t> sums(runs.count);
    for (std::size_t row = 0; row < hashes.size(); ++row)
    {
        sums[runs.ofRow[row]] += hashes[row];
    }
    Groups joined = Join(runs, sums);
    const Column* seeds = table.Find(SEED_COLUMN);
    if (seeds != nullptr)
    {
        const Column* rngSeeds = table.Find(RNG_SEED_COLUMN);
        joined = JoinOverlapping(joined, {seeds, rngSeeds != nullptr ? rngSeeds : seeds});
    }
    const auto isMissing = [](double seed) { return std::isnan(seed); };
    if (seeds == nullptr || std::any_of(seeds->values.begin(), seeds->values.end(), isMissing))
    {
        Column distances{};
        distances.values = ExactHeadDistances(table);
        joined = distances.values.empty() ? joined : JoinOverlapping(joined, {&distances});
    }
    return joined;
}

Groups
GroupByUser(const Table& table, const Column& named)
{
    return named.name == RUN_COLUMN ? JoinRepeats(table, GroupBy(named)) : GroupBy(named);
}

Groups
JoinNearRepeats(const Table& table, const Groups& runs)
{
    // A row is credited to the first run that has it, which keeps the work linear in the rows.
    const std::vector<uint64_t> hashes = HashRecords(table);
    std::unordered_map<uint64_t, uint32_t> firstRun;
    std::map<std::pair<uint32_t, uint32_t>, std::size_t> sharedRows;
    std::vector<std::size_t> sizes(runs.count);
    for (std::size_t row = 0; row < hashes.size(); ++row)
    {
        const uint32_t run = runs.ofRow[row];
        ++sizes[run];
        ++sharedRows[{run, firstRun.try_emplace(hashes[row], run).first->second}];
    }

    boost::disjoint_sets_with_storage<> sets(runs.count);
    for (const auto& [pair, rows] : sharedRows)
    {
        if (2 * rows > std::min(sizes[pair.first], sizes[pair.second]))
        {
            sets.union_set(pair.first, pair.second);
        }
    }
    return Join(runs, sets);
}

} // namespace ns3::wsn
