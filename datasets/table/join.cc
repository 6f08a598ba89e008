// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/join.h"

#include "datasets/layouts/labels.h"
#include "datasets/table/numbers.h"
#include "datasets/table/seeds.h"
#include "datasets/table/spelling.h"

#include "ns3/wsn-records.h"

#include <boost/container_hash/hash.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <set>
#include <unordered_set>
#include <utility>

namespace ns3::wsn
{
namespace
{

using Parts = std::vector<Table>;

Parts::const_iterator
FirstWith(const Parts& parts, const std::string& name, bool present = true)
{
    return std::find_if(parts.begin(), parts.end(), [&](const Table& part) {
        return (part.Find(name) != nullptr) == present;
    });
}

void
RequireLabelsInAllOrNone(const Parts& parts)
{
    const auto with = FirstWith(parts, LABEL_COLUMN);
    const auto without = FirstWith(parts, LABEL_COLUMN, false);
    if (with != parts.end() && without != parts.end())
    {
        throw Error(fmt::format("{} has a label column, but {} has none. Give the column one name "
                                "in both, or read them apart.",
                                with->source,
                                without->source));
    }
}

void
AddConstant(Table& table, Column column, double value)
{
    if (table.Find(column.name) == nullptr)
    {
        column.values.assign(table.Rows(), value);
        table.columns.push_back(std::move(column));
    }
}

/// Returns them all, as SEED_KEY has them.
std::string
GiveRowsTheirSeeds(Parts& parts)
{
    std::set<std::string> all;
    for (const Table& part : parts)
    {
        const std::vector<std::string> seeds = SeedsOf(part);
        all.insert(seeds.begin(), seeds.end());
    }
    const bool withRngSeed = std::any_of(parts.begin(), parts.end(), HasRngSeeds);
    for (std::size_t i = 0; i < parts.size() && !all.empty(); ++i)
    {
        AddSeedColumns(parts[i], withRngSeed);
    }
    return fmt::to_string(fmt::join(all, " "));
}

/// Files that were cut from one dataset share its runs. But no run has a node twice in a round,
/// so a file that repeats an earlier one's is of other runs, and they are numbered on.
void
TellRunsApart(Parts& parts)
{
    using Key = std::array<double, 3>;
    std::unordered_set<Key, boost::hash<Key>> earlier;
    double offset = 0; // a file goes on as the one before it, unless that repeats a key
    double nextRun = 0;
    for (Table& part : parts)
    {
        Column* runs = part.Find("run");
        const Column* rounds = part.Find("round");
        const Column* nodes = part.Find("node");
        if (runs == nullptr || rounds == nullptr || nodes == nullptr ||
            runs->type == Column::Type::Category)
        {
            return;
        }
        const auto keyOf = [&](std::size_t row) {
            return Key{runs->values[row] + offset, rounds->values[row], nodes->values[row]};
        };
        for (std::size_t row = 0; row < part.Rows(); ++row)
        {
            if (earlier.count(keyOf(row)) > 0)
            {
                offset = nextRun;
                break;
            }
        }
        for (std::size_t row = 0; row < part.Rows(); ++row)
        {
            earlier.insert(keyOf(row));
            runs->values[row] += offset;
            nextRun = std::max(nextRun, runs->values[row] + 1);
        }
    }
}

Metadata
SharedMetadata(const Parts& parts, Notes& notes)
{
    Metadata shared = parts.front().metadata;
    const Table* viewed = nullptr;
    for (const Table& part : parts)
    {
        KeepSharedMetadata(shared, part.metadata);
        if (part.metadata.count(VIEW_KEY) == 0)
        {
            continue;
        }
        if (viewed != nullptr && viewed->metadata.at(VIEW_KEY) != part.metadata.at(VIEW_KEY))
        {
            throw Error(fmt::format("{} has the '{}' view of the counters, but {} has the '{}' "
                                    "view. Name files of one view.",
                                    viewed->source,
                                    viewed->metadata.at(VIEW_KEY),
                                    part.source,
                                    part.metadata.at(VIEW_KEY)));
        }
        viewed = &part;
    }
    if (viewed != nullptr)
    {
        shared[VIEW_KEY] = viewed->metadata.at(VIEW_KEY);
    }
    if (DropPartialTiming(shared))
    {
        notes.emplace_back("the files differ in the timing of their rounds, so --context cannot be "
                           "used on them together.");
    }
    return shared;
}

/// A column of empty cells is of either kind, and is a feature only if it is one in every part.
Column
Agree(Parts& parts, const std::string& name)
{
    const auto filled = std::find_if(parts.begin(), parts.end(), [&](const Table& part) {
        return !IsAllMissing(part.Get(name).values);
    });
    const Column& model = (filled == parts.end() ? parts.front() : *filled).Get(name);
    Column agreed{name, model.type, model.role, model.unit, model.description};
    for (Table& part : parts)
    {
        Column& column = part.Get(name);
        column.type = IsAllMissing(column.values) ? agreed.type : column.type;
        agreed.role = agreed.role == Role::Feature ? column.role : agreed.role;
    }
    return agreed;
}

std::vector<Column>
SharedColumns(Parts& parts, const std::string& source, Notes& notes)
{
    std::vector<Column> shared;
    std::set<std::string> leftOut;
    for (const Table& part : parts)
    {
        for (const std::string& name : part.ColumnNames())
        {
            if (&part == &parts.front() && FirstWith(parts, name, false) == parts.end())
            {
                shared.push_back(Agree(parts, name));
            }
            else if (std::none_of(shared.begin(), shared.end(), [&](const Column& column) {
                         return column.name == name;
                     }))
            {
                leftOut.insert(name);
            }
        }
    }
    if (!leftOut.empty() && std::none_of(shared.begin(), shared.end(), [](const Column& column) {
            return column.role == Role::Feature;
        }))
    {
        throw Error(
            fmt::format("{} have no feature in common. Name files with the same columns.", source));
    }
    if (!leftOut.empty())
    {
        notes.push_back(fmt::format("left out, since not all of {} have them: '{}'.",
                                    source,
                                    fmt::join(leftOut, "', '")));
    }
    return shared;
}

} // namespace

void
KeepSharedMetadata(Metadata& metadata, const Metadata& other)
{
    Metadata shared;
    std::set_intersection(metadata.begin(),
                          metadata.end(),
                          other.begin(),
                          other.end(),
                          std::inserter(shared, shared.end()));
    metadata = std::move(shared);
}

bool
DropPartialTiming(Metadata& metadata)
{
    const std::vector<std::string> keys = RoundTiming::Keys();
    Metadata rest = metadata;
    for (const std::string& key : keys)
    {
        rest.erase(key);
    }
    const std::size_t present = metadata.size() - rest.size();
    if (present == 0 || present == keys.size() - 1)
    {
        return false;
    }
    metadata = std::move(rest);
    return true;
}

void
RequireLabelsOfOneKind(const Parts& parts)
{
    const Table* coded = nullptr;
    const Table* named = nullptr;
    for (const Table& part : parts)
    {
        if (const Column* label = part.Find(LABEL_COLUMN))
        {
            const auto counts = CountClassRows(*label);
            const auto has = [&](const auto& test) {
                return std::any_of(counts.begin(), counts.end(), [&](const auto& count) {
                    return test(count.first);
                });
            };
            if (has(IsClassCode))
            {
                coded = &part;
            }
            else if (has([](const std::string& name) { return name != NORMAL_LABEL; }))
            {
                named = &part;
            }
        }
    }
    if (coded != nullptr && named != nullptr)
    {
        throw Error(fmt::format("{} has class codes, and {} has names, so which is which would be "
                                "a guess. Write the labels of both as names, or of both as codes.",
                                coded->source,
                                named->source));
    }
}

Table
JoinTables(Parts parts, const std::string& source, Notes& notes)
{
    if (parts.size() == 1)
    {
        return std::move(parts.front());
    }
    RequireLabelsInAllOrNone(parts);
    RequireLabelsOfOneKind(parts);
    Table joined{{}, SharedMetadata(parts, notes), parts.front().source};
    if (const std::string seeds = GiveRowsTheirSeeds(parts); !seeds.empty())
    {
        joined.metadata[SEED_KEY] = seeds;
    }
    const bool resampled = FirstWith(parts, SYNTHETIC_COLUMN) != parts.end();
    for (Table& part : parts)
    {
        SpellLike(part, parts.front().Select({}));
        if (resampled)
        {
            AddConstant(part, {SYNTHETIC_COLUMN, Column::Type::Integer, Role::Truth}, 0);
        }
    }
    TellRunsApart(parts);
    joined.columns = SharedColumns(parts, source, notes);
    for (Table& part : parts)
    {
        SpellLike(part, joined); // for the texts that the first part lacks
        joined.Append(std::exchange(part, {}));
    }
    joined.source = source;
    return joined;
}

} // namespace ns3::wsn
