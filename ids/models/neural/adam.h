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

    /// Begins a step, which is then made by calls to Update.
    void NextStep(double rate);
    /// Updates the parameters from `begin` to before `end`. Both arrays are [parameters]. Threads
    /// may update different parameters at once.
    void Update(const float* gradient, float* parameters, std::size_t begin, std::size_t end);

  private:
    std::vector<float> m_mean;       ///< [parameters]: the running mean of the gradient
    std::vector<float> m_meanSquare; ///< [parameters]: the running mean of its square
    std::size_t m_steps{0};
    float m_stepSize{0};
};

} // namespace ns3::wsn

#endif // WSN_NEURAL_ADAM_H
