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
    /// This times a weight joins the gradient of a batch's mean loss, as in PyTorch's Adam.
    double decay{0};
    /// As in AdamW, the decay times the rate is taken from the weight itself instead.
    bool decoupled{false};
    /// Weighs rows by the inverse of their class's frequency, with a mean weight of 1.
    bool balanced{false};
    /// An epoch takes at most this many rows from a shuffle, which is renewed when fewer are left.
    std::size_t epochRows{SIZE_MAX};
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
    /// A row, in the latest epoch.
    double LatestCrossEntropy() const;
    /// The mean of the parameters over the steps of the latest epoch.
    const std::vector<float>& MeanParameters() const;
    /// [classes]: the share of the loss that each has, by its rows and their weights.
    const std::vector<double>& ClassShares() const;
    /// Given the cross-entropy of the epoch that is kept: throws if training diverged, and notes it
    /// if it collapsed.
    void Conclude(double crossEntropy, Notes& notes) const;

  private:
    /// What a thread works in.
    struct Workspace
    {
        Matrix x;
        std::vector<int32_t> y;
        Tape tape;
        Matrix logitGradient;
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

    /// `first` is a place in m_order. Gives the summed cross-entropy from before the step.
    double RunBatch(std::size_t first, const Step& step);
    /// Adds up the shards' gradients of these parameters, and moves them and their mean.
    void Update(const Step& step, std::size_t begin, std::size_t end);
    void RunShard(Workspace& own,
                  Shard& shard,
                  std::size_t begin,
                  std::size_t end,
                  float scale) const;
    double SquaredWeights() const;
    [[noreturn]] void ReportDivergence(const std::string& sign) const;

    Network& m_network;
    const Samples& m_samples;
    TrainerOptions m_options;
    RandomStream m_random;
    Adam m_adam;
    std::vector<float> m_penalised; ///< [parameters]: 1 for a weight, else 0
    std::vector<uint32_t> m_order;  ///< [rows]
    std::size_t m_next; ///< the first place in m_order that no epoch has had since the shuffle
    std::vector<float> m_classWeights;
    std::vector<double> m_classShares;
    std::vector<float> m_meanParameters;
    std::vector<Workspace> m_workspaces; ///< [threads]
    std::vector<Shard> m_shards;
    std::size_t m_epochs{0};
    double m_firstCrossEntropy{0}; ///< a row, in the first batch of all
    double m_lastCrossEntropy{0};  ///< a row, in the latest epoch
};

} // namespace ns3::wsn

#endif // WSN_NEURAL_TRAINER_H
