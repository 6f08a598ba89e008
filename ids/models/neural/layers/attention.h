// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_ATTENTION_H
#define WSN_NEURAL_ATTENTION_H

#include "ids/models/neural/layers/layer.h"

namespace ns3::wsn
{

/**
 * Scaled dot-product attention with several heads (Vaswani et al. 2017), without its projections.
 * A position comes in as [query, key, value][heads][width], and goes out as [heads][width].
 */
class Attention : public Layer
{
  public:
    Attention(std::size_t positions, std::size_t heads, std::size_t width);

    std::string Describe() const override;
    std::size_t Multiplications() const override;
    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;

  private:
    std::size_t m_positions;
    std::size_t m_heads;
    std::size_t m_width;
    float m_scale;
};

} // namespace ns3::wsn

#endif // WSN_NEURAL_ATTENTION_H
