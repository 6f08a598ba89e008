// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ELECTION_H
#define WSN_ELECTION_H

#include <cstdint>

namespace ns3::wsn
{

enum ElectionRule
{
    CLASSIC_ELECTION, ///< Heinzelman 2000: every node is head once in ceil(1/P) rounds
    MIT_ELECTION,     ///< as in WSN-DS: a fixed number of heads is sought among the living
};

/// What every node knows when a round's election is held.
struct Ballot
{
    ElectionRule rule;
    double headFraction;
    uint32_t round; ///< from 1
    uint32_t nodes;
    uint32_t alive;
};

/// ceil(1/P)
uint32_t ClassicCycleRounds(double headFraction);

/// One node's place in the rotation of heads.
class Rotation
{
  public:
    /// Whether the node is head this round, given a uniform draw from [0, 1).
    bool Elect(const Ballot& ballot, double draw);

  private:
    bool m_hasLed{false};
};

} // namespace ns3::wsn

#endif // WSN_ELECTION_H
