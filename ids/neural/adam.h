// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_ADAM_H
#define WSN_NEURAL_ADAM_H

#include <cstddef>
#include <vector>

namespace ns3::wsn
{

/// Kingma and Ba's optimiser, with the constants and the form that scikit-learn uses.
class Adam
{
  public:
    explicit Adam(std::size_t parameterCount);

    void Step(const std::vector<float>& gradient, double rate, std::vector<float>& parameters);

  private:
    std::vector<float> m_mean;       ///< [parameters]: the running mean of the gradient
    std::vector<float> m_meanSquare; ///< [parameters]: and of its square
    std::size_t m_steps{0};
};

} // namespace ns3::wsn

#endif // WSN_NEURAL_ADAM_H
