// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/layers/chain.h"

#include "ids/models/neural/quantised/quantiser.h"
#include "ids/numeric/float-math.h"
#include "ids/numeric/vectorised.h"

#include <fmt/core.h>

#include <utility>

namespace ns3::wsn
{

void
Chain::Append(const std::shared_ptr<const Layer>& layer)
{
    m_layers.push_back(layer);
    m_offsets.push_back(m_offsets.back() + layer->ParameterCount());
    m_description += (m_description.empty() ? "" : ", ") + layer->Describe();
    m_blocks.insert(m_blocks.end(), layer->Blocks().begin(), layer->Blocks().end());
    m_multiplications += layer->Multiplications();
}

void
Chain::Forward(const float* parameters, const Matrix& input, Tape& tape) const
{
    std::vector<Tape>& parts = tape.parts;
    parts.resize(m_layers.size());
    for (std::size_t i = 0; i < parts.size(); ++i)
    {
        m_layers[i]->Forward(parameters + m_offsets[i],
                             i == 0 ? input : parts[i - 1].output,
                             parts[i]);
    }
    // The output is copied, since the last layer may read its own in the backward pass.
    tape.output = parts.empty() ? input : parts.back().output;
}

void
Chain::Backward(const BackwardPass& pass, Tape& tape) const
{
    std::vector<Tape>& parts = tape.parts;
    if (parts.empty())
    {
        tape.inputGradient = pass.outputGradient;
        return;
    }
    // Two matrices take turns to hold the gradient, and so stay in the cache.
    for (std::size_t i = parts.size(); i-- > 0;)
    {
        parts[i].inputGradient = std::exchange(tape.spare, {});
        m_layers[i]->Backward({pass.parameters + m_offsets[i],
                               i == 0 ? pass.input : parts[i - 1].output,
                               i + 1 == parts.size() ? pass.outputGradient : tape.inputGradient,
                               pass.gradient + m_offsets[i],
                               i > 0 || pass.wantsInputGradient},
                              parts[i]);
        tape.spare = std::exchange(tape.inputGradient, std::exchange(parts[i].inputGradient, {}));
    }
}

void
Chain::Quantise(const float* parameters, Quantiser& quantiser) const
{
    for (std::size_t i = 0; i < m_layers.size(); ++i)
    {
        m_layers[i]->Quantise(parameters + m_offsets[i], quantiser);
    }
}

Residual::Residual(Chain branch, Chain shortcut)
    : m_branch(std::move(branch)),
      m_shortcut(std::move(shortcut)),
      m_branchParameters(m_branch.ParameterCount())
{
    m_description = fmt::format("[{}] + [{}]", m_branch.Describe(), m_shortcut.Describe());
    m_blocks = m_branch.Blocks();
    m_blocks.insert(m_blocks.end(), m_shortcut.Blocks().begin(), m_shortcut.Blocks().end());
    m_multiplications = m_branch.Multiplications() + m_shortcut.Multiplications();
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

void
Residual::Quantise(const float* parameters, Quantiser& quantiser) const
{
    quantiser.AddSum([&] { m_branch.Quantise(parameters, quantiser); },
                     [&] { m_shortcut.Quantise(parameters + m_branchParameters, quantiser); });
}

} // namespace ns3::wsn
