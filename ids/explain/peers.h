// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PEERS_H
#define WSN_PEERS_H

#include "ns3/wsn-table.h"

namespace ns3::wsn
{

/// What the nodes of a table's rows did in their rounds.
class NodeRoles
{
  public:
    explicit NodeRoles(const Table& table);

    /// What nodes like the one in that row are called: "heads", "relays", "members" or "sensors".
    /// For rows that are no records of a network, "rows".
    std::string_view Of(std::size_t row) const;

  private:
    const Column* m_isHead;
    const Column* m_seenTaking;
    const Column* m_relayReceived;
    const Column* m_joinSent;
};

/// The latest records of honest nodes, with a bounded number in each role.
class HonestRecords
{
  public:
    /// Adds those rows of one round.
    void Add(const Table& records, const std::vector<std::size_t>& honestRows);

    const Table& Get() const
    {
        return m_records;
    }

  private:
    Table m_records;
};

} // namespace ns3::wsn

#endif // WSN_PEERS_H
