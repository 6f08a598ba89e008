// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_GRU_H
#define WSN_NEURAL_GRU_H

#include "ids/models/neural/layers/layer.h"

namespace ns3::wsn
{

/**
 * Gated recurrent units in PyTorch's form, without the projection of their input. A position comes
 * in as [reset, update, candidate][units]; the output is the last state, [samples][units].
 * The parameters are the state's weights [units][3 * units], then its biases.
 */
class Gru : public Layer
{
  public:
    Gru(std::size_t positions, std::size_t units);

    std::string Describe() const override;
    std::vector<ParameterBlock> Blocks() const override;
    std::size_t Multiplications() const override;
    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;

  private:
    std::size_t m_positions;
    std::size_t m_units;
};

} // namespace ns3::wsn

#endif // WSN_NEURAL_GRU_H
