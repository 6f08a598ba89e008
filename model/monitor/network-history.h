// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NETWORK_HISTORY_H
#define WSN_NETWORK_HISTORY_H

#include "ns3/wsn-sensor-network.h"

#include <map>
#include <optional>

namespace ns3::wsn
{

/// What became of a whole network, round by round and node by node.
class NetworkHistory : public Object
{
  public:
    static TypeId GetTypeId();

    /// The network's one history, which is made on the first call and aggregated to it.
    static Ptr<NetworkHistory> Of(Ptr<SensorNetwork> network);

    /// A row for each round that has ended.
    const Table& GetRounds() const;
    /// A row for each sensor, as things stand.
    Table GetNodes() const;
    /// A row for each base station.
    Table GetStations() const;
    /// The readings, as they stood when the latest round ended.
    const Ledger& GetLedger() const;
    /// Each label, with its number of records.
    const std::vector<std::pair<std::string, std::size_t>>& GetLabelCounts() const;
    std::optional<uint32_t> GetFirstDeathRound() const;
    /// Nothing while more than half of the sensors live.
    std::optional<uint32_t> GetHalfDeathRound() const;
    /// Nothing while any sensor lives.
    std::optional<uint32_t> GetLastDeathRound() const;

  private:
    void OnRecords(uint32_t round, const Table& records);
    void OnDeath(uint32_t node, uint32_t round);

    Table m_rounds;
    Ledger m_ledger;
    std::vector<std::pair<std::string, std::size_t>> m_labelCounts;
    std::map<uint32_t, uint32_t> m_deathRounds; ///< by node
    std::optional<uint32_t> m_firstDeathRound;
    std::optional<uint32_t> m_halfDeathRound;
    std::optional<uint32_t> m_lastDeathRound;
};

} // namespace ns3::wsn

#endif // WSN_NETWORK_HISTORY_H
