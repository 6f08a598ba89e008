// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TURNS_H
#define WSN_TURNS_H

#include "ns3/nstime.h"

namespace ns3::wsn
{

/// When one sensor may send data in a round, from the start of the steady phase.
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
};

} // namespace ns3::wsn

#endif // WSN_TURNS_H
