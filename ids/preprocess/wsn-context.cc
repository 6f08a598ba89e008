// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-context.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-records.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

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
            constexpr double MAX_MEMBERS = std::numeric_limits<int>::max() / 2.0;
            const int frames = timing->Frames(static_cast<int>(std::min(members, MAX_MEMBERS)));
            heard.values[row] = Share(received[row], members * frames);
            forwarded.values[row] = Share(sentToBs[row], frames);
        }
        else if (isHead[row] != 0 || joinSent[row] == 0)
        {
            forwarded.values[row] = Share(sentToBs[row], timing->directPackets);
        }
    }
    Put(rows, std::move(heard));
    Put(rows, std::move(forwarded));
    return rows;
}

} // namespace ns3::wsn
