// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_TRAINER_H
#define WSN_NEURAL_TRAINER_H

#include "ids/neural/adam.h"
#include "ids/neural/network.h"
#include "ids/random-stream.h"

#include "ns3/wsn-error.h"

namespace ns3::wsn
{

struct TrainerOptions
{
    std::string model; ///< for messages
    std::size_t batchRows;
    /// A batch's loss is (its summed cross-entropy + l2 / 2 * the squared weights) / its rows.
    double l2;
};

/**
 * Fits a network by Adam on shuffled batches, an epoch at a time, so the caller decides on the rate
 * and on when to stop. A batch is cut into shards by its size and the network's alone, and their
 * gradients are added in order: the number of threads changes nothing.
 */
class Trainer
{
  public:
    /// `network` and `samples` must outlive it.
    Trainer(Network& network, const Samples& samples, TrainerOptions options, uint64_t seed);

    /// One pass over the samples. Gives the mean loss, or throws if that is not a finite number.
    double RunEpoch(double rate);
    /// After the last epoch: throws if training diverged, and notes it if it collapsed.
    void Conclude(Notes& notes) const;

  private:
    /// A part of a batch, for one thread.
    struct Shard
    {
        Matrix x;
        std::vector<int32_t> y;
        Tape tape;
        Matrix logitGradient;
        std::vector<float> gradient; ///< [parameters]
        double crossEntropy{0};      ///< summed over the rows
    };

    /// `first` is a place in m_order. Gives the summed cross-entropy from before the step.
    double RunBatch(std::size_t first, std::size_t rows, double rate);
    void RunShard(Shard& shard, std::size_t begin, std::size_t end, float scale) const;
    double SquaredWeights() const;
    [[noreturn]] void ReportDivergence(const std::string& sign) const;

    Network& m_network;
    const Samples& m_samples;
    TrainerOptions m_options;
    RandomStream m_random;
    Adam m_adam;
    std::vector<float> m_penalised; ///< [parameters]: 1 for a weight, else 0
    std::vector<uint32_t> m_order;  ///< [rows]
    std::vector<Shard> m_shards;
    std::size_t m_epochs{0};
    double m_firstCrossEntropy{0}; ///< a row, in the first batch of all
    double m_lastCrossEntropy{0};  ///< a row, in the latest epoch
};

} // namespace ns3::wsn

#endif // WSN_NEURAL_TRAINER_H
