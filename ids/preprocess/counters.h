// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_COUNTERS_H
#define WSN_COUNTERS_H

#include "ns3/wsn-records.h"

namespace ns3::wsn
{

/// All that the context features read of a table: keys, counters and timing, and no truth.
struct Counters
{
    using Values = std::vector<double>;

    /// Throws if the table lacks any of it. The table's columns must stay as they are.
    explicit Counters(const Table& table);

    /// The share of its members' expected packets that a head received.
    double HeardShare(std::size_t row) const;
    /// The share of its expected packets that a node sent to the base station.
    double ForwardedShare(std::size_t row) const;
    /// The share of its expected packets that a member sent to the head in `headRow`.
    double SentShare(std::size_t row, std::size_t headRow) const;

    const Values& isHead;
    const Values& joinSent;
    const Values& joinReceived;
    const Values& scheduleSent;
    const Values& scheduleReceived;
    const Values& dataSent;
    const Values& dataReceived;
    const Values& dataSentToBs;
    const Values& round;
    const Values& node;
    const Values& headId;
    const Values& run;
    RoundTiming timing;
};

/// A node of which nothing is expected has done all that it should.
inline constexpr double NEUTRAL_SHARE = 1;

} // namespace ns3::wsn

#endif // WSN_COUNTERS_H
