// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CHAIN_H
#define WSN_CHAIN_H

#include "ids/models/neural/layers/layer.h"

#include <memory>

namespace ns3::wsn
{

/// Layers in sequence, whose parameters are stored in the same order. An empty chain passes its
/// input on.
class Chain : public Layer
{
  public:
    template <typename Kind, typename... Arguments>
    Chain& Add(Arguments&&... arguments)
    {
        Append(std::make_shared<Kind>(std::forward<Arguments>(arguments)...));
        return *this;
    }

    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;
    void Quantise(const float* parameters, Quantiser& quantiser) const override;

  private:
    void Append(const std::shared_ptr<const Layer>& layer);

    std::vector<std::shared_ptr<const Layer>> m_layers;
    std::vector<std::size_t> m_offsets{0}; ///< [layers + 1]: where the parameters of each begin
};

/// The sum of two chains' outputs for the same input. The parameters of `branch` come first.
class Residual : public Layer
{
  public:
    /// An empty `shortcut` passes the input on.
    explicit Residual(Chain branch, Chain shortcut = {});

    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;
    void Quantise(const float* parameters, Quantiser& quantiser) const override;

  private:
    Chain m_branch;
    Chain m_shortcut;
    std::size_t m_branchParameters;
};

} // namespace ns3::wsn

#endif // WSN_CHAIN_H
