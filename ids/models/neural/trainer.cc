// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/trainer.h"

#include "ids/models/neural/cross-entropy.h"
#include "ids/models/neural/teacher.h"
#include "ids/numeric/float-math.h"
#include "ids/numeric/vectorised.h"
#include "support/parallel-for.h"

#include <fmt/core.h>
#include <omp.h>

#include <cmath>

namespace ns3::wsn
{
namespace
{

/// A smaller shard gains little from a thread of its own, and loses much when the cores are busy.
constexpr std::size_t LEAST_SHARD_MULTIPLICATIONS = 10'000'000;
/// Each shard writes a whole gradient, which costs too much for fewer rows than this.
constexpr std::size_t LEAST_SHARD_ROWS = 16;
constexpr std::size_t MOST_SHARDS = 16;

/// Shuffled rows miss the cache, so they are asked for this many rows early.
constexpr std::size_t PREFETCH_ROWS = 16;

/// Training has diverged if it ends with this many times the loss of an untrained network.
constexpr double DIVERGED_RATIO = 2;
/// It has collapsed if it ends with this share of the loss of a constant answer, or more.
constexpr double COLLAPSED_SHARE = 0.99;

/// How many shards a batch is cut into: a power of two, which the usual numbers of threads share
/// evenly.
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

/// The least mean cross-entropy of a model that ignores the features. `shares` is [classes].
double
Entropy(const std::vector<double>& shares)
{
    double entropy = 0;
    for (const double share : shares)
    {
        entropy -= share > 0 ? share * std::log(share) : 0;
    }
    return entropy;
}

} // namespace

Trainer::Trainer(Network& network,
                 const Samples& samples,
                 std::vector<uint32_t> rows,
                 TrainerOptions options,
                 uint64_t seed)
    : m_network(network),
      m_samples(samples),
      m_options(std::move(options)),
      m_random(seed, RandomStream::Use::Batches, 0),
      m_adam(network.parameters.size()),
      m_order(std::move(rows)),
      m_next(m_order.size()),
      m_meanParameters(network.parameters.size()),
      m_taught(m_options.taught ? TaughtTargets(samples, m_order, seed) : Matrix()),
      m_shards(ShardCount(std::min(m_options.batchRows, m_order.size()),
                          network.layers.Multiplications()))
{
    std::vector<double> counts(samples.classes);
    for (const uint32_t row : m_order)
    {
        ++counts[samples.y[row]];
    }
    const auto present = counts.size() - std::count(counts.begin(), counts.end(), 0);
    for (const double count : counts)
    {
        const double weight =
            m_options.balanced && count > 0 ? m_order.size() / count / present : 1;
        m_classWeights.push_back(static_cast<float>(weight));
        m_classShares.push_back(weight * count / m_order.size());
    }
    for (const ParameterBlock& block : network.layers.Blocks())
    {
        m_penalised.insert(m_penalised.end(), block.count, block.penalised ? 1 : 0);
    }
}

double
Trainer::RunEpoch(double rate)
{
    const std::size_t rows = std::min(m_order.size(), m_options.epochRows);
    if (m_next + rows > m_order.size())
    {
        m_random.Shuffle(m_order);
        m_next = 0;
    }
    m_workspaces.resize(omp_get_max_threads());

    double crossEntropy = 0;
    std::size_t batches = 0;
    for (std::size_t first = 0; first < rows; first += m_options.batchRows, ++batches)
    {
        const std::size_t batchRows = std::min(m_options.batchRows, rows - first);
        crossEntropy +=
            RunBatch(m_next + first,
                     {batchRows, std::min(m_shards.size(), batchRows), rate, batches + 1});
        if (m_epochs == 0 && first == 0)
        {
            m_firstCrossEntropy = crossEntropy / batchRows;
        }
    }
    m_next += rows;
    ++m_epochs;
    m_lastCrossEntropy = crossEntropy / rows;

    const double loss = m_lastCrossEntropy + m_options.l2 / 2 * SquaredWeights() * batches / rows;
    if (!std::isfinite(loss))
    {
        ThrowDiverged(fmt::format("its loss overflowed in epoch {}", m_epochs));
    }
    return loss;
}

double
Trainer::LatestCrossEntropy() const
{
    return m_lastCrossEntropy;
}

const std::vector<float>&
Trainer::MeanParameters() const
{
    return m_meanParameters;
}

const std::vector<double>&
Trainer::ClassShares() const
{
    return m_classShares;
}

void
Trainer::CheckConvergence(double crossEntropy, Notes& notes) const
{
    // The first batch may be lucky, so the loss of a uniform guess is the least that is assumed.
    const double untrained = std::max(m_firstCrossEntropy, std::log(m_samples.classes));
    if (crossEntropy > DIVERGED_RATIO * untrained)
    {
        ThrowDiverged(fmt::format("its loss rose from {:.3g} to {:.3g}", untrained, crossEntropy));
    }
    const double constant = Entropy(m_classShares);
    if (constant > 0 && crossEntropy >= COLLAPSED_SHARE * constant)
    {
        notes.push_back(fmt::format("The training of {} collapsed: it fits its rows no better than "
                                    "a constant answer. Try another learning_rate, more epochs, or "
                                    "other features.",
                                    m_options.model));
    }
}

double
Trainer::RunBatch(std::size_t first, const Step& step)
{
    ParallelFor(step.shards, [&](std::size_t i) {
        RunShard(m_workspaces[omp_get_thread_num()],
                 m_shards[i],
                 first + step.rows * i / step.shards,
                 first + step.rows * (i + 1) / step.shards,
                 1.0F / step.rows);
    });
    m_adam.NextStep(step.rate);
    const std::size_t count = m_network.parameters.size();
    // A thread always gets the same parameters, so the optimiser's state stays in its cache.
#pragma omp parallel for schedule(static) if (step.shards > 1)
    for (std::size_t i = 0; i < step.shards; ++i)
    {
        Vectorised([&] { Update(step, count * i / step.shards, count * (i + 1) / step.shards); });
    }

    double crossEntropy = 0;
    for (std::size_t i = 0; i < step.shards; ++i)
    {
        crossEntropy += m_shards[i].crossEntropy;
    }
    return crossEntropy;
}

void
Trainer::Update(const Step& step, std::size_t begin, std::size_t end)
{
    float* gradient = m_shards[0].gradient.data();
    float* parameters = m_network.parameters.data();
    for (std::size_t i = 1; i < step.shards; ++i)
    {
        AddTo(gradient + begin, m_shards[i].gradient.data() + begin, end - begin);
    }
    const auto penalty =
        static_cast<float>(m_options.l2 / step.rows + (m_options.decoupled ? 0 : m_options.decay));
    const auto decay = static_cast<float>(m_options.decoupled ? m_options.decay * step.rate : 0);
    for (std::size_t i = begin; i < end; ++i)
    {
        const float weight = m_penalised[i] * parameters[i];
        gradient[i] += penalty * weight;
        parameters[i] -= decay * FlushToZero(NEGLIGIBLE_GRADIENT, weight);
    }
    m_adam.Update(gradient, parameters, begin, end);
    const float share = 1.0F / step.number;
    for (std::size_t i = begin; i < end; ++i)
    {
        m_meanParameters[i] = (1 - share) * m_meanParameters[i] + share * parameters[i];
    }
}

void
Trainer::RunShard(Workspace& workspace,
                  Shard& shard,
                  std::size_t begin,
                  std::size_t end,
                  float scale) const
{
    const Matrix& x = m_samples.x;
    Resize(workspace.x, end - begin, x.columns);
    ResizeToZeros(workspace.targets, end - begin, m_samples.classes);
    for (std::size_t place = begin; place < end; ++place)
    {
        const std::size_t coming = m_order[std::min(place + PREFETCH_ROWS, m_order.size() - 1)];
        __builtin_prefetch(x.Row(coming));
        __builtin_prefetch(x.Row(coming + 1));
        __builtin_prefetch(&m_samples.y[coming]);
        std::copy_n(x.Row(m_order[place]), x.columns, workspace.x.Row(place - begin));
        float* targets = workspace.targets.Row(place - begin);
        targets[m_samples.y[m_order[place]]] = 1;
        if (m_options.taught)
        {
            std::copy_n(m_taught.Row(m_order[place]), m_taught.columns, targets);
        }
    }
    m_network.ToInputs(workspace.x);

    const float* parameters = m_network.parameters.data();
    m_network.layers.Forward(parameters, workspace.x, workspace.tape);
    shard.crossEntropy = CrossEntropy(workspace.tape.output,
                                      workspace.targets,
                                      m_classWeights,
                                      scale,
                                      workspace.logitGradient);
    shard.gradient.resize(m_network.parameters.size());
    m_network.layers.Backward(
        {parameters, workspace.x, workspace.logitGradient, shard.gradient.data(), false},
        workspace.tape);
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
Trainer::ThrowDiverged(const std::string& sign) const
{
    throw Error(fmt::format("the training of {} diverged: {}. Give a lower learning_rate.",
                            m_options.model,
                            sign));
}

} // namespace ns3::wsn
