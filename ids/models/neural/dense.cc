// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/dense.h"

#include <fmt/core.h>

#include <cmath>

namespace ns3::wsn
{

Dense::Dense(std::size_t inputs, std::size_t outputs)
    : m_inputs(inputs),
      m_outputs(outputs)
{
}

std::string
Dense::Describe() const
{
    return fmt::format("dense({}, {})", m_inputs, m_outputs);
}

std::vector<ParameterBlock>
Dense::Blocks() const
{
    // Glorot and Bengio's range, which scikit-learn gives to the biases too.
    const float bound = std::sqrt(6.0F / (m_inputs + m_outputs));
    return {{m_inputs * m_outputs, bound, true}, {m_outputs, bound, false}};
}

std::size_t
Dense::Multiplications() const
{
    return m_inputs * m_outputs;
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
    Multiply(ViewOf(pass.input).Transposed(), outputGradient, {pass.gradient, m_inputs, m_outputs});
    SumRows(outputGradient, pass.gradient + m_inputs * m_outputs);
    if (pass.wantsInputGradient)
    {
        Multiply(outputGradient,
                 ConstView{pass.parameters, m_inputs, m_outputs}.Transposed(),
                 Resize(tape.inputGradient, pass.input.rows, m_inputs));
    }
}

} // namespace ns3::wsn
