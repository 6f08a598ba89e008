// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-context.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-records.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>

namespace ns3::wsn
{
namespace
{

/// A node of which nothing is expected has done all that it should.
constexpr double NEUTRAL_SHARE = 1;

double
Share(double packets, double expected)
{
    return expected > 0 ? packets / expected : NEUTRAL_SHARE;
}

const std::vector<double>&
Counter(const Table& table, const char* name)
{
    const Column* column = table.Find(name);
    if (column == nullptr || column->type == Column::Type::Category)
    {
        throw Error(fmt::format("{}: the context features need the numeric column '{}'. Use LEACH "
                                "records, or go without context.",
                                table.source,
                                name));
    }
    return column->values;
}

int
Frames(const RoundTiming& timing, double members)
{
    constexpr double MAX_MEMBERS = std::numeric_limits<int>::max() / 2.0;
    return timing.Frames(static_cast<int>(std::min(members, MAX_MEMBERS)));
}

/// A member's packets mean little until they are held against the size of its cluster, which is in
/// its head's record of the same round.
Column
SentShares(const Table& rows, const RoundTiming& timing)
{
    const std::vector<double>& round = Counter(rows, "round");
    const std::vector<double>& node = Counter(rows, "node");
    const std::vector<double>& head = Counter(rows, "head_id");
    const std::vector<double>& isHead = Counter(rows, "is_head");
    const std::vector<double>& joinReceived = Counter(rows, "join_received");
    const std::vector<double>& scheduleReceived = Counter(rows, "schedule_received");
    const std::vector<double>& sent = Counter(rows, "data_sent");
    const std::vector<double>& run = Counter(rows, "run");
    const auto key = [&](std::size_t row, double sensor) {
        return std::array{run[row], round[row], sensor};
    };
    const auto known = [](const std::array<double, 3>& keys) {
        return !std::isnan(keys[0] + keys[1] + keys[2]);
    };

    std::map<std::array<double, 3>, double> members; // by run, round and head
    for (std::size_t row = 0; row < rows.Rows(); ++row)
    {
        if (isHead[row] == 1 && joinReceived[row] >= 1 && known(key(row, node[row])))
        {
            members[key(row, node[row])] = joinReceived[row];
        }
    }
    Column shares{"sent_share"};
    shares.description = "Share of its expected packets that a member sent to its head";
    shares.values.assign(rows.Rows(), NEUTRAL_SHARE);
    for (std::size_t row = 0; row < rows.Rows(); ++row)
    {
        if (isHead[row] == 0 && scheduleReceived[row] >= 1 && known(key(row, head[row])))
        {
            const auto cluster = members.find(key(row, head[row]));
            if (cluster != members.end())
            {
                shares.values[row] = Share(sent[row], Frames(timing, cluster->second));
            }
        }
    }
    return shares;
}

void
Put(Table& table, Column column)
{
    if (Column* earlier = table.Find(column.name))
    {
        *earlier = std::move(column);
    }
    else
    {
        table.columns.push_back(std::move(column));
    }
}

} // namespace

Table
ContextStage::Apply(Table rows)
{
    const std::vector<double>& isHead = Counter(rows, "is_head");
    const std::vector<double>& joinSent = Counter(rows, "join_sent");
    const std::vector<double>& joinReceived = Counter(rows, "join_received");
    const std::vector<double>& received = Counter(rows, "data_received");
    const std::vector<double>& sentToBs = Counter(rows, "data_sent_to_bs");
    const std::optional<RoundTiming> timing = RoundTiming::Load(rows);
    if (!timing)
    {
        throw Error(fmt::format("{}: the context features need the timing of rounds and slots, "
                                "which this data does not state. Use the run's records.h5 or the "
                                "WSN-DS file, or go without context.",
                                rows.source));
    }

    Column heard{"heard_share"};
    heard.description = "Share of its members' expected packets that a head received";
    heard.values.assign(rows.Rows(), NEUTRAL_SHARE);
    Column forwarded{"forwarded_share"};
    forwarded.description = "Share of its expected packets that a node sent to the base station";
    forwarded.values.assign(rows.Rows(), NEUTRAL_SHARE);
    for (std::size_t row = 0; row < rows.Rows(); ++row)
    {
        const double members = joinReceived[row];
        if (std::isnan(isHead[row] + joinSent[row] + members))
        {
            heard.values[row] = forwarded.values[row] = NAN;
        }
        else if (isHead[row] != 0 && members >= 1)
        {
            const int frames = Frames(*timing, members);
            heard.values[row] = Share(received[row], members * frames);
            forwarded.values[row] = Share(sentToBs[row], frames);
        }
        else if (isHead[row] != 0 || joinSent[row] == 0)
        {
            forwarded.values[row] = Share(sentToBs[row], timing->directPackets);
        }
    }
    Column sent = SentShares(rows, *timing);
    Put(rows, std::move(heard));
    Put(rows, std::move(forwarded));
    Put(rows, std::move(sent));
    return rows;
}

} // namespace ns3::wsn
