// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_LAYER_NORM_H
#define WSN_NEURAL_LAYER_NORM_H

#include "ids/models/neural/layer.h"

namespace ns3::wsn
{

/// Standardises each row, then scales and shifts each channel (Ba, Kiros and Hinton 2016).
/// The parameters are the scales, then the shifts.
class LayerNorm : public Layer
{
  public:
    explicit LayerNorm(std::size_t channels);

    std::string Describe() const override;
    std::vector<ParameterBlock> Blocks() const override;
    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;

  private:
    std::size_t m_channels;
};

} // namespace ns3::wsn

#endif // WSN_NEURAL_LAYER_NORM_H
