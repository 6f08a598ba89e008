// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/neural/adam.h"

#include <cmath>

namespace ns3::wsn
{
namespace
{

constexpr float MEAN_DECAY = 0.9F;
constexpr float SQUARE_DECAY = 0.999F;
constexpr float EPSILON = 1e-8F;

/// The means of a dead unit, and under a penalty its weights, shrink without end into denormal
/// numbers, which are slow. Beside EPSILON, a gradient below this moves nothing, so it counts as 0.
constexpr float NEGLIGIBLE = 1e-15F;

float
ZeroBelow(float least, float value)
{
    return std::abs(value) < least ? 0 : value;
}

} // namespace

Adam::Adam(std::size_t parameterCount)
    : m_mean(parameterCount),
      m_meanSquare(parameterCount)
{
}

void
Adam::Step(const std::vector<float>& gradient, double rate, std::vector<float>& parameters)
{
    for (std::size_t i = 0; i < gradient.size(); ++i)
    {
        const float slope = ZeroBelow(NEGLIGIBLE, gradient[i]);
        m_mean[i] = ZeroBelow(NEGLIGIBLE, MEAN_DECAY * m_mean[i] + (1 - MEAN_DECAY) * slope);
        m_meanSquare[i] =
            ZeroBelow(NEGLIGIBLE * NEGLIGIBLE,
                      SQUARE_DECAY * m_meanSquare[i] + (1 - SQUARE_DECAY) * slope * slope);
    }

    // The means start at zero, and this makes up for it.
    ++m_steps;
    const auto step = static_cast<float>(rate * std::sqrt(1 - std::pow(SQUARE_DECAY, m_steps)) /
                                         (1 - std::pow(MEAN_DECAY, m_steps)));
    for (std::size_t i = 0; i < parameters.size(); ++i)
    {
        parameters[i] -= step * m_mean[i] / (std::sqrt(m_meanSquare[i]) + EPSILON);
    }
}

} // namespace ns3::wsn
