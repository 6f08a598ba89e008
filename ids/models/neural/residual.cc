// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/residual.h"

#include "ids/numeric/vectorised.h"

#include <fmt/core.h>

namespace ns3::wsn
{

Residual::Residual(Chain branch, Chain shortcut)
    : m_branch(std::move(branch)),
      m_shortcut(std::move(shortcut)),
      m_branchParameters(m_branch.ParameterCount())
{
}

std::string
Residual::Describe() const
{
    return fmt::format("[{}] + [{}]", m_branch.Describe(), m_shortcut.Describe());
}

std::vector<ParameterBlock>
Residual::Blocks() const
{
    return Chain().Add<Chain>(m_branch).Add<Chain>(m_shortcut).Blocks();
}

std::size_t
Residual::Multiplications() const
{
    return m_branch.Multiplications() + m_shortcut.Multiplications();
}

void
Residual::Forward(const float* parameters, const Matrix& input, Tape& tape) const
{
    tape.parts.resize(2);
    m_branch.Forward(parameters, input, tape.parts[0]);
    m_shortcut.Forward(parameters + m_branchParameters, input, tape.parts[1]);
    std::swap(tape.output, tape.parts[0].output);
    Vectorised(
        [&] { AddTo(tape.output.Row(0), tape.parts[1].output.Row(0), tape.output.values.size()); });
}

void
Residual::Backward(const BackwardPass& pass, Tape& tape) const
{
    const auto back = [&](const Chain& chain, std::size_t offset, Tape& own) {
        chain.Backward({pass.parameters + offset,
                        pass.input,
                        pass.outputGradient,
                        pass.gradient + offset,
                        true},
                       own);
    };
    back(m_branch, 0, tape.parts[0]);
    back(m_shortcut, m_branchParameters, tape.parts[1]);
    std::swap(tape.inputGradient, tape.parts[0].inputGradient);
    Vectorised([&] {
        AddTo(tape.inputGradient.Row(0),
              tape.parts[1].inputGradient.Row(0),
              pass.input.values.size());
    });
}

} // namespace ns3::wsn
