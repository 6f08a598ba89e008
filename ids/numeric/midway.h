// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_MIDWAY_H
#define WSN_MIDWAY_H

namespace ns3::wsn
{

/// The cut midway between two distinct values: `lower` <= cut < `higher`.
inline float
Midway(float lower, float higher)
{
    const auto middle = static_cast<float>((double{lower} + higher) / 2);
    // No float lies between two that are adjacent.
    return middle < higher ? middle : lower;
}

} // namespace ns3::wsn

#endif // WSN_MIDWAY_H
