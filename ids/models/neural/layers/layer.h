// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_LAYER_H
#define WSN_NEURAL_LAYER_H

#include "ids/numeric/matrix-product.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-matrix.h"

#include <string>

namespace ns3::wsn
{

class Quantiser;

/// A smaller gradient moves no weight, being far below Adam's epsilon, so it may be flushed to 0.
inline constexpr float NEGLIGIBLE_GRADIENT = 1e-15F;

/// Consecutive parameters of a layer that are initialised and penalised alike.
struct ParameterBlock
{
    std::size_t count;
    float bound;    ///< they start uniformly within this distance of `centre`
    bool penalised; ///< weights are, and biases are not
    float centre{0};
};

/// The values that a pass through a layer keeps. A tape is reused, so that a batch allocates
/// nothing.
struct Tape
{
    Matrix output;
    Matrix inputGradient;
    Matrix spare;            ///< memory that a chain lends to one layer after another
    std::vector<Tape> parts; ///< for the steps inside the layer
};

/// The arguments of a backward pass, which follows a forward pass on the same input and tape.
struct BackwardPass
{
    const float* parameters; ///< [ParameterCount()]
    const Matrix& input;
    const Matrix& outputGradient;
    float* gradient;         ///< [ParameterCount()]: the layer writes it, summed over the rows
    bool wantsInputGradient; ///< if not, the layer may leave it out
};

/**
 * A differentiable step. It holds neither parameters nor values, so threads can share it.
 * What it gives for one sample must not depend on the other samples of the batch, to the bit.
 * A batch of sequences is a matrix [samples * positions][channels].
 */
class Layer
{
  public:
    virtual ~Layer() = default;

    /// Sets `tape.output`.
    virtual void Forward(const float* parameters, const Matrix& input, Tape& tape) const = 0;
    /// Sets `pass.gradient` and `tape.inputGradient`.
    virtual void Backward(const BackwardPass& pass, Tape& tape) const = 0;

    /// Gives its form in 8 bits to the quantiser. Throws if it has none.
    virtual void Quantise(const float* /*parameters*/, Quantiser& /*quantiser*/) const
    {
        throw Error("the layer " + Describe() + " has no form in 8 bits.", Error::Kind::Failure);
    }

    /// Its kind and sizes, as a model file records them.
    const std::string& Describe() const
    {
        return m_description;
    }

    /// The layer's parameters, in the order in which they are stored.
    const std::vector<ParameterBlock>& Blocks() const
    {
        return m_blocks;
    }

    /// Roughly the multiplications in one sample's forward pass. They decide whether to use
    /// threads.
    std::size_t Multiplications() const
    {
        return m_multiplications;
    }

    std::size_t ParameterCount() const
    {
        std::size_t count = 0;
        for (const ParameterBlock& block : Blocks())
        {
            count += block.count;
        }
        return count;
    }

  protected:
    // A layer's constructor sets these.
    std::string m_description;
    std::vector<ParameterBlock> m_blocks;
    std::size_t m_multiplications{0};
};

inline ConstView
ViewOf(const Matrix& matrix)
{
    return {matrix.values.data(), matrix.rows, matrix.columns};
}

/// Gives `matrix` this shape, and reuses its memory. The caller must overwrite the values.
inline View<float>
Resize(Matrix& matrix, std::size_t rows, std::size_t columns)
{
    matrix.rows = rows;
    matrix.columns = columns;
    matrix.values.resize(rows * columns);
    return {matrix.values.data(), rows, columns};
}

inline View<float>
ResizeToZeros(Matrix& matrix, std::size_t rows, std::size_t columns)
{
    matrix.values.clear();
    return Resize(matrix, rows, columns);
}

} // namespace ns3::wsn

#endif // WSN_NEURAL_LAYER_H
