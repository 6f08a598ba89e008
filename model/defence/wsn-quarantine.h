// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_QUARANTINE_H
#define WSN_QUARANTINE_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-sensor-network.h"

#include <set>

namespace ns3::wsn
{

/// The base station's blacklist. Accusations add up and fade; enough of them list a sensor for a
/// while, and for twice as long each time after. It lists nobody anew while most sensors are
/// suspects.
class Quarantine : public Object
{
  public:
    using ListedTracedCallback = void (*)(uint32_t node, uint32_t round, uint32_t lastRound);

    static constexpr double LEAST_THRESHOLD = 0.01;
    static constexpr double MOST_THRESHOLD = 1000;

    static TypeId GetTypeId();

    /// Joins the network's aggregate, and gives it a blacklist.
    void Guard(Ptr<SensorNetwork> network);
    /// Evidence from the round that is ending, to be weighed in the response to it. A sure
    /// accusation weighs 1.
    void Accuse(uint32_t node, double weight);
    /// The node was a head in the round that is ending. What a node does as head can be held
    /// against it until its next turn, so that evidence fades only with its blameless turns.
    void NoteHead(uint32_t node);
    /// The response to that round lists nobody anew. `reason` is for the user.
    void Suspend(std::string reason);
    /// Why it was first suspended, if it ever was.
    const Notes& GetNotes() const;
    uint32_t GetSuspendedRounds() const;
    /// The accusations that wait for the response: a node and a weight each. Between two steps of
    /// the network, a program may change them.
    std::vector<std::pair<uint32_t, double>>& Accusations();

  private:
    struct Case
    {
        double evidence{0};
        uint32_t lastTurn{0}; ///< as head, if that is how it earned the evidence; else 0
        uint32_t bans{0};
        uint32_t bannedUntil{0}; ///< the last round of its ban
    };

    void Fade(uint32_t round);
    void Weigh(uint32_t round, uint32_t node, double weight);
    void CheckPlausible();
    void Ban(uint32_t round, uint32_t node);
    void OnResponse(uint32_t round);
    void OnRoundStart(uint32_t round);

    double m_threshold{0};
    double m_halfLifeRounds{0};
    uint32_t m_banRounds{0};
    double m_maxSuspectShare{0};
    std::vector<std::pair<uint32_t, double>> m_accusations;
    std::set<uint32_t> m_heads; ///< of the round that is ending
    std::string m_suspension;   ///< its reason, for that round
    uint32_t m_suspendedRounds{0};
    Notes m_notes;
    std::map<uint32_t, Case> m_cases; ///< by node
    TracedCallback<uint32_t, uint32_t, uint32_t> m_listedTrace;
};

} // namespace ns3::wsn

#endif // WSN_QUARANTINE_H
