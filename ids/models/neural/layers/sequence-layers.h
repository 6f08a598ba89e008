// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SEQUENCE_LAYERS_H
#define WSN_SEQUENCE_LAYERS_H

#include "ids/models/neural/layers/layer.h"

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

    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;
    void Quantise(const float* parameters, Quantiser& quantiser) const override;

  private:
    /// Calls `visit(input offset, output offset, count)` for the part of each window that lies
    /// within its sequence.
    template <typename Visit>
    void ForEachWindow(std::size_t rows, const Visit& visit) const;

    std::size_t m_positions;
    std::size_t m_channels;
    std::size_t m_width;
};

/**
 * Gives each feature `channels` learned functions of its value, which are linear within each of
 * `bins` equal steps from -`bound` to `bound` (Gorishniy, Rubachev and Babenko 2022). The input is
 * [samples][positions]. The parameters are each step's rise, [positions][bins][channels].
 */
class PiecewiseLinear : public Layer
{
  public:
    PiecewiseLinear(std::size_t positions, std::size_t bins, std::size_t channels, float bound);

    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;
    void Quantise(const float* parameters, Quantiser& quantiser) const override;

  private:
    /// One position's part of a matrix [samples * positions][width].
    template <typename AnyMatrix>
    auto At(AnyMatrix& matrix, std::size_t position) const;

    std::size_t m_positions;
    std::size_t m_bins;
    std::size_t m_channels;
    float m_binsPerUnit;
};

/// Adds a learned vector to each position, so that later layers can tell which feature they see.
/// The parameters are [positions][channels].
class PositionEmbedding : public Layer
{
  public:
    PositionEmbedding(std::size_t positions, std::size_t channels);

    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;
    void Quantise(const float* parameters, Quantiser& quantiser) const override;

  private:
    std::size_t m_positions;
    std::size_t m_channels;
};

/// The mean of each channel over the positions: [samples][channels].
class MeanPool : public Layer
{
  public:
    explicit MeanPool(std::size_t positions);

    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;
    void Quantise(const float* parameters, Quantiser& quantiser) const override;

  private:
    std::size_t m_positions;
};

/// The greatest value of each channel over the positions: [samples][channels].
class MaxPool : public Layer
{
  public:
    explicit MaxPool(std::size_t positions);

    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;
    void Quantise(const float* parameters, Quantiser& quantiser) const override;

  private:
    std::size_t m_positions;
};

/**
 * Scaled dot-product attention with several heads (Vaswani et al. 2017), without its projections.
 * A position comes in as [query, key, value][heads][width], and goes out as [heads][width].
 */
class Attention : public Layer
{
  public:
    Attention(std::size_t positions, std::size_t heads, std::size_t width);

    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;
    void Quantise(const float* parameters, Quantiser& quantiser) const override;

  private:
    std::size_t m_positions;
    std::size_t m_heads;
    std::size_t m_width;
    float m_scale;
};

/**
 * Gated recurrent units in PyTorch's form, without the projection of their input. A position comes
 * in as [reset, update, candidate][units]; the output is the last state, [samples][units].
 * The parameters are the state's weights [units][3 * units], then its biases.
 */
class Gru : public Layer
{
  public:
    Gru(std::size_t positions, std::size_t units);

    void Forward(const float* parameters, const Matrix& input, Tape& tape) const override;
    void Backward(const BackwardPass& pass, Tape& tape) const override;

  private:
    std::size_t m_positions;
    std::size_t m_units;
};

} // namespace ns3::wsn

#endif // WSN_SEQUENCE_LAYERS_H
