// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_DENSE_H
#define WSN_NEURAL_DENSE_H

#include "ids/models/neural/layer.h"

namespace ns3::wsn
{

/// input weights + biases. The parameters are the weights [inputs][outputs], then the biases.
class Dense : public Layer
{
  public:
    Dense(std::size_t inputs, std::size_t outputs);

    std::string Describe() const override;
    std::vector<ParameterBlock> Blocks() const override;
    std::size_t Multiplications() const override;
    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;

  private:
    std::size_t m_inputs;
    std::size_t m_outputs;
};

} // namespace ns3::wsn

#endif // WSN_NEURAL_DENSE_H
