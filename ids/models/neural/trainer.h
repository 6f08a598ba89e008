// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_TRAINER_H
#define WSN_NEURAL_TRAINER_H

#include "ids/models/neural/adam.h"
#include "ids/models/neural/network.h"
#include "ids/numeric/random-stream.h"

#include "ns3/wsn-error.h"

namespace ns3::wsn
{

inline constexpr uint32_t MOST_EPOCHS = 1'000'000;

struct TrainerOptions
{
    std::string model; ///< for messages
    std::size_t batchRows;
    /// A batch's loss is (its summed cross-entropy + l2 / 2 * the squared weights) / its rows.
    double l2;
    /// Weight decay. As in PyTorch's Adam, this times a weight is added to that weight's gradient.
    double decay{0};
    /// If set, the decay times the rate is taken from the weight itself instead, as in AdamW.
    bool decoupled{false};
    /// Weighs rows by the inverse of their class's frequency, with a mean weight of 1.
    bool balanced{false};
    /// An epoch takes at most this many rows from a shuffle, which is renewed when fewer are left.
    std::size_t epochRows{SIZE_MAX};
    /// It learns TaughtTargets() in place of the labels.
    bool taught{false};
};

/**
 * Fits a network by Adam on shuffled batches, an epoch at a time, so the caller decides on the rate
 * and on when to stop. A batch is cut into shards by its size and the network's alone, and their
 * gradients are added in order: the number of threads changes nothing.
 */
class Trainer
{
  public:
    /// It learns from `rows` of the samples, at least one. `network` and `samples` must outlive it.
    Trainer(Network& network,
            const Samples& samples,
            std::vector<uint32_t> rows,
            TrainerOptions options,
            uint64_t seed);

    /// Gives the mean loss, or throws if that is not a finite number.
    double RunEpoch(double rate);
    /// The mean cross-entropy of a row in the latest epoch.
    double LatestCrossEntropy() const;
    /// The mean of the parameters over the steps of the latest epoch.
    const std::vector<float>& MeanParameters() const;
    /// [classes]: the share of the loss that each has, by its rows and their weights.
    const std::vector<double>& ClassShares() const;
    /// Throws if training diverged, and adds a note if it collapsed. `crossEntropy` is the mean of
    /// the epoch that is kept.
    void CheckConvergence(double crossEntropy, Notes& notes) const;

  private:
    /// One thread's buffers.
    struct Workspace
    {
        Matrix x;       ///< [shard rows][features]
        Matrix targets; ///< [shard rows][classes]
        Tape tape;
        Matrix logitGradient; ///< [shard rows][logits]
    };

    /// The result of a part of a batch.
    struct Shard
    {
        std::vector<float> gradient; ///< [parameters]
        double crossEntropy{0};      ///< summed over the rows
    };

    struct Step
    {
        std::size_t rows;
        std::size_t shards;
        double rate;
        std::size_t number; ///< in its epoch, from 1
    };

    /// Trains on the batch that starts at m_order[first], and returns its summed cross-entropy from
    /// before the step.
    double RunBatch(std::size_t first, const Step& step);
    /// For the parameters from `begin` to before `end`: sums the shards' gradients, takes Adam's
    /// step, and updates the epoch's mean.
    void Update(const Step& step, std::size_t begin, std::size_t end);
    void RunShard(Workspace& workspace,
                  Shard& shard,
                  std::size_t begin,
                  std::size_t end,
                  float scale) const;
    double SquaredWeights() const;
    [[noreturn]] void ThrowDiverged(const std::string& sign) const;

    Network& m_network;
    const Samples& m_samples;
    TrainerOptions m_options;
    RandomStream m_random;
    Adam m_adam;
    std::vector<float> m_penalised;      ///< [parameters]: 1 for a weight, else 0
    std::vector<uint32_t> m_order;       ///< [rows]
    std::size_t m_next;                  ///< where the next epoch starts in m_order
    std::vector<float> m_classWeights;   ///< [classes]
    std::vector<double> m_classShares;   ///< [classes]
    std::vector<float> m_meanParameters; ///< [parameters]
    Matrix m_taught;                     ///< [samples][classes], or empty
    std::vector<Workspace> m_workspaces; ///< [threads]
    std::vector<Shard> m_shards;
    std::size_t m_epochs{0};
    double m_firstCrossEntropy{0}; ///< the mean of the very first batch
    double m_lastCrossEntropy{0};  ///< the mean of the latest epoch
};

} // namespace ns3::wsn

#endif // WSN_NEURAL_TRAINER_H
