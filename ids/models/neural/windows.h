// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_WINDOWS_H
#define WSN_NEURAL_WINDOWS_H

#include "ids/models/neural/layer.h"

namespace ns3::wsn
{

/**
 * Gives each position the channels of the `width` positions centred on it, with zeros beyond the
 * ends. A Dense after it makes a convolution of stride 1. The input may have any shape that holds
 * [samples][positions][channels], so rows of features are sequences of one channel.
 */
class Windows : public Layer
{
  public:
    /// `width` is odd.
    Windows(std::size_t positions, std::size_t channels, std::size_t width);

    std::string Describe() const override;
    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;

  private:
    /// Calls `visit(input offset, output offset, count)` for the part of each window that lies
    /// within its sequence.
    template <typename Visit>
    void ForEachWindow(std::size_t rows, const Visit& visit) const;

    std::size_t m_positions;
    std::size_t m_channels;
    std::size_t m_width;
};

} // namespace ns3::wsn

#endif // WSN_NEURAL_WINDOWS_H
