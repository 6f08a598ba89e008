// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LEACH_COUNTERS_H
#define WSN_LEACH_COUNTERS_H

#include "datasets/table/row-timing.h"

#include "ns3/wsn-records.h"

#include <functional>
#include <map>

namespace ns3::wsn
{

/// A node of which nothing is expected has done all that it should.
inline constexpr double NEUTRAL_SHARE = 1;

/// All that derived features read of a table of LEACH's records: keys, counters and timing, and no
/// truth.
struct LeachCounters
{
    /// Throws, even for no rows, if the table is resampled, or lacks the timing or a column.
    explicit LeachCounters(const Table& records);

    /// Gives `visit` the rows of one round after another. `lastRounds` has each run's last round so
    /// far. Throws if a round comes twice, or out of order.
    void ForEachRound(std::map<double, double>& lastRounds,
                      const std::function<void(std::size_t begin, std::size_t end)>& visit) const;

    /// The share of its members' expected packets that a head received.
    double HeardShare(std::size_t row) const;
    /// The share of its expected packets that a node sent to the base station.
    double ForwardedShare(std::size_t row) const;
    /// The share of its expected packets that a member sent, whose head is in `headRow`.
    double SentShare(std::size_t row, std::size_t headRow) const;
    /// The turns that a head or a member has in the cluster of `headRow`, and alone after an alert.
    double CountTurns(std::size_t row, std::size_t headRow) const;
    /// The share of the round for which it was in its cluster.
    double ClusteredShare(std::size_t row) const;
    bool HasMembers(std::size_t row) const;

    const Table& table;
    const std::vector<double>& isHead;
    const std::vector<double>& joinSent;
    const std::vector<double>& joinReceived;
    const std::vector<double>& scheduleSent;
    const std::vector<double>& scheduleReceived;
    const std::vector<double>& dataSent;
    const std::vector<double>& dataReceived;
    const std::vector<double>& dataSentToBs;
    const std::vector<double>& round;
    const std::vector<double>& node;
    const std::vector<double>& headId;
    const std::vector<double>& run;
    RowTimings timings;

  private:
    /// The TDMA frames that a head's cluster has in a round.
    int Frames(std::size_t headRow) const;
    bool RoleIsUnknown(std::size_t row) const;

    const Column* m_clustered; ///< null if the network did not reroute
};

/// Derived columns take the place of earlier ones with their names.
void AddOrReplace(Table& table, std::vector<Column> columns);

} // namespace ns3::wsn

#endif // WSN_LEACH_COUNTERS_H
