// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ROUTING_EVIDENCE_H
#define WSN_ROUTING_EVIDENCE_H

#include "model/routing/identity-check.h"
#include "model/routing/rpl-header.h"

namespace ns3::wsn
{

/**
 * What the roots have learned of the routing in a round, and the columns that they make of that.
 * They trust their own count of arrivals over witnesses, and witnesses over a node's own word.
 * Nodes go by their numbers, in which the stations follow the sensors.
 */
class RoutingEvidence
{
  public:
    explicit RoutingEvidence(const SensorNetwork& network);

    /// It ignores an origin that is not on the roster.
    void HearPacket(const RplHeader& header, const Packet& payload);
    void HearReport(RadioAddress sender, const RoutingReport& report);
    /// Fills routing's columns with a row for every sensor. Then it forgets the round.
    void EndRound(Table& records);

  private:
    /// What is known of one node in this round.
    struct Dossier
    {
        std::optional<RoutingReport> report;
        uint32_t arrived{0};
        uint32_t numbered{0};            ///< by how much its highest sequence number has grown
        std::vector<Sighting> sightings; ///< one for each witness
        uint32_t farWitnesses{0};
        uint32_t forgeryWitnesses{0};
        double rank{NAN};
        double parentRank{NAN};
        uint32_t versionsFirst{0};
        uint32_t versionsUnexplained{0};
        uint32_t children{0};
        double childrenArrived{0}; ///< the sum of their shares

        double ArrivedShare() const;
        double RankOverParent() const;
    };

    void GatherSightings();
    void PlaceInTree();
    void TraceVersions();
    void AddRow(std::size_t node, Table& records) const;
    /// Null if no node has that address.
    Dossier* Find(RadioAddress address);

    const SensorNetwork& m_network;
    std::size_t m_sensors;
    IdentityCheck m_identities;
    std::vector<Dossier> m_dossiers;
    std::vector<uint16_t> m_highestSequences;
    std::vector<int64_t> m_parents;            ///< the last known; -1 for none
    std::vector<double> m_pastRanksOverParent; ///< of the round before
    int64_t m_roundStartMs{0};
};

} // namespace ns3::wsn

#endif // WSN_ROUTING_EVIDENCE_H
