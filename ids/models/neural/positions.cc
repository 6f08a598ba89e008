// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/positions.h"

#include "ids/numeric/vectorised.h"

#include <fmt/core.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

/// About the spread of the values that the vectors are added to.
constexpr float START_BOUND = 0.5F;

} // namespace

Positions::Positions(std::size_t positions, std::size_t channels)
    : m_positions(positions),
      m_channels(channels)
{
}

std::string
Positions::Describe() const
{
    return fmt::format("positions({}, {})", m_positions, m_channels);
}

std::vector<ParameterBlock>
Positions::Blocks() const
{
    return {{m_positions * m_channels, START_BOUND, false}};
}

void
Positions::Forward(const float* parameters, const Matrix& input, Tape& tape) const
{
    Resize(tape.output, input.rows, input.columns);
    Vectorised([&] {
        for (std::size_t row = 0; row < input.rows; row += m_positions)
        {
            std::transform(input.Row(row),
                           input.Row(row + m_positions),
                           parameters,
                           tape.output.Row(row),
                           std::plus<>());
        }
    });
}

void
Positions::Backward(const BackwardPass& pass, Tape& tape) const
{
    SumRows({pass.outputGradient.Row(0), pass.input.rows / m_positions, m_positions * m_channels},
            pass.gradient);
    tape.inputGradient = pass.outputGradient;
}

} // namespace ns3::wsn
