// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_RELU_H
#define WSN_NEURAL_RELU_H

#include "ids/models/neural/layer.h"

namespace ns3::wsn
{

/// max(input, 0), value by value.
class Relu : public Layer
{
  public:
    std::string Describe() const override;
    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;
};

} // namespace ns3::wsn

#endif // WSN_NEURAL_RELU_H
