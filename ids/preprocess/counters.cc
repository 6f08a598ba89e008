// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/preprocess/counters.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace ns3::wsn
{
namespace
{

const Counters::Values&
Numbers(const Table& table, const char* name)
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

const Counters::Values&
Runs(const Table& table)
{
    if (table.Find("run") == nullptr)
    {
        throw Error(
            fmt::format("{}: the context features follow each node through its run, and "
                        "this data's runs are unknown, as in a shuffled or sorted copy. Use "
                        "the file as it was recorded, or go without context.",
                        table.source));
    }
    return Numbers(table, "run");
}

RoundTiming
Timing(const Table& table)
{
    const std::optional<RoundTiming> timing = RoundTiming::Load(table);
    if (!timing)
    {
        throw Error(fmt::format("{}: the context features need the timing of rounds and slots, "
                                "which this data does not state. Use the run's records.h5 or the "
                                "WSN-DS file, or go without context.",
                                table.source));
    }
    return *timing;
}

double
Share(double packets, double expected)
{
    return expected > 0 ? packets / expected : NEUTRAL_SHARE;
}

int
Frames(const RoundTiming& timing, double members)
{
    constexpr double MAX_MEMBERS = std::numeric_limits<int>::max() / 2.0;
    return timing.Frames(static_cast<int>(std::min(members, MAX_MEMBERS)));
}

bool
HasMembers(const Counters& counters, std::size_t row)
{
    return counters.isHead[row] == 1 && counters.joinReceived[row] >= 1;
}

bool
RoleIsUnknown(const Counters& counters, std::size_t row)
{
    return std::isnan(counters.isHead[row] + counters.joinSent[row] + counters.joinReceived[row]);
}

} // namespace

Counters::Counters(const Table& table)
    : isHead(Numbers(table, "is_head")),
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
      timing(Timing(table))
{
}

double
Counters::HeardShare(std::size_t row) const
{
    if (RoleIsUnknown(*this, row))
    {
        return NAN;
    }
    return HasMembers(*this, row)
               ? Share(dataReceived[row], joinReceived[row] * Frames(timing, joinReceived[row]))
               : NEUTRAL_SHARE;
}

double
Counters::ForwardedShare(std::size_t row) const
{
    if (RoleIsUnknown(*this, row))
    {
        return NAN;
    }
    if (HasMembers(*this, row))
    {
        return Share(dataSentToBs[row], Frames(timing, joinReceived[row]));
    }
    const bool sendsDirectly = isHead[row] == 1 || joinSent[row] == 0;
    return sendsDirectly ? Share(dataSentToBs[row], timing.directPackets) : NEUTRAL_SHARE;
}

double
Counters::SentShare(std::size_t row, std::size_t headRow) const
{
    return isHead[row] == 0 && scheduleReceived[row] >= 1 && HasMembers(*this, headRow)
               ? Share(dataSent[row], Frames(timing, joinReceived[headRow]))
               : NEUTRAL_SHARE;
}

} // namespace ns3::wsn
