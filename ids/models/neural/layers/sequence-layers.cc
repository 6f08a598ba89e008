// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/layers/sequence-layers.h"

#include "ids/models/neural/quantised/quantiser.h"
#include "ids/numeric/float-math.h"
#include "ids/numeric/vectorised.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace ns3::wsn
{
namespace
{

/// Position embeddings start within about the spread of the values that they are added to.
constexpr float EMBEDDING_BOUND = 0.5F;

} // namespace

Windows::Windows(std::size_t positions, std::size_t channels, std::size_t width)
    : m_positions(positions),
      m_channels(channels),
      m_width(width)
{
    m_description = fmt::format("windows({}, {}, {})", positions, channels, width);
}

template <typename Visit>
void
Windows::ForEachWindow(std::size_t rows, const Visit& visit) const
{
    const std::size_t reach = m_width / 2;
    for (std::size_t row = 0; row < rows; ++row)
    {
        const std::size_t position = row % m_positions;
        const std::size_t before = std::min(reach, position);
        const std::size_t after = std::min(reach, m_positions - 1 - position);
        visit((row - before) * m_channels,
              (row * m_width + reach - before) * m_channels,
              (before + 1 + after) * m_channels);
    }
}

void
Windows::Forward(const float*, const Matrix& input, Tape& tape) const
{
    const std::size_t rows = input.values.size() / m_channels;
    float* output = ResizeToZeros(tape.output, rows, m_width * m_channels).data;
    ForEachWindow(rows, [&](std::size_t from, std::size_t to, std::size_t count) {
        std::copy_n(&input.values[from], count, output + to);
    });
}

void
Windows::Backward(const BackwardPass& pass, Tape& tape) const
{
    float* gradient = ResizeToZeros(tape.inputGradient, pass.input.rows, pass.input.columns).data;
    Vectorised([&] {
        ForEachWindow(tape.output.rows, [&](std::size_t from, std::size_t to, std::size_t count) {
            AddTo(gradient + from, &pass.outputGradient.values[to], count);
        });
    });
}

void
Windows::Quantise(const float*, Quantiser& quantiser) const
{
    quantiser.AddWindows(m_width);
}

PiecewiseLinear::PiecewiseLinear(std::size_t positions,
                                 std::size_t bins,
                                 std::size_t channels,
                                 float bound)
    : m_positions(positions),
      m_bins(bins),
      m_channels(channels),
      m_binsPerUnit(bins / (2 * bound))
{
    m_description = fmt::format("pieces({}, {}, {})", positions, bins, channels);
    m_blocks = {{positions * bins * channels, std::sqrt(6.0F / bins), true}};
    m_multiplications = positions * bins * channels;
}

template <typename AnyMatrix>
auto
PiecewiseLinear::At(AnyMatrix& matrix, std::size_t position) const
{
    auto* data = matrix.Row(position);
    return View<std::remove_pointer_t<decltype(data)>>{data,
                                                       matrix.rows / m_positions,
                                                       matrix.columns,
                                                       m_positions * matrix.columns};
}

void
PiecewiseLinear::Forward(const float* parameters, const Matrix& input, Tape& tape) const
{
    // How far the value has come through each step, from -0.5 to 0.5.
    tape.parts.resize(1);
    Matrix& steps = tape.parts[0].output;
    const int bins = static_cast<int>(m_bins);
    Resize(steps, input.values.size(), m_bins);
    Vectorised([&] {
        for (std::size_t row = 0; row < steps.rows; ++row)
        {
            const float place = input.values[row] * m_binsPerUnit + 0.5F * (bins - 1);
            float* step = steps.Row(row);
            for (int bin = 0; bin < bins; ++bin)
            {
                const float along = place - bin;
                step[bin] = std::abs(along) > 0.5F ? std::copysign(0.5F, along) : along;
            }
        }
    });
    Resize(tape.output, steps.rows, m_channels);
    for (std::size_t i = 0; i < m_positions; ++i)
    {
        Multiply(At(std::as_const(steps), i),
                 {parameters + i * m_bins * m_channels, m_bins, m_channels},
                 At(tape.output, i));
    }
}

void
PiecewiseLinear::Backward(const BackwardPass& pass, Tape& tape) const
{
    const Matrix& steps = tape.parts[0].output;
    for (std::size_t i = 0; i < m_positions; ++i)
    {
        Multiply(At(steps, i).Transposed(),
                 At(pass.outputGradient, i),
                 {pass.gradient + i * m_bins * m_channels, m_bins, m_channels});
    }
    if (!pass.wantsInputGradient)
    {
        return;
    }
    float* gradient = ResizeToZeros(tape.inputGradient, pass.input.rows, m_positions).data;
    for (std::size_t row = 0; row < steps.rows; ++row)
    {
        const float* own = pass.outputGradient.Row(row);
        for (std::size_t bin = 0; bin < m_bins; ++bin)
        {
            const float* rises = pass.parameters + (row % m_positions * m_bins + bin) * m_channels;
            if (std::abs(steps.Row(row)[bin]) < 0.5F)
            {
                gradient[row] =
                    m_binsPerUnit * std::inner_product(own, own + m_channels, rises, 0.0F);
            }
        }
    }
}

void
PiecewiseLinear::Quantise(const float* parameters, Quantiser& quantiser) const
{
    quantiser.AddPieces({parameters, m_positions * m_bins, m_channels}, m_binsPerUnit);
}

PositionEmbedding::PositionEmbedding(std::size_t positions, std::size_t channels)
    : m_positions(positions),
      m_channels(channels)
{
    m_description = fmt::format("positions({}, {})", positions, channels);
    m_blocks = {{positions * channels, EMBEDDING_BOUND, false}};
}

void
PositionEmbedding::Forward(const float* parameters, const Matrix& input, Tape& tape) const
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
PositionEmbedding::Backward(const BackwardPass& pass, Tape& tape) const
{
    SumRows({pass.outputGradient.Row(0), pass.input.rows / m_positions, m_positions * m_channels},
            pass.gradient);
    tape.inputGradient = pass.outputGradient;
}

void
PositionEmbedding::Quantise(const float* parameters, Quantiser& quantiser) const
{
    quantiser.AddPositions({parameters, parameters + ParameterCount()});
}

MeanPool::MeanPool(std::size_t positions)
    : m_positions(positions)
{
    m_description = fmt::format("mean({})", positions);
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
            const float* gradients = pass.outputGradient.Row(row / m_positions);
            std::transform(gradients,
                           gradients + pass.input.columns,
                           tape.inputGradient.Row(row),
                           [share](float gradient) { return share * gradient; });
        }
    });
}

void
MeanPool::Quantise(const float*, Quantiser& quantiser) const
{
    quantiser.AddPool(NET_MEAN);
}

MaxPool::MaxPool(std::size_t positions)
    : m_positions(positions)
{
    m_description = fmt::format("max({})", positions);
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

void
MaxPool::Quantise(const float*, Quantiser& quantiser) const
{
    quantiser.AddPool(NET_MAX);
}

} // namespace ns3::wsn
