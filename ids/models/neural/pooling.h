// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_POOLING_H
#define WSN_NEURAL_POOLING_H

#include "ids/models/neural/layer.h"

namespace ns3::wsn
{

/// The mean of each channel over the positions: [samples][channels].
class MeanPool : public Layer
{
  public:
    explicit MeanPool(std::size_t positions);

    std::string Describe() const override;
    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;

  private:
    std::size_t m_positions;
};

/// The greatest value of each channel over the positions: [samples][channels].
class MaxPool : public Layer
{
  public:
    explicit MaxPool(std::size_t positions);

    std::string Describe() const override;
    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;

  private:
    std::size_t m_positions;
};

} // namespace ns3::wsn

#endif // WSN_NEURAL_POOLING_H
