// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/neural/trainer.h"

#include "ids/neural/cross-entropy.h"
#include "ids/parallel-for.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

namespace ns3::wsn
{
namespace
{

/// A smaller shard gains little from a thread of its own, and loses much when the cores are busy.
constexpr std::size_t LEAST_SHARD_MULTIPLICATIONS = 10'000'000;
/// Each shard writes a whole gradient, which must be worth its while.
constexpr std::size_t LEAST_SHARD_ROWS = 16;
constexpr std::size_t MOST_SHARDS = 16;

/// Shuffled rows miss the cache, so they are asked for this many rows early.
constexpr std::size_t PREFETCH_ROWS = 16;

/// Training has diverged if it ends with this many times the loss of an untrained network.
constexpr double DIVERGED_RATIO = 2;
/// It has collapsed if it ends with this share of the loss of a constant answer, or more.
constexpr double COLLAPSED_SHARE = 0.99;

/// A power of two, which the usual numbers of threads share evenly.
std::size_t
ShardCount(std::size_t rows, std::size_t multiplicationsPerRow)
{
    const std::size_t most = std::min({MOST_SHARDS,
                                       rows / LEAST_SHARD_ROWS,
                                       rows * multiplicationsPerRow / LEAST_SHARD_MULTIPLICATIONS});
    std::size_t count = 1;
    while (2 * count <= most)
    {
        count *= 2;
    }
    return count;
}

/// The least cross-entropy a row that can be had without looking at the features.
double
LabelEntropy(const Samples& samples)
{
    double entropy = 0;
    for (const std::vector<uint32_t>& rows : samples.RowsByClass())
    {
        const double share = static_cast<double>(rows.size()) / samples.x.rows;
        entropy -= rows.empty() ? 0 : share * std::log(share);
    }
    return entropy;
}

} // namespace

Trainer::Trainer(Network& network, const Samples& samples, TrainerOptions options, uint64_t seed)
    : m_network(network),
      m_samples(samples),
      m_options(std::move(options)),
      m_random(seed, RandomStream::Use::Batches, 0),
      m_adam(network.parameters.size()),
      m_order(samples.x.rows),
      m_shards(ShardCount(std::min(m_options.batchRows, samples.x.rows),
                          network.layers.Multiplications()))
{
    std::iota(m_order.begin(), m_order.end(), 0);
    for (const ParameterBlock& block : network.layers.Blocks())
    {
        m_penalised.insert(m_penalised.end(), block.count, block.penalised ? 1 : 0);
    }
}

double
Trainer::RunEpoch(double rate)
{
    const std::size_t rows = m_order.size();
    for (std::size_t left = rows; left > 1; --left)
    {
        std::swap(m_order[left - 1], m_order[m_random.Below(left)]);
    }

    double crossEntropy = 0;
    std::size_t batches = 0;
    for (std::size_t first = 0; first < rows; first += m_options.batchRows, ++batches)
    {
        const std::size_t batchRows = std::min(m_options.batchRows, rows - first);
        crossEntropy += RunBatch(first, batchRows, rate);
        if (m_epochs == 0 && first == 0)
        {
            m_firstCrossEntropy = crossEntropy / batchRows;
        }
    }
    ++m_epochs;
    m_lastCrossEntropy = crossEntropy / rows;

    const double loss = m_lastCrossEntropy + m_options.l2 / 2 * SquaredWeights() * batches / rows;
    if (!std::isfinite(loss))
    {
        ReportDivergence(fmt::format("its loss overflowed in epoch {}", m_epochs));
    }
    return loss;
}

void
Trainer::Conclude(Notes& notes) const
{
    // One batch may be lucky, so an even guess sets a floor.
    const double untrained = std::max(m_firstCrossEntropy, std::log(m_samples.classes));
    if (m_lastCrossEntropy > DIVERGED_RATIO * untrained)
    {
        ReportDivergence(
            fmt::format("its loss rose from {:.3g} to {:.3g}", untrained, m_lastCrossEntropy));
    }
    const double constant = LabelEntropy(m_samples);
    if (constant > 0 && m_lastCrossEntropy >= COLLAPSED_SHARE * constant)
    {
        notes.push_back(fmt::format("The training of {} collapsed: it fits its rows no better than "
                                    "a constant answer. Try another learning_rate, more epochs, or "
                                    "other features.",
                                    m_options.model));
    }
}

double
Trainer::RunBatch(std::size_t first, std::size_t rows, double rate)
{
    const std::size_t shards = std::min(m_shards.size(), rows);
    const float scale = 1.0F / rows;
    ParallelFor(shards, [&](std::size_t i) {
        RunShard(m_shards[i], first + rows * i / shards, first + rows * (i + 1) / shards, scale);
    });

    std::vector<float>& gradient = m_shards[0].gradient;
    double crossEntropy = m_shards[0].crossEntropy;
    for (std::size_t i = 1; i < shards; ++i)
    {
        const std::vector<float>& part = m_shards[i].gradient;
        std::transform(part.begin(), part.end(), gradient.begin(), gradient.begin(), std::plus());
        crossEntropy += m_shards[i].crossEntropy;
    }
    const auto penalty = static_cast<float>(m_options.l2 / rows);
    for (std::size_t i = 0; i < gradient.size(); ++i)
    {
        gradient[i] += penalty * m_penalised[i] * m_network.parameters[i];
    }
    m_adam.Step(gradient, rate, m_network.parameters);
    return crossEntropy;
}

void
Trainer::RunShard(Shard& shard, std::size_t begin, std::size_t end, float scale) const
{
    const Matrix& x = m_samples.x;
    Resize(shard.x, end - begin, x.columns);
    shard.y.resize(end - begin);
    for (std::size_t place = begin; place < end; ++place)
    {
        const std::size_t coming = m_order[std::min(place + PREFETCH_ROWS, x.rows - 1)];
        __builtin_prefetch(x.Row(coming));
        __builtin_prefetch(x.Row(coming + 1));
        __builtin_prefetch(&m_samples.y[coming]);
        std::copy_n(x.Row(m_order[place]), x.columns, shard.x.Row(place - begin));
        shard.y[place - begin] = m_samples.y[m_order[place]];
    }

    const float* parameters = m_network.parameters.data();
    m_network.layers.Forward(parameters, shard.x, shard.tape);
    shard.crossEntropy =
        CrossEntropy(shard.tape.output, shard.y, m_samples.classes, scale, shard.logitGradient);
    shard.gradient.resize(m_network.parameters.size());
    m_network.layers.Backward(
        {parameters, shard.x, shard.logitGradient, shard.gradient.data(), false},
        shard.tape);
}

double
Trainer::SquaredWeights() const
{
    // A bias that is not finite spoils this sum too, and so is caught with the loss.
    double sum = 0;
    for (std::size_t i = 0; i < m_penalised.size(); ++i)
    {
        const double value = m_network.parameters[i];
        sum += m_penalised[i] * value * value;
    }
    return sum;
}

void
Trainer::ReportDivergence(const std::string& sign) const
{
    throw Error(fmt::format("the training of {} diverged: {}. Give a lower learning_rate.",
                            m_options.model,
                            sign));
}

} // namespace ns3::wsn
