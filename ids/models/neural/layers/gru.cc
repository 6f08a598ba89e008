// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/layers/sequence-layers.h"
#include "ids/numeric/float-math.h"
#include "ids/numeric/vectorised.h"

#include <fmt/core.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

/// The parts of a Gru's tape. Their rows are [positions][samples], so that one step's rows lie
/// together.
enum GruPart
{
    STATES,    ///< [units] before each step, and after the last
    PROJECTED, ///< [3 * units]: the state times its weights, plus its biases
    GATES,     ///< [reset, update, candidate][units]
    CARRIED, ///< [samples][units]: the gradient that passes through the weights to an earlier step
    TRANSPOSED_WEIGHTS, ///< [3 * units][units]
    GRU_PARTS,
};

/// One sample's step. `state` and `next` are [units], and the others [3 * units].
void
Step(std::size_t units,
     const float* input,
     const float* projected,
     const float* state,
     float* gates,
     float* next)
{
    for (std::size_t i = 0; i < 2 * units; ++i)
    {
        gates[i] = -(input[i] + projected[i]);
    }
    Exponentiate(gates, 2 * units);
    std::transform(gates, gates + 2 * units, gates, [](float odds) { return 1 / (1 + odds); });

    // tanh x = 2 / (1 + e^-2x) - 1
    float* candidate = gates + 2 * units;
    for (std::size_t i = 0; i < units; ++i)
    {
        candidate[i] = -2 * (input[2 * units + i] + gates[i] * projected[2 * units + i]);
    }
    Exponentiate(candidate, units);
    for (std::size_t i = 0; i < units; ++i)
    {
        candidate[i] = 2 / (1 + candidate[i]) - 1;
        next[i] = candidate[i] + gates[units + i] * (state[i] - candidate[i]);
    }
}

/// `gradient` [units] is the gradient of the next state. It becomes the part of this state's that
/// does not pass through the weights.
void
StepBackward(std::size_t units,
             const float* projected,
             const float* state,
             const float* gates,
             float* gradient,
             float* inputGradients,
             float* projectedGradients)
{
#pragma omp simd
    for (std::size_t i = 0; i < units; ++i)
    {
        const float reset = gates[i];
        const float update = gates[units + i];
        const float candidate = gates[2 * units + i];
        const float ofCandidate = gradient[i] * (1 - update) * (1 - candidate * candidate);
        inputGradients[i] = projectedGradients[i] =
            ofCandidate * projected[2 * units + i] * reset * (1 - reset);
        inputGradients[units + i] = projectedGradients[units + i] =
            gradient[i] * (state[i] - candidate) * update * (1 - update);
        inputGradients[2 * units + i] = ofCandidate;
        projectedGradients[2 * units + i] = ofCandidate * reset;
        gradient[i] *= update;
    }
}

} // namespace

Gru::Gru(std::size_t positions, std::size_t units)
    : m_positions(positions),
      m_units(units)
{
    m_description = fmt::format("gru({}, {})", positions, units);
    // PyTorch's range.
    const float bound = 1 / std::sqrt(static_cast<float>(units));
    m_blocks = {{3 * units * units, bound, true}, {3 * units, bound, false}};
    m_multiplications = positions * 3 * units * units;
}

void
Gru::Forward(const float* parameters, const Matrix& input, Tape& tape) const
{
    const std::size_t samples = input.rows / m_positions;
    const std::size_t gateColumns = 3 * m_units;
    tape.parts.resize(GRU_PARTS);
    Matrix& states = tape.parts[STATES].output;
    Matrix& projected = tape.parts[PROJECTED].output;
    Matrix& gates = tape.parts[GATES].output;
    std::fill_n(Resize(states, input.rows + samples, m_units).data, samples * m_units, 0.0F);
    Resize(projected, input.rows, gateColumns);
    Resize(gates, input.rows, gateColumns);
    for (std::size_t position = 0; position < m_positions; ++position)
    {
        const std::size_t first = position * samples;
        Multiply({states.Row(first), samples, m_units},
                 {parameters, m_units, gateColumns},
                 {projected.Row(first), samples, gateColumns},
                 parameters + m_units * gateColumns);
        Vectorised([&] {
            for (std::size_t sample = 0; sample < samples; ++sample)
            {
                const std::size_t row = first + sample;
                Step(m_units,
                     input.Row(sample * m_positions + position),
                     projected.Row(row),
                     states.Row(row),
                     gates.Row(row),
                     states.Row(row + samples));
            }
        });
    }
    std::copy_n(states.Row(input.rows),
                samples * m_units,
                Resize(tape.output, samples, m_units).data);
}

void
Gru::Backward(const BackwardPass& pass, Tape& tape) const
{
    const std::size_t rows = pass.input.rows;
    const std::size_t samples = rows / m_positions;
    const std::size_t gateColumns = 3 * m_units;
    const Matrix& states = tape.parts[STATES].output;
    Matrix& gradients = tape.parts[STATES].inputGradient;
    Matrix& projectedGradients = tape.parts[PROJECTED].inputGradient;
    Matrix& transposed = tape.parts[TRANSPOSED_WEIGHTS].output;
    const View<float> carried = Resize(tape.parts[CARRIED].output, samples, m_units);
    gradients = pass.outputGradient;
    Resize(projectedGradients, rows, gateColumns);
    Resize(tape.inputGradient, rows, gateColumns);
    Copy(ConstView{pass.parameters, m_units, gateColumns}.Transposed(),
         Resize(transposed, gateColumns, m_units));
    for (std::size_t position = m_positions; position-- > 0;)
    {
        const std::size_t first = position * samples;
        Vectorised([&] {
            for (std::size_t sample = 0; sample < samples; ++sample)
            {
                const std::size_t row = first + sample;
                StepBackward(m_units,
                             tape.parts[PROJECTED].output.Row(row),
                             states.Row(row),
                             tape.parts[GATES].output.Row(row),
                             gradients.Row(sample),
                             tape.inputGradient.Row(sample * m_positions + position),
                             projectedGradients.Row(row));
            }
        });
        Multiply({projectedGradients.Row(first), samples, gateColumns},
                 ViewOf(transposed),
                 carried);
        Vectorised([&] {
            AddTo(gradients.Row(0), carried.data, gradients.values.size());
            // A gradient that fades over many steps would end in denormal numbers, which are slow.
            std::transform(
                gradients.values.begin(),
                gradients.values.end(),
                gradients.values.begin(),
                [](float gradient) { return FlushToZero(NEGLIGIBLE_GRADIENT, gradient); });
        });
    }
    Multiply(ConstView{states.Row(0), rows, m_units}.Transposed(),
             ViewOf(projectedGradients),
             {pass.gradient, m_units, gateColumns});
    SumRows(ViewOf(projectedGradients), pass.gradient + m_units * gateColumns);
}

} // namespace ns3::wsn
