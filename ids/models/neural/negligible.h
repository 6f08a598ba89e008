// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_NEGLIGIBLE_H
#define WSN_NEURAL_NEGLIGIBLE_H

#include <cmath>

namespace ns3::wsn
{

/// Beside Adam's epsilon, a gradient below this moves nothing, so it may count as 0.
inline constexpr float NEGLIGIBLE_GRADIENT = 1e-15F;

/// Keeps a value that shrinks without end out of the denormal numbers, which are slow.
inline float
ZeroBelow(float least, float value)
{
    return std::abs(value) < least ? 0 : value;
}

} // namespace ns3::wsn

#endif // WSN_NEURAL_NEGLIGIBLE_H
