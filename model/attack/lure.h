// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LURE_H
#define WSN_LURE_H

#include "ns3/wsn-relay-conduct.h"

#include <algorithm>

namespace ns3::wsn
{

/// With more, an attacker draws in its own parent, and has no way left to the root.
inline constexpr uint32_t LURE_HOPS = 3;
inline constexpr const char* LURE_HELP =
    "With routing: by how many hops the rank that it advertises is better than its true one.";
/// How often an attacker repeats a DIO that Trickle does not send for it.
inline constexpr double LURE_PERIOD_S = 20;

/// The advertisement with a rank that is so many hops better, down to a root's.
inline Advertisement
Lure(Advertisement advertisement, uint32_t hops)
{
    if (advertisement.rank != INFINITE_RANK)
    {
        advertisement.rank -= std::min<uint32_t>(hops * HOP_RANK, advertisement.rank - HOP_RANK);
    }
    return advertisement;
}

} // namespace ns3::wsn

#endif // WSN_LURE_H
