// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-election.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{

constexpr double ROUNDING = 1e-9;

uint32_t
ClassicCycleRounds(double headFraction)
{
    return static_cast<uint32_t>(std::ceil(1 / headFraction - ROUNDING));
}

bool
Rotation::Elect(const Ballot& ballot, double draw)
{
    const bool classic = ballot.rule == CLASSIC_ELECTION;
    // The rounds that it takes for all to have led: 1/P, or N/k with N the living.
    const double turns =
        classic ? 1 / ballot.headFraction : ballot.alive / (ballot.headFraction * ballot.nodes);
    const double cycle = classic ? ClassicCycleRounds(ballot.headFraction)
                                 : std::max(1.0, std::floor(turns + ROUNDING));
    const double past = std::fmod(ballot.round - 1, cycle);
    if (past == 0)
    {
        m_hasLed = false;
    }
    // P / (1 - P r) and k / (N - k r) are both 1 / (turns - r).
    const double turnsLeft = turns - past;
    const bool elected = !m_hasLed && (turnsLeft <= 1 + ROUNDING || draw < 1 / turnsLeft);
    m_hasLed = m_hasLed || elected;
    return elected;
}

} // namespace ns3::wsn
