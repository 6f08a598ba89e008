// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TURNS_H
#define WSN_TURNS_H

#include "ns3/nstime.h"

#include <algorithm>

namespace ns3::wsn
{

/// When one sensor may send data in a round, from the start of the steady phase. Its clock stands
/// still during the Checks.
struct Turns
{
    Time first;
    Time period;
    uint32_t count{0};
    uint32_t offered{0}; ///< the packets that it has to send, which may be more

    /// The share of the offered packets that get no turn.
    double SurplusShare() const
    {
        return offered > count ? 1 - static_cast<double>(count) / offered : 0;
    }

    /// Of the turn that has that many before it.
    Time GetTime(uint32_t earlier) const
    {
        return first + period * int64_t{earlier};
    }

    /// How many begin before that time.
    uint32_t CountBefore(Time time) const
    {
        const int64_t ticks = (time - first).GetTimeStep();
        return ticks <= 0 || count == 0
                   ? 0
                   : static_cast<uint32_t>(
                         std::min<int64_t>(count, (ticks - 1) / period.GetTimeStep() + 1));
    }
};

/// The pauses in the steady phase, in which every sensor listens for an alert. The last one ends
/// that phase. A network that does not reroute has none.
struct Checks
{
    Turns turns; ///< on the clock of the sensors' Turns
    Time pause;
    Time guard; ///< the first part of a pause, in which senders that contend get through

    /// Of all of them together.
    Time GetLength() const
    {
        return pause * int64_t{turns.count};
    }

    /// From the start of the steady phase, when a time on that clock comes.
    Time Stretch(Time time) const
    {
        return time + pause * int64_t{turns.CountBefore(time + TimeStep(1))};
    }

    /// From the start of the steady phase, when the sensors wake for the check that has that many
    /// before it.
    Time GetStart(uint32_t earlier) const
    {
        return turns.GetTime(earlier) + pause * int64_t{earlier} + guard;
    }
};

} // namespace ns3::wsn

#endif // WSN_TURNS_H
