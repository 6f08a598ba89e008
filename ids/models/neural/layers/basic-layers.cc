// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/layers/basic-layers.h"

#include "ids/models/neural/quantised/quantiser.h"
#include "ids/numeric/float-math.h"
#include "ids/numeric/vectorised.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace ns3::wsn
{
namespace
{

/// Added to the variance, as in PyTorch.
constexpr float VARIANCE_EPSILON = 1e-5F;

/// A gradient is sparse if no more than one of this many values is other than 0.
constexpr std::size_t SPARSITY = 12;

enum SparsePart
{
    WEIGHT_ROWS,   ///< [outputs][inputs]
    GRADIENT_ROWS, ///< [outputs][inputs]
    SPARSE_PARTS,
};

enum NormPart
{
    STANDARDISED,       ///< [rows][channels]
    INVERSE_DEVIATIONS, ///< [rows][1]
    NORM_PARTS,
};

/// The mean of `term(i)` for i below `count`. Several running sums let it use vector registers,
/// in an order that does not depend on their size.
template <typename Term>
float
Mean(std::size_t count, const Term& term)
{
    std::array<float, 8> sums{};
    std::size_t first = 0;
    for (; first + sums.size() <= count; first += sums.size())
    {
        for (std::size_t i = 0; i < sums.size(); ++i)
        {
            sums[i] += term(first + i);
        }
    }
    float sum = std::accumulate(sums.begin(), sums.end(), 0.0F);
    for (; first < count; ++first)
    {
        sum += term(first);
    }
    return sum / count;
}

} // namespace

Dense::Dense(std::size_t inputs, std::size_t outputs, std::size_t positions)
    : m_inputs(inputs),
      m_outputs(outputs),
      m_positions(positions)
{
    m_description = fmt::format("dense({}, {})", inputs, outputs);
    // Glorot and Bengio's range, which scikit-learn gives to the biases too.
    const float bound = std::sqrt(6.0F / (inputs + outputs));
    m_blocks = {{inputs * outputs, bound, true}, {outputs, bound, false}};
    m_multiplications = positions * inputs * outputs;
}

void
Dense::Forward(const float* parameters, const Matrix& input, Tape& tape) const
{
    Multiply(ViewOf(input),
             {parameters, m_inputs, m_outputs},
             Resize(tape.output, input.rows, m_outputs),
             parameters + m_inputs * m_outputs);
}

void
Dense::Backward(const BackwardPass& pass, Tape& tape) const
{
    const ConstView outputGradient = ViewOf(pass.outputGradient);
    SumRows(outputGradient, pass.gradient + m_inputs * m_outputs);
    // The first sample stands for all, since both ways give the same bits.
    const std::size_t seen = m_positions * m_outputs;
    const float* first = outputGradient.data;
    if (m_positions >= SPARSITY &&
        (seen - std::count(first, first + seen, 0.0F)) * SPARSITY <= seen)
    {
        SparseBackward(pass, tape);
        return;
    }
    Multiply(ViewOf(pass.input).Transposed(), outputGradient, {pass.gradient, m_inputs, m_outputs});
    if (pass.wantsInputGradient)
    {
        Multiply(outputGradient,
                 ConstView{pass.parameters, m_inputs, m_outputs}.Transposed(),
                 Resize(tape.inputGradient, pass.input.rows, m_inputs));
    }
}

void
Dense::SparseBackward(const BackwardPass& pass, Tape& tape) const
{
    tape.parts.resize(SPARSE_PARTS);
    Matrix& weights = tape.parts[WEIGHT_ROWS].output;
    Matrix& gradient = tape.parts[GRADIENT_ROWS].output;
    Copy(ConstView{pass.parameters, m_inputs, m_outputs}.Transposed(),
         Resize(weights, m_outputs, m_inputs));
    ResizeToZeros(gradient, m_outputs, m_inputs);
    ResizeToZeros(tape.inputGradient, pass.input.rows, m_inputs);
    std::vector<uint32_t> outputs(m_outputs);
    Vectorised([&] {
        for (std::size_t row = 0; row < pass.input.rows; ++row)
        {
            // They are listed first, and without a branch, which would be hard to predict.
            const float* slopes = pass.outputGradient.Row(row);
            std::size_t count = 0;
            for (std::size_t i = 0; i < m_outputs; ++i)
            {
                outputs[count] = static_cast<uint32_t>(i);
                count += std::abs(slopes[i]) > 0 ? 1 : 0;
            }
            for (std::size_t i = 0; i < count; ++i)
            {
                const uint32_t output = outputs[i];
                AddTo(gradient.Row(output), pass.input.Row(row), m_inputs, slopes[output]);
                AddTo(tape.inputGradient.Row(row), weights.Row(output), m_inputs, slopes[output]);
            }
        }
    });
    Copy(ViewOf(gradient).Transposed(), {pass.gradient, m_inputs, m_outputs});
}

void
Dense::Quantise(const float* parameters, Quantiser& quantiser) const
{
    quantiser.AddDense({parameters, m_inputs, m_outputs}, parameters + m_inputs * m_outputs);
}

Relu::Relu()
{
    m_description = "relu";
}

void
Relu::Forward(const float*, const Matrix& input, Tape& tape) const
{
    float* output = Resize(tape.output, input.rows, input.columns).data;
    Vectorised([&] {
        std::transform(input.values.begin(), input.values.end(), output, [](float value) {
            return value < 0 ? 0 : value;
        });
    });
}

void
Relu::Backward(const BackwardPass& pass, Tape& tape) const
{
    float* gradients = Resize(tape.inputGradient, pass.input.rows, pass.input.columns).data;
    Vectorised([&] {
        std::transform(tape.output.values.begin(),
                       tape.output.values.end(),
                       pass.outputGradient.values.begin(),
                       gradients,
                       [](float output, float gradient) { return output > 0 ? gradient : 0; });
    });
}

void
Relu::Quantise(const float*, Quantiser& quantiser) const
{
    quantiser.AddRelu();
}

LayerNorm::LayerNorm(std::size_t channels)
    : m_channels(channels)
{
    m_description = fmt::format("norm({})", channels);
    m_blocks = {{channels, 0, false, 1}, {channels, 0, false}};
}

void
LayerNorm::Forward(const float* parameters, const Matrix& input, Tape& tape) const
{
    tape.parts.resize(NORM_PARTS);
    Resize(tape.parts[STANDARDISED].output, input.rows, m_channels);
    float* inverses = Resize(tape.parts[INVERSE_DEVIATIONS].output, input.rows, 1).data;
    Resize(tape.output, input.rows, m_channels);
    Vectorised([&] {
        for (std::size_t row = 0; row < input.rows; ++row)
        {
            const float* x = input.Row(row);
            const float mean = Mean(m_channels, [&](std::size_t i) { return x[i]; });
            const float variance =
                Mean(m_channels, [&](std::size_t i) { return (x[i] - mean) * (x[i] - mean); });
            const float inverse = 1 / std::sqrt(variance + VARIANCE_EPSILON);
            inverses[row] = inverse;
            float* standard = tape.parts[STANDARDISED].output.Row(row);
            float* output = tape.output.Row(row);
            for (std::size_t i = 0; i < m_channels; ++i)
            {
                standard[i] = (x[i] - mean) * inverse;
                output[i] = standard[i] * parameters[i] + parameters[m_channels + i];
            }
        }
    });
}

void
LayerNorm::Backward(const BackwardPass& pass, Tape& tape) const
{
    std::fill_n(pass.gradient, m_channels, 0.0F);
    SumRows(ViewOf(pass.outputGradient), pass.gradient + m_channels);
    Resize(tape.inputGradient, pass.input.rows, m_channels);
    Vectorised([&] {
        for (std::size_t row = 0; row < pass.input.rows; ++row)
        {
            const float* standard = tape.parts[STANDARDISED].output.Row(row);
            const float* outputGradients = pass.outputGradient.Row(row);
            float* gradients = tape.inputGradient.Row(row);
            for (std::size_t i = 0; i < m_channels; ++i)
            {
                pass.gradient[i] += outputGradients[i] * standard[i];
                gradients[i] = outputGradients[i] * pass.parameters[i];
            }
            const float mean = Mean(m_channels, [&](std::size_t i) { return gradients[i]; });
            const float along =
                Mean(m_channels, [&](std::size_t i) { return gradients[i] * standard[i]; });
            const float inverse = tape.parts[INVERSE_DEVIATIONS].output.values[row];
            for (std::size_t i = 0; i < m_channels; ++i)
            {
                gradients[i] = inverse * (gradients[i] - mean - along * standard[i]);
            }
        }
    });
}

} // namespace ns3::wsn
