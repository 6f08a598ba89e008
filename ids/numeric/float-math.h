// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FLOAT_MATH_H
#define WSN_FLOAT_MATH_H

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace ns3::wsn
{

/// The threshold halfway between two distinct values: `lower` <= threshold < `higher`.
inline float
Midpoint(float lower, float higher)
{
    const auto middle = static_cast<float>((double{lower} + higher) / 2);
    // Between two adjacent floats, the mean may round up to the higher one.
    return middle < higher ? middle : lower;
}

/// 0 if the value is smaller in magnitude than `least`. This keeps a value that shrinks without end
/// out of the denormal numbers, which are slow.
inline float
FlushToZero(float least, float value)
{
    return std::abs(value) < least ? 0 : value;
}

/// How many of the COUNT values exceed the limit. It runs in vector registers.
template <std::size_t COUNT>
std::size_t
CountAbove(const float* values, float limit)
{
    uint32_t count = 0;
#pragma omp simd reduction(+ : count)
    for (std::size_t i = 0; i < COUNT; ++i)
    {
        count += values[i] > limit ? 1 : 0;
    }
    return count;
}

/// Rounding to float can give a smaller margin the same probability as the largest. An earlier
/// class would then win the tie, so it gets the next lower float.
inline void
BreakRoundingTies(std::size_t best, float* probabilities)
{
    for (std::size_t i = 0; i < best; ++i)
    {
        if (probabilities[i] >= probabilities[best])
        {
            probabilities[i] = std::nextafter(probabilities[best], 0.0F);
        }
    }
}

/// Adds `factor` times `terms` to `sums`. Both are [count].
inline void
AddTo(float* sums, const float* terms, std::size_t count, float factor = 1)
{
    for (std::size_t i = 0; i < count; ++i)
    {
        sums[i] += factor * terms[i];
    }
}

/**
 * Replaces each x by e^x, within 3 parts in 10 million. An x beyond 30 or -30 counts as that bound,
 * which keeps slow denormal numbers out of the gradients. Unlike std::exp it runs in vector
 * registers, and it treats a value the same wherever it lies.
 */
inline void
Exponentiate(float* values, std::size_t count)
{
    constexpr float BOUND = 30;
    constexpr float LOG2_E = 1.44269504F;
    // ln 2 in two parts, of which the first has so few bits that its multiples are exact.
    constexpr float LN_2_HIGH = 355.0F / 512;
    constexpr float LN_2_LOW = -2.12194440e-4F;
    // Adding this rounds to a whole number, and leaves that as a biased exponent in the low bits.
    constexpr float ROUNDER = 0x1.8p23F + 127;
    constexpr int MANTISSA_BITS = 23;

    for (std::size_t i = 0; i < count; ++i)
    {
        const float x = values[i];
        values[i] = std::abs(x) > BOUND ? std::copysign(BOUND, x) : x;
    }
    // e^x = 2^n e^r, where r is small enough for a short Taylor series.
    for (std::size_t i = 0; i < count; ++i)
    {
        const float rounded = values[i] * LOG2_E + ROUNDER;
        const float n = rounded - ROUNDER;
        const float r = values[i] - n * LN_2_HIGH - n * LN_2_LOW;
        const float tail = 1.0F / 6 + r * (1.0F / 24 + r * (1.0F / 120 + r * (1.0F / 720)));
        uint32_t bits = 0;
        std::memcpy(&bits, &rounded, sizeof bits);
        bits <<= MANTISSA_BITS;
        float power = 0;
        std::memcpy(&power, &bits, sizeof power);
        values[i] = power * (1 + r * (1 + r * (0.5F + r * tail)));
    }
}

} // namespace ns3::wsn

#endif // WSN_FLOAT_MATH_H
