// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_QUARANTINE_H
#define WSN_QUARANTINE_H

#include "ns3/wsn-sensor-network.h"

namespace ns3::wsn
{

/// The base station's blacklist. Accusations add up and fade; enough of them list a sensor for a
/// while, and for twice as long each time after.
class Quarantine : public Object
{
  public:
    using ListedTracedCallback = void (*)(uint32_t node, uint32_t round, uint32_t lastRound);

    static TypeId GetTypeId();

    /// Joins the network's aggregate, and gives it a blacklist.
    void Guard(Ptr<SensorNetwork> network);
    /// Evidence from the round that is ending, to be weighed in the response to it. A sure
    /// accusation weighs 1.
    void Accuse(uint32_t node, double weight);
    /// The accusations that wait for the response: a node and a weight each. Between two steps of
    /// the network, a program may change them.
    std::vector<std::pair<uint32_t, double>>& Accusations();

  private:
    struct Case
    {
        double evidence{0};
        uint32_t lastAccused{0};
        uint32_t bans{0};
        uint32_t bannedUntil{0}; ///< the last round of its ban
    };

    void OnResponse(uint32_t round);
    void OnRoundStart(uint32_t round);

    double m_threshold{0};
    double m_halfLifeRounds{0};
    uint32_t m_banRounds{0};
    std::vector<std::pair<uint32_t, double>> m_accusations;
    std::map<uint32_t, Case> m_cases; ///< by node
    TracedCallback<uint32_t, uint32_t, uint32_t> m_listedTrace;
};

} // namespace ns3::wsn

#endif // WSN_QUARANTINE_H
