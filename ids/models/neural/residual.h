// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_RESIDUAL_H
#define WSN_NEURAL_RESIDUAL_H

#include "ids/models/neural/chain.h"

namespace ns3::wsn
{

/// The sum of what two chains make of the same input. The parameters of `branch` come first.
class Residual : public Layer
{
  public:
    /// An empty `shortcut` passes the input on.
    explicit Residual(Chain branch, Chain shortcut = {});

    std::string Describe() const override;
    std::vector<ParameterBlock> Blocks() const override;
    std::size_t Multiplications() const override;
    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;

  private:
    Chain m_branch;
    Chain m_shortcut;
    std::size_t m_branchParameters;
};

} // namespace ns3::wsn

#endif // WSN_NEURAL_RESIDUAL_H
