// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_POSITIONS_H
#define WSN_NEURAL_POSITIONS_H

#include "ids/models/neural/layer.h"

namespace ns3::wsn
{

/// Adds a learned vector to each position, so that later layers can tell which feature they see.
/// The parameters are [positions][channels].
class Positions : public Layer
{
  public:
    Positions(std::size_t positions, std::size_t channels);

    std::string Describe() const override;
    std::vector<ParameterBlock> Blocks() const override;
    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;

  private:
    std::size_t m_positions;
    std::size_t m_channels;
};

} // namespace ns3::wsn

#endif // WSN_NEURAL_POSITIONS_H
