// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/layers/sequence-layers.h"
#include "ids/models/neural/quantised/quantiser.h"
#include "ids/numeric/float-math.h"
#include "ids/numeric/vectorised.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace ns3::wsn
{
namespace
{

/// A sample's weights are [keys][heads][queries]. Every softmax then runs down a column, and all
/// of them side by side in the vector registers.
enum AttentionPart
{
    WEIGHTS,        ///< [samples * keys][heads * queries]
    SCORE_GRADIENT, ///< [keys][heads * queries]
    PER_COLUMN,     ///< [1][heads * queries]
    ATTENTION_PARTS,
};

/// The `index`th block of `width` columns, in `rows` rows from `first` on.
template <typename AnyMatrix>
auto
Block(AnyMatrix& matrix, std::size_t first, std::size_t rows, std::size_t index, std::size_t width)
{
    auto* data = matrix.Row(first) + index * width;
    return View<std::remove_pointer_t<decltype(data)>>{data, rows, width, matrix.columns};
}

/// Calls `visit(place, column)` for each value of a matrix whose rows follow each other.
template <typename Visit>
void
ForEachValue(std::size_t rows, std::size_t columns, const Visit& visit)
{
    for (std::size_t row = 0; row < rows; ++row)
    {
        for (std::size_t column = 0; column < columns; ++column)
        {
            visit(row * columns + column, column);
        }
    }
}

/// Replaces each column by the softmax of `scale` times it. `scratch` is [columns].
void
SoftmaxColumns(float* values, std::size_t rows, std::size_t columns, float scale, float* scratch)
{
    std::copy_n(values, columns, scratch);
    ForEachValue(rows, columns, [=](std::size_t i, std::size_t column) {
        scratch[column] = values[i] > scratch[column] ? values[i] : scratch[column];
    });
    ForEachValue(rows, columns, [=](std::size_t i, std::size_t column) {
        values[i] = scale * (values[i] - scratch[column]);
    });
    Exponentiate(values, rows * columns);
    SumRows({values, rows, columns}, scratch);
    std::transform(scratch, scratch + columns, scratch, [](float sum) { return 1 / sum; });
    ForEachValue(rows, columns, [=](std::size_t i, std::size_t column) {
        values[i] *= scratch[column];
    });
}

/// The backward pass of SoftmaxColumns, which gave `weights`. `gradients` comes in as the gradient
/// of the weights, and goes out as that of the scores. `scratch` is [columns].
void
SoftmaxColumnsBackward(const float* weights, Matrix& gradients, float scale, float* scratch)
{
    float* gradient = gradients.Row(0);
    std::fill_n(scratch, gradients.columns, 0.0F);
    ForEachValue(gradients.rows, gradients.columns, [=](std::size_t i, std::size_t column) {
        scratch[column] += weights[i] * gradient[i];
    });
    ForEachValue(gradients.rows, gradients.columns, [=](std::size_t i, std::size_t column) {
        gradient[i] = scale * weights[i] * (gradient[i] - scratch[column]);
    });
}

} // namespace

Attention::Attention(std::size_t positions, std::size_t heads, std::size_t width)
    : m_positions(positions),
      m_heads(heads),
      m_width(width),
      m_scale(1 / std::sqrt(static_cast<float>(width)))
{
    m_description = fmt::format("attention({}, {}, {})", positions, heads, width);
    m_multiplications = 2 * positions * positions * heads * width;
}

void
Attention::Forward(const float*, const Matrix& input, Tape& tape) const
{
    tape.parts.resize(ATTENTION_PARTS);
    Matrix& weights = tape.parts[WEIGHTS].output;
    Resize(weights, input.rows, m_heads * m_positions);
    float* scratch = Resize(tape.parts[PER_COLUMN].output, 1, weights.columns).data;
    Resize(tape.output, input.rows, m_heads * m_width);
    for (std::size_t first = 0; first < input.rows; first += m_positions)
    {
        const auto vectors = [&](auto& matrix, std::size_t index) {
            return Block(matrix, first, m_positions, index, m_width);
        };
        const auto square = [&](auto& matrix, std::size_t head) {
            return Block(matrix, first, m_positions, head, m_positions);
        };
        for (std::size_t head = 0; head < m_heads; ++head)
        {
            Multiply(vectors(input, m_heads + head),
                     vectors(input, head).Transposed(),
                     square(weights, head));
        }
        Vectorised([&] {
            SoftmaxColumns(weights.Row(first), m_positions, weights.columns, m_scale, scratch);
        });
        for (std::size_t head = 0; head < m_heads; ++head)
        {
            Multiply(square(std::as_const(weights), head).Transposed(),
                     vectors(input, 2 * m_heads + head),
                     vectors(tape.output, head));
        }
    }
}

void
Attention::Backward(const BackwardPass& pass, Tape& tape) const
{
    const Matrix& weights = tape.parts[WEIGHTS].output;
    Matrix& gradients = tape.parts[SCORE_GRADIENT].output;
    Resize(gradients, m_positions, weights.columns);
    Resize(tape.inputGradient, pass.input.rows, pass.input.columns);
    for (std::size_t first = 0; first < pass.input.rows; first += m_positions)
    {
        const auto vectors = [&](auto& matrix, std::size_t index) {
            return Block(matrix, first, m_positions, index, m_width);
        };
        for (std::size_t head = 0; head < m_heads; ++head)
        {
            const std::size_t values = 2 * m_heads + head;
            const ConstView outputGradients = vectors(pass.outputGradient, head);
            Multiply(Block(weights, first, m_positions, head, m_positions),
                     outputGradients,
                     vectors(tape.inputGradient, values));
            Multiply(vectors(pass.input, values),
                     outputGradients.Transposed(),
                     Block(gradients, 0, m_positions, head, m_positions));
        }
        Vectorised([&] {
            SoftmaxColumnsBackward(weights.Row(first),
                                   gradients,
                                   m_scale,
                                   tape.parts[PER_COLUMN].output.Row(0));
        });
        for (std::size_t head = 0; head < m_heads; ++head)
        {
            const std::size_t keys = m_heads + head;
            const ConstView own =
                Block(std::as_const(gradients), 0, m_positions, head, m_positions);
            Multiply(own, vectors(pass.input, head), vectors(tape.inputGradient, keys));
            Multiply(own.Transposed(),
                     vectors(pass.input, keys),
                     vectors(tape.inputGradient, head));
        }
    }
}

void
Attention::Quantise(const float*, Quantiser& quantiser) const
{
    quantiser.AddAttention(m_heads, m_scale);
}

} // namespace ns3::wsn
