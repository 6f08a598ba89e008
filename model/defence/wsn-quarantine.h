// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_QUARANTINE_H
#define WSN_QUARANTINE_H

#include "ns3/wsn-leach-network.h"

namespace ns3::wsn
{

/// The base station's blacklist. Accusations add up and fade; enough of them list a sensor for a
/// while, and for twice as long each time after.
class Quarantine : public Object
{
  public:
    using ListedTracedCallback = void (*)(uint32_t node, uint32_t round, uint32_t lastRound);

    static TypeId GetTypeId();

    /// Joins the network's aggregate, and turns its reports on.
    void Guard(Ptr<LeachNetwork> network);
    /// Evidence from the round that has just ended. A sure accusation weighs 1.
    void Accuse(uint32_t node, double weight);
    /// Lists a sensor from the next round on, whatever the evidence, for that many rounds.
    void List(uint32_t node, uint64_t rounds);

  private:
    struct Case
    {
        double evidence{0};
        uint32_t lastAccused{0};
        uint32_t bans{0};
        uint32_t bannedUntil{0}; ///< the last round of its ban
    };

    void OnRoundStart(uint32_t round);

    double m_threshold{0};
    double m_halfLifeRounds{0};
    uint32_t m_banRounds{0};
    std::map<uint32_t, Case> m_cases; ///< by node
    TracedCallback<uint32_t, uint32_t, uint32_t> m_listedTrace;
};

} // namespace ns3::wsn

#endif // WSN_QUARANTINE_H
