// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_QUANTISER_H
#define WSN_QUANTISER_H

#include "ids/models/neural/quantised/quantised-network.h"
#include "ids/numeric/matrix-product.h"

#include <functional>

namespace ns3::wsn
{

/// Makes the steps of a QuantisedNetwork. Each layer in turn calls the method of its kind.
class Quantiser
{
  public:
    explicit Quantiser(QuantisedNetwork& network);

    /// `rises` is [features * bins][channels].
    void AddPieces(const ConstView& rises, float binsPerUnit);
    /// The next dense layer is a convolution over so many positions.
    void AddWindows(std::size_t width);
    /// `weights` is [inputs][outputs], and `biases` [outputs].
    void AddDense(const ConstView& weights, const float* biases);
    /// `vectors` is [positions][channels]. It must follow a dense layer.
    void AddPositions(std::vector<float> vectors);
    void AddRelu();
    void AddAttention(std::size_t heads, float scale);
    /// `kind` is NET_MEAN or NET_MAX.
    void AddPool(int32_t kind);
    /// Each function adds layers that begin from the present result.
    void AddSum(const std::function<void()>& branch, const std::function<void()>& shortcut);

    /// After the last layer, gives each result a place that no result still needed has.
    void PlanMemory();

  private:
    /// A step that reads the present result, and becomes it.
    net_step& AddStep(int32_t kind, std::size_t rows, std::size_t columns, std::size_t parts = 0);
    /// A dense step from `columns` [outputs][inputs]. As in AddWeights, the remainders stay there.
    void AddProduct(Matrix& columns, const float* biases);
    /// Adds the values to the weights, and their unit to the numbers. It leaves in their place what
    /// was rounded off.
    void AddWeights(float* values, std::size_t count);
    net_step& Present();

    QuantisedNetwork& m_network;
    int32_t m_present{0};
    bool m_isFresh{false}; ///< no other branch reads the present result, so it may be changed
    bool m_isPerceptron{false};
    std::size_t m_window{0}; ///< 0 unless a convolution comes next
};

} // namespace ns3::wsn

#endif // WSN_QUANTISER_H
