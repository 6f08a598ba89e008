// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/features.h"

#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "datasets/table/seeds.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

std::vector<std::string>
SharedFeatures(const std::vector<const Table*>& tables, Notes& notes)
{
    std::vector<std::string> shared;
    std::vector<std::string> leftOut;
    std::vector<std::string> sources;
    for (const Table* table : tables)
    {
        if (!IsAmong(table->source, sources))
        {
            sources.push_back(table->source);
        }
        for (const std::string& name : FeatureNames(*table))
        {
            const bool inAll = std::all_of(tables.begin(), tables.end(), [&](const Table* other) {
                const Column* column = other->Find(name);
                return column != nullptr && IsFeature(*column);
            });
            std::vector<std::string>& names = inAll ? shared : leftOut;
            if (!IsAmong(name, names))
            {
                names.push_back(name);
            }
        }
    }
    if (shared.empty())
    {
        throw Error(fmt::format("{} have no feature in common. Use data with the same columns.",
                                fmt::join(sources, " and ")));
    }
    if (!leftOut.empty())
    {
        notes.push_back(fmt::format("The model uses the {} features that {} share. Left out: {}.",
                                    shared.size(),
                                    fmt::join(sources, " and "),
                                    fmt::join(leftOut, ", ")));
    }
    return shared;
}

} // namespace

bool
IsFeature(const Column& column)
{
    return column.role == Role::Feature && column.name != LABEL_COLUMN &&
           column.name != SYNTHETIC_COLUMN;
}

std::vector<std::string>
FeatureNames(const Table& table)
{
    std::vector<std::string> names;
    for (const Column& column : table.columns)
    {
        if (IsFeature(column))
        {
            names.push_back(column.name);
        }
    }
    if (names.empty())
    {
        throw Error(fmt::format("{}: no column is a feature, so there is nothing to learn from. "
                                "Use data with measurements beside its keys and label.",
                                table.source));
    }
    return names;
}

std::string
ViewOf(const Table& table)
{
    return table.Stated(VIEW_KEY);
}

std::optional<std::string>
WhyViewsDiffer(const Table& table,
               const std::string& view,
               const std::string& owner,
               const char* remedy)
{
    const std::string own = ViewOf(table);
    if (view.empty() || own.empty() || own == view)
    {
        return std::nullopt;
    }
    return fmt::format("{} has the '{}' view of the counters, but {} has the '{}' view. {}",
                       table.source,
                       own,
                       owner,
                       view,
                       remedy);
}

std::string
SharedView(const std::vector<const Table*>& tables, const char* remedy)
{
    const Table* viewed = tables.at(0);
    for (const Table* table : tables)
    {
        if (const auto reason = WhyViewsDiffer(*viewed, ViewOf(*table), table->source, remedy))
        {
            throw Error(*reason);
        }
        viewed = ViewOf(*table).empty() ? viewed : table;
    }
    return ViewOf(*viewed);
}

std::vector<Table>
KeepSharedFeatures(const std::vector<Table>& tables,
                   const std::vector<const Table*>& alsoIn,
                   Notes& notes)
{
    std::vector<const Table*> all = Transformed(tables, [](const Table& table) { return &table; });
    all.insert(all.end(), alsoIn.begin(), alsoIn.end());

    const std::string view = SharedView(all, TEST_ON_ONE_VIEW);
    const std::vector<std::string> features = SharedFeatures(all, notes);
    std::vector<Table> kept;
    for (const Table& table : tables)
    {
        Table& part = kept.emplace_back(Table{{}, {}, table.source});
        if (!view.empty())
        {
            part.metadata[VIEW_KEY] = view;
        }
        for (const std::string& name : features)
        {
            part.columns.push_back(table.Get(name));
        }
        part.columns.push_back(LabelsOf(table));
        if (const std::vector<std::string> seeds = SeedsOf(table); !seeds.empty())
        {
            part.metadata[SEED_KEY] = fmt::to_string(fmt::join(seeds, " "));
        }
    }
    return kept;
}

} // namespace ns3::wsn
