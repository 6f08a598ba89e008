// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/join.h"

#include "datasets/layouts/labels.h"
#include "datasets/table/features.h"
#include "datasets/table/lists.h"
#include "datasets/table/match-names.h"
#include "datasets/table/numbers.h"
#include "datasets/table/row-timing.h"
#include "datasets/table/seeds.h"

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
RequireLabelsOfOneKind(const Parts& parts)
{
    const Table* coded = nullptr;
    const Table* named = nullptr;
    for (const Table& part : parts)
    {
        const Column* label = part.Find(LABEL_COLUMN);
        if (label == nullptr)
        {
            return;
        }
        bool hasCodes = false;
        bool hasAttacks = false;
        for (const auto& [name, rows] : CountClassRows(*label))
        {
            hasCodes = hasCodes || IsClassCode(name);
            hasAttacks = hasAttacks || name != NORMAL_LABEL;
        }
        coded = hasCodes ? &part : coded;
        named = hasAttacks && !hasCodes ? &part : named;
    }
    if (coded != nullptr && named != nullptr)
    {
        throw Error(fmt::format("{} has class codes, and {} has names, so which is which would be "
                                "a guess. Write the labels of both as names, or of both as codes.",
                                coded->source,
                                named->source));
    }
}

bool
HasOnlyFeaturesAndLabel(const Table& part)
{
    return std::all_of(part.columns.begin(), part.columns.end(), [](const Column& column) {
        return column.role == Role::Feature || column.name == LABEL_COLUMN;
    });
}

/// Lists the seeds of all the parts in `metadata`, and gives the parts' rows theirs.
void
KeepSeeds(Parts& parts, Metadata& metadata)
{
    std::set<std::string> all;
    for (const Table& part : parts)
    {
        const std::vector<std::string> seeds = SeedsOf(part);
        all.insert(seeds.begin(), seeds.end());
    }
    if (all.empty())
    {
        return;
    }
    metadata[SEED_KEY] = fmt::to_string(fmt::join(all, " "));
    if (!std::all_of(parts.begin(), parts.end(), HasOnlyFeaturesAndLabel))
    {
        const bool withRngSeed = std::any_of(parts.begin(), parts.end(), HasRngSeeds);
        for (Table& part : parts)
        {
            AddSeedColumns(part, withRngSeed);
        }
    }
}

/// Files that were cut from one dataset share its run numbers. A file that repeats a run, round and
/// node of an earlier one must hold other runs, which get the next free numbers.
void
TellRunsApart(Parts& parts)
{
    using Key = std::array<double, 3>;
    std::unordered_set<Key, boost::hash<Key>> earlier;
    double offset = 0; // added to run numbers; a file without repeats keeps the one before it
    double nextRun = 0;
    for (Table& part : parts)
    {
        Column* runs = part.Find("run");
        const Column* rounds = part.Find("round");
        const Column* nodes = part.Find("node");
        if (runs == nullptr || rounds == nullptr || nodes == nullptr || runs->IsCategory())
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
SharedMetadata(const Parts& parts)
{
    Metadata shared = parts.front().metadata;
    for (const Table& part : parts)
    {
        KeepSharedMetadata(shared, part.metadata);
    }
    const auto tables = Transformed(parts, [](const Table& part) { return &part; });
    if (const std::string view = SharedView(tables, "Name files of one view."); !view.empty())
    {
        shared[VIEW_KEY] = view;
    }
    return shared;
}

/// The joined column, without rows. It is a feature only if it is one in every part. A part in
/// which it has no values takes the others' type.
Column
JoinedColumn(Parts& parts, const std::string& name)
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
                shared.push_back(JoinedColumn(parts, name));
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

Table
JoinTables(Parts parts, Notes& notes, std::string source)
{
    if (parts.size() == 1)
    {
        return std::move(parts.front());
    }
    if (source.empty())
    {
        source = fmt::to_string(fmt::join(Transformed(parts, &Table::source), " and "));
    }
    RequireLabelsInAllOrNone(parts);
    RequireLabelsOfOneKind(parts);
    const auto hasOwnTiming = [&](const Table& part) { return !HaveSameTiming(part, parts[0]); };
    if (std::any_of(parts.begin(), parts.end(), hasOwnTiming))
    {
        const auto isTimed = [](const Table& part) { return RowTimings::Of(part).has_value(); };
        std::for_each(parts.begin(),
                      parts.end(),
                      std::all_of(parts.begin(), parts.end(), isTimed) ? MoveTimingToRows
                                                                       : RemoveTiming);
    }
    Table joined{{}, SharedMetadata(parts), parts.front().source};
    KeepSeeds(parts, joined.metadata);
    const bool resampled = FirstWith(parts, SYNTHETIC_COLUMN) != parts.end();
    for (Table& part : parts)
    {
        MatchNames(part, parts.front().Select({}));
        if (resampled && part.Find(SYNTHETIC_COLUMN) == nullptr)
        {
            part.columns.push_back({SYNTHETIC_COLUMN, Column::Type::Integer, Role::Truth});
            part.columns.back().values.assign(part.Rows(), 0);
        }
    }
    TellRunsApart(parts);
    joined.columns = SharedColumns(parts, source, notes);
    for (Table& part : parts)
    {
        MatchNames(part, joined); // for the texts that the first part lacks
        joined.Append(std::exchange(part, {}));
    }
    joined.source = source;
    return joined;
}

} // namespace ns3::wsn
