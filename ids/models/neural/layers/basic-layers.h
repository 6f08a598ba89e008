// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_BASIC_LAYERS_H
#define WSN_BASIC_LAYERS_H

#include "ids/models/neural/layers/layer.h"

namespace ns3::wsn
{

/// A fully connected layer, from [rows][inputs] to [rows][outputs]. The parameters are the weights
/// [inputs][outputs], then the biases [outputs].
class Dense : public Layer
{
  public:
    /// `positions` is the rows of one sample.
    Dense(std::size_t inputs, std::size_t outputs, std::size_t positions = 1);

    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;
    void Quantise(const float* parameters, Quantiser& quantiser) const override;

  private:
    /// For the weights and the input, it skips the terms that are 0. Before a MaxPool most are.
    void SparseBackward(const BackwardPass& pass, Tape& tape) const;

    std::size_t m_inputs;
    std::size_t m_outputs;
    std::size_t m_positions;
};

/// max(input, 0), value by value.
class Relu : public Layer
{
  public:
    Relu();

    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;
    void Quantise(const float* parameters, Quantiser& quantiser) const override;
};

/// Standardises each row, then scales and shifts each channel (Ba, Kiros and Hinton 2016).
/// The parameters are the scales [channels], then the shifts [channels].
class LayerNorm : public Layer
{
  public:
    explicit LayerNorm(std::size_t channels);

    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;

  private:
    std::size_t m_channels;
};

} // namespace ns3::wsn

#endif // WSN_BASIC_LAYERS_H
