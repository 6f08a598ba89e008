// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-head-history.h"

namespace ns3::wsn
{

void
HeadHistory::Add(const Turn& turn)
{
    if (m_turns.size() == WINDOW_ROUNDS)
    {
        m_turns.erase(m_turns.begin());
    }
    m_turns.push_back(turn);
}

HeadHistory::Summary
HeadHistory::Before(double round) const
{
    double turns = 0;
    double forwarded = 0;
    double silent = 0;
    double manySchedules = 0;
    for (const Turn& turn : m_turns)
    {
        if (turn.round >= round - WINDOW_ROUNDS)
        {
            ++turns;
            forwarded += turn.forwarded;
            silent += turn.forwarded == 0 ? 1 : 0;
            manySchedules += turn.manySchedules ? 1 : 0;
        }
    }
    if (turns == 0)
    {
        return {};
    }
    return {turns / WINDOW_ROUNDS, forwarded / turns, silent / turns, manySchedules / turns};
}

} // namespace ns3::wsn
