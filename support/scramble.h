// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SCRAMBLE_H
#define WSN_SCRAMBLE_H

#include <cstdint>

namespace ns3::wsn
{

/// Inputs this far apart give SplitMix64's own sequence.
constexpr uint64_t SCRAMBLE_STEP = 0x9e3779b97f4a7c15;

/// SplitMix64 (Steele, Lea and Flood 2014): near inputs give unrelated outputs.
constexpr uint64_t
Scramble(uint64_t x)
{
    x += SCRAMBLE_STEP;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

/// The same, scaled to [0, count).
constexpr uint64_t
ScrambleBelow(uint64_t x, uint64_t count)
{
    return static_cast<uint64_t>((__uint128_t{Scramble(x)} * count) >> 64);
}

} // namespace ns3::wsn

#endif // WSN_SCRAMBLE_H
