// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/layouts/layout-wsn-ds-facts.h"
#include "datasets/layouts/layout-wsn-ds.h"
#include "datasets/table/lists.h"
#include "datasets/table/names.h"

#include <fmt/format.h>

#include <cmath>
#include <tuple>

namespace ns3::wsn
{
namespace
{

using namespace wsnds;

[[noreturn]] void
RefuseLayout(const Table& records, const std::string& reason)
{
    throw Error(fmt::format("{} does not fit the WSN-DS layout: {}. Leave out --layout.",
                            records.source.empty() ? "the table" : records.source,
                            reason));
}

const Values&
RequireCounts(const Table& records, const char* name)
{
    const Values* values = Counts(records, name);
    if (values == nullptr)
    {
        RefuseLayout(records, fmt::format("it needs a column '{}' of whole numbers", name));
    }
    return *values;
}

Table
InOrderOfRecording(const Table& records)
{
    const Values& runs = RequireCounts(records, "run");
    const Values& rounds = RequireCounts(records, "round");
    const Values& nodes = RequireCounts(records, "node");
    std::vector<std::size_t> order = NumbersBelow(records.Rows());
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return std::tie(runs[a], rounds[a], nodes[a]) < std::tie(runs[b], rounds[b], nodes[b]);
    });
    return records.Select(order);
}

void
RequireRunsReadBack(const Table& table)
{
    const Values& runs = table.Get("run").values;
    const std::optional<Values> found = RecoverRuns(table.Get("time_s").values,
                                                    &table.Get(ID_COLUMN).values,
                                                    table.Find(LABEL_COLUMN));
    for (std::size_t row = 1; row < runs.size(); ++row)
    {
        if (!found || ((*found)[row] == (*found)[row - 1]) != (runs[row] == runs[row - 1]))
        {
            RefuseLayout(table,
                         "its runs could not be told apart again, since only a fall in time marks "
                         "the start of one");
        }
    }
}

/// Simulated records, with the ids and the clock that the published file would give them.
Table
WithPublishedKeys(const Table& records)
{
    Table table = InOrderOfRecording(records);
    const Values& rounds = table.Get("round").values;
    const Values& nodes = table.Get("node").values;
    const Values& heads = table.Get("head_id").values;
    Values& timesS = table.Get("time_s").values;
    const double noHead = NoHeadNumber(nodes);
    if (noHead > NODE_SPAN)
    {
        RefuseLayout(records, fmt::format("its ids have room for {} nodes", NODE_SPAN));
    }
    std::vector<Column> keys = WsnDsKeyColumns();
    for (std::size_t row = 0; row < table.Rows(); ++row)
    {
        const double cycle = std::ceil(rounds[row] / CYCLE_ROUNDS);
        const double base =
            (CYCLE_SPAN * cycle + rounds[row] - (cycle - 1) * CYCLE_ROUNDS) * NODE_SPAN;
        keys[0].values.push_back(base + nodes[row]);
        keys[1].values.push_back(base + (heads[row] == NO_HEAD_ID ? noHead : heads[row]));
        timesS[row] = rounds[row] * WSN_DS_TIMING.roundS;
    }
    std::move(keys.begin(), keys.end(), std::back_inserter(table.columns));
    RequireRunsReadBack(table);
    return table;
}

Table
PickPublishedColumns(const Table& records)
{
    Table table;
    for (const NamePair& name : HEADER)
    {
        const Column* column = records.Find(name.ours);
        if (column == nullptr)
        {
            RefuseLayout(records, fmt::format("it has no column '{}'", name.ours));
        }
        table.columns.push_back(*column);
        table.columns.back().name = name.theirs;
    }
    for (std::string& label : table.columns.back().categories)
    {
        for (const NamePair& pair : LABELS)
        {
            label = label == pair.ours ? pair.theirs : label;
        }
    }
    return table;
}

} // namespace

Table
ToWsnDs(const Table& records)
{
    if (records.Find(SYNTHETIC_COLUMN) != nullptr)
    {
        throw Error(
            fmt::format("{} has been resampled, and the WSN-DS layout has no column to say so: its "
                        "synthetic rows would pass for real ones. Keep the native layout.",
                        records.source));
    }
    if (records.Find(REPORTED_COLUMN) != nullptr)
    {
        throw Error(fmt::format("{} is the reported view, and in the WSN-DS layout it would pass "
                                "for true counters. Convert records.h5, or keep the native layout.",
                                records.source));
    }
    return records.Find(ID_COLUMN) != nullptr ? PickPublishedColumns(records)
                                              : PickPublishedColumns(WithPublishedKeys(records));
}

std::vector<std::string>
LostInWsnDs(const Table& records)
{
    std::vector<std::string> lost;
    for (const std::string& name : records.ColumnNames())
    {
        const auto isWritten = [&](const NamePair& pair) { return name == pair.ours; };
        if (std::none_of(HEADER.begin(), HEADER.end(), isWritten) &&
            !IsAmong(name, std::array{"run", "round", "node", "head_id"}))
        {
            lost.push_back(name);
        }
    }
    return lost;
}

} // namespace ns3::wsn
