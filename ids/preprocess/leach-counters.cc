// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/preprocess/leach-counters.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace ns3::wsn
{
namespace
{

const std::vector<double>&
Numbers(const Table& table, const char* name)
{
    const Column* column = table.Find(name);
    if (column == nullptr || column->IsCategory())
    {
        throw Error(fmt::format("{}: context features and signs need the numeric column '{}'. Use "
                                "LEACH records, or go without them.",
                                table.source,
                                name));
    }
    return column->values;
}

const std::vector<double>&
Runs(const Table& table)
{
    if (table.Find("run") == nullptr)
    {
        throw Error(fmt::format("{}: context features and signs follow each node through its run, "
                                "and this data's runs are unknown, as in a shuffled or sorted "
                                "copy. Use the file as it was recorded, or go without them.",
                                table.source));
    }
    return Numbers(table, "run");
}

RowTimings
Timing(const Table& table)
{
    const std::optional<RowTimings> timing = RowTimings::Of(table);
    if (!timing)
    {
        throw Error(fmt::format(
            "{}: context features and signs need the timing of rounds and slots, which this data "
            "does not state. Use the run's records.h5 or the WSN-DS file, or go without them. "
            "If it is a part of a split, give --context to 'split'.",
            table.source));
    }
    return *timing;
}

double
Share(double packets, double expected)
{
    return expected > 0 ? packets / expected : NEUTRAL_SHARE;
}

const Table&
RequireRealRows(const Table& table)
{
    if (table.Find(SYNTHETIC_COLUMN) != nullptr)
    {
        throw Error(fmt::format("{} has been resampled (it has the column '{}'), so its rounds are "
                                "not whole, as context features and signs need them. Use the file "
                                "that it was made from, or go without them.",
                                table.source,
                                SYNTHETIC_COLUMN));
    }
    return table;
}

} // namespace

LeachCounters::LeachCounters(const Table& records)
    : table(RequireRealRows(records)),
      isHead(Numbers(table, "is_head")),
      joinSent(Numbers(table, "join_sent")),
      joinReceived(Numbers(table, "join_received")),
      scheduleSent(Numbers(table, "schedule_sent")),
      scheduleReceived(Numbers(table, "schedule_received")),
      dataSent(Numbers(table, "data_sent")),
      dataReceived(Numbers(table, "data_received")),
      dataSentToBs(Numbers(table, "data_sent_to_bs")),
      round(Numbers(table, "round")),
      node(Numbers(table, "node")),
      headId(Numbers(table, "head_id")),
      run(Runs(table)),
      timings(Timing(table)),
      m_clustered(table.Find(CLUSTERED_COLUMN))
{
    for (std::size_t row = 0; row < run.size(); ++row)
    {
        if (std::isnan(run[row] + round[row] + node[row]))
        {
            throw Error(fmt::format("{}: row {} lacks its run, round or node, which context "
                                    "features and signs need. Fill it in, or go without them.",
                                    table.source,
                                    row + 1));
        }
    }
}

void
LeachCounters::ForEachRound(std::map<double, double>& lastRounds,
                            const std::function<void(std::size_t, std::size_t)>& visit) const
{
    for (std::size_t begin = 0, end = 0, before = 0; begin < run.size(); begin = end)
    {
        double& last = lastRounds.try_emplace(run[begin], -HUGE_VAL).first->second;
        if (round[begin] <= last)
        {
            throw Error(
                fmt::format("{}: row {} is of round {}, though its run has been through round {}. "
                            "Context features and signs need the rows in the order of recording. "
                            "Sort them by run and round, or go without them.",
                            table.source,
                            begin + 1,
                            round[begin],
                            last));
        }
        last = round[begin];
        while (end < run.size() && run[end] == run[begin] && round[end] == round[begin])
        {
            ++end;
        }
        // Such rows were simulated, so their rounds can only lose sensors.
        if (timings.AreInRows() && begin > 0 && run[begin - 1] == run[begin] &&
            end - begin > before)
        {
            throw Error(
                fmt::format("{} has been thinned: round {} of run {} has more rows than the one "
                            "before it. Context features and signs need whole rounds. Derive them "
                            "first, with 'convert --context', or go without them.",
                            table.source,
                            round[begin],
                            run[begin]));
        }
        before = end - begin;
        visit(begin, end);
    }
}

double
LeachCounters::HeardShare(std::size_t row) const
{
    if (RoleIsUnknown(row))
    {
        return NAN;
    }
    return HasMembers(row)
               ? Share(dataReceived[row], joinReceived[row] * Frames(row) * ClusteredShare(row))
               : NEUTRAL_SHARE;
}

double
LeachCounters::ForwardedShare(std::size_t row) const
{
    if (RoleIsUnknown(row))
    {
        return NAN;
    }
    if (HasMembers(row))
    {
        return Share(dataSentToBs[row], CountTurns(row, row));
    }
    const bool sendsDirectly = isHead[row] == 1 || joinSent[row] == 0;
    return sendsDirectly ? Share(dataSentToBs[row], timings[row].directPackets) : NEUTRAL_SHARE;
}

double
LeachCounters::SentShare(std::size_t row, std::size_t headRow) const
{
    return isHead[row] == 0 && scheduleReceived[row] >= 1 && HasMembers(headRow)
               ? Share(dataSent[row], CountTurns(row, headRow))
               : NEUTRAL_SHARE;
}

double
LeachCounters::CountTurns(std::size_t row, std::size_t headRow) const
{
    const double clustered = ClusteredShare(row);
    return Frames(headRow) * clustered + timings[row].directPackets * (1 - clustered);
}

double
LeachCounters::ClusteredShare(std::size_t row) const
{
    return m_clustered != nullptr ? std::fmin(m_clustered->values[row], 1) : 1;
}

int
LeachCounters::Frames(std::size_t headRow) const
{
    constexpr double MAX_MEMBERS = std::numeric_limits<int>::max() / 2.0;
    return timings[headRow].Frames(static_cast<int>(std::min(joinReceived[headRow], MAX_MEMBERS)));
}

bool
LeachCounters::HasMembers(std::size_t row) const
{
    return isHead[row] == 1 && joinReceived[row] >= 1;
}

bool
LeachCounters::RoleIsUnknown(std::size_t row) const
{
    return std::isnan(isHead[row] + joinSent[row] + joinReceived[row]);
}

void
AddOrReplace(Table& table, std::vector<Column> columns)
{
    for (Column& column : columns)
    {
        Column* earlier = table.Find(column.name);
        (earlier != nullptr ? *earlier : table.columns.emplace_back()) = std::move(column);
    }
}

} // namespace ns3::wsn
