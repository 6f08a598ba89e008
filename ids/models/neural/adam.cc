// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/adam.h"

#include "ids/models/neural/layers/layer.h"
#include "ids/numeric/float-math.h"
#include "ids/numeric/vectorised.h"

#include <cmath>

namespace ns3::wsn
{
namespace
{

constexpr float MEAN_DECAY = 0.9F;
constexpr float SQUARE_DECAY = 0.999F;
constexpr float EPSILON = 1e-8F;

} // namespace

Adam::Adam(std::size_t parameterCount)
    : m_mean(parameterCount),
      m_meanSquare(parameterCount)
{
}

void
Adam::NextStep(double rate)
{
    // The running means start at zero, and this step size corrects for that bias.
    ++m_steps;
    m_stepSize = static_cast<float>(rate * std::sqrt(1 - std::pow(SQUARE_DECAY, m_steps)) /
                                    (1 - std::pow(MEAN_DECAY, m_steps)));
}

void
Adam::Update(const float* gradient, float* parameters, std::size_t begin, std::size_t end)
{
    Vectorised([&] {
        // The running means of a dead unit shrink without end, and so do its weights under a
        // penalty.
        for (std::size_t i = begin; i < end; ++i)
        {
            const float g = FlushToZero(NEGLIGIBLE_GRADIENT, gradient[i]);
            m_mean[i] =
                FlushToZero(NEGLIGIBLE_GRADIENT, MEAN_DECAY * m_mean[i] + (1 - MEAN_DECAY) * g);
            m_meanSquare[i] =
                FlushToZero(NEGLIGIBLE_GRADIENT * NEGLIGIBLE_GRADIENT,
                            SQUARE_DECAY * m_meanSquare[i] + (1 - SQUARE_DECAY) * g * g);
        }
        const float step = m_stepSize;
        for (std::size_t i = begin; i < end; ++i)
        {
            parameters[i] -= step * m_mean[i] / (std::sqrt(m_meanSquare[i]) + EPSILON);
        }
    });
}

} // namespace ns3::wsn
