// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/pooling.h"

#include "ids/numeric/vectorised.h"

#include <fmt/core.h>

#include <algorithm>

namespace ns3::wsn
{

MeanPool::MeanPool(std::size_t positions)
    : m_positions(positions)
{
}

std::string
MeanPool::Describe() const
{
    return fmt::format("mean({})", m_positions);
}

void
MeanPool::Forward(const float*, const Matrix& input, Tape& tape) const
{
    const float share = 1.0F / m_positions;
    Resize(tape.output, input.rows / m_positions, input.columns);
    for (std::size_t sample = 0; sample < tape.output.rows; ++sample)
    {
        Multiply({&share, 1, m_positions, 0, 0},
                 {input.Row(sample * m_positions), m_positions, input.columns},
                 {tape.output.Row(sample), 1, input.columns});
    }
}

void
MeanPool::Backward(const BackwardPass& pass, Tape& tape) const
{
    const float share = 1.0F / m_positions;
    Resize(tape.inputGradient, pass.input.rows, pass.input.columns);
    Vectorised([&] {
        for (std::size_t row = 0; row < pass.input.rows; ++row)
        {
            const float* slopes = pass.outputGradient.Row(row / m_positions);
            std::transform(slopes,
                           slopes + pass.input.columns,
                           tape.inputGradient.Row(row),
                           [share](float slope) { return share * slope; });
        }
    });
}

MaxPool::MaxPool(std::size_t positions)
    : m_positions(positions)
{
}

std::string
MaxPool::Describe() const
{
    return fmt::format("max({})", m_positions);
}

void
MaxPool::Forward(const float*, const Matrix& input, Tape& tape) const
{
    Resize(tape.output, input.rows / m_positions, input.columns);
    Vectorised([&] {
        for (std::size_t row = 0; row < input.rows; ++row)
        {
            float* most = tape.output.Row(row / m_positions);
            const float* own = input.Row(row);
            std::transform(own,
                           own + input.columns,
                           row % m_positions == 0 ? own : most,
                           most,
                           [](float value, float before) { return std::max(value, before); });
        }
    });
}

void
MaxPool::Backward(const BackwardPass& pass, Tape& tape) const
{
    // Of equal values, the first takes the whole gradient.
    tape.parts.resize(1);
    Matrix& unclaimed = tape.parts[0].output;
    unclaimed = pass.outputGradient;
    const std::size_t channels = pass.input.columns;
    Resize(tape.inputGradient, pass.input.rows, channels);
    Vectorised([&] {
        for (std::size_t row = 0; row < pass.input.rows; ++row)
        {
            const float* own = pass.input.Row(row);
            const float* most = tape.output.Row(row / m_positions);
            float* left = unclaimed.Row(row / m_positions);
            float* gradient = tape.inputGradient.Row(row);
            for (std::size_t i = 0; i < channels; ++i)
            {
                gradient[i] = left[i] * static_cast<float>(own[i] == most[i]);
                left[i] -= gradient[i];
            }
        }
    });
}

} // namespace ns3::wsn
