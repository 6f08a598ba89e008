// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CONTEXT_H
#define WSN_CONTEXT_H

#include "ns3/wsn-table.h"

#include <optional>

namespace ns3::wsn
{

/// What a node did in a round in which it was head.
struct HeadTurn
{
    double round;
    double forwarded; ///< the share of its expected packets, from 0 to 1
    bool manySchedules;
};

/// The derived features. One stage serves one stream of records: a file, or a running simulation.
class ContextStage
{
  public:
    /// The rows with the derived columns added. Give it whole rounds, each once and in order: a
    /// file at once, or round by round, with the same result. It reads no truth column, and keeps
    /// context features that are there. Throws, even for no rows, if the table is resampled, or
    /// lacks the timing or a column that it needs.
    Table Apply(Table rows);

  private:
    std::map<double, double> m_lastRounds; ///< by run
    /// By run and node: the latest, in order.
    std::map<double, std::map<double, std::vector<HeadTurn>>> m_turns;
};

/// Whether a ContextStage adds a column of that name.
bool IsContextFeature(const std::string& name);

/// Whether its rows carry something of their node's earlier rows, as they do after a ContextStage.
bool HasHistory(const Table& table);

} // namespace ns3::wsn

#endif // WSN_CONTEXT_H
