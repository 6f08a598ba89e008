// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_EVIDENCE_H
#define WSN_EVIDENCE_H

#include "ns3/wsn-leach-network.h"
#include "ns3/wsn-report.h"

#include "ns3/vector.h"

#include <optional>

namespace ns3::wsn
{

/// What the base station knows of its network without being told in every round.
struct Deployment
{
    /// By sensor; nothing for one that can move.
    std::vector<std::optional<Vector>> positionsM;
    std::vector<RadioAddress> stations; ///< the one that serves each sensor
    double advertRangeM{0};
    std::size_t mostHeard{0}; ///< advertisers that one report can list
};

/**
 * What the base station has heard in a round, and the records that it makes of that. It trusts its
 * own ears over witnesses, and witnesses over a sensor's word about itself. Beyond that, it knows
 * only the roster and the Deployment.
 */
class Evidence
{
  public:
    /// An honest sensor leads once in `cycleRounds`, if that is not 0.
    Evidence(const LeachNetwork& network, uint32_t cycleRounds);

    // It ignores a sender that is not on the roster.
    void HearAdvert(RadioAddress sender);
    void HearData(RadioAddress sender);
    void HearReport(RadioAddress sender, const Packet& body);

    /// Fills the keys and features of `records` with a row for every sensor, dead or alive, since
    /// silence may mean either. Then it forgets the round.
    void EndRound(uint32_t round, double timeS, const Deployment& deployment, Table& records);

  private:
    /// What is known of one sensor.
    struct Dossier
    {
        uint32_t advertsHeard{0};
        uint32_t dataHeard{0};
        std::optional<Report> report;
        std::vector<uint32_t> advertsWitnessed; ///< one count for each report that lists it
        std::size_t listedByNeighbours{0};      ///< in reports with room, from within its range
        std::vector<const Report*> members;     ///< the reports that name it as their head
        uint32_t adverts{0};                    ///< the best estimate
        uint32_t counted{0};                    ///< its packets, if its head found them too many
        bool outvoted{false};
    };

    /// Null if no sensor has that address.
    Dossier* Find(RadioAddress address);
    void WeighTestimony(const Deployment& deployment);
    /// A head is believed about those that name it as their head, or that sent no report.
    void TakeCounts(const Dossier& head, const Report& report);
    /// Of a sensor whose report has arrived.
    double FindSpentJ(std::size_t node, uint32_t round) const;
    void AddRow(std::size_t node, uint32_t round, Table& records);

    const LeachNetwork& m_network;
    std::vector<const Counter*> m_counters; ///< those that reports carry beyond their own fields
    std::vector<Dossier> m_dossiers;        ///< by node
    uint32_t m_cycleRounds;
    std::vector<uint32_t> m_turnsInCycle;
    std::vector<uint32_t> m_lastReported; ///< rounds
    std::vector<double> m_lastLeftJ;      ///< by those reports
};

} // namespace ns3::wsn

#endif // WSN_EVIDENCE_H
