// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/built-in.h"
#include "ids/models/neural/cross-entropy.h"
#include "ids/models/neural/layers/basic-layers.h"
#include "ids/models/neural/network-classifier.h"
#include "ids/models/neural/teacher.h"
#include "ids/models/neural/trainer.h"
#include "ids/numeric/rows.h"
#include "support/progress.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace ns3::wsn
{
namespace
{

/// The limit on weights and biases. Training keeps up to 21 floats for each.
constexpr std::size_t MOST_PARAMETERS = 50'000'000;

class Mlp : public NetworkClassifier
{
  public:
    explicit Mlp(ParamReader& params)
        : m_layers(params.Read<uint32_t>("layers", 1, 1, 8)),
          m_units(params.Read<uint32_t>("units", 100, 1, 1024)),
          m_rate(params.Read("learning_rate", 1e-3, 1e-9, 10.0)),
          m_batchRows(params.Read<uint32_t>("batch_size", 200, 1, 10'000)),
          m_l2(params.Read("l2", 1e-4, 0.0, 1000.0)),
          m_epochs(params.Read<uint32_t>("epochs", 200, 1, MOST_EPOCHS)),
          m_tolerance(params.Read("tolerance", 1e-4, 0.0, 1.0)),
          m_patience(params.Read<uint32_t>("patience", 10, 0, MOST_EPOCHS)),
          m_taught(ReadTeacher(params))
    {
        ReadBits(params);
    }

  private:
    Network Build(std::size_t features, std::size_t classes) const override
    {
        Chain chain;
        for (uint32_t layer = 0; layer < m_layers; ++layer)
        {
            chain.Add<Dense>(layer == 0 ? features : m_units, m_units).Add<Relu>();
        }
        chain.Add<Dense>(m_units, LogitCount(classes));
        if (chain.ParameterCount() > MOST_PARAMETERS)
        {
            throw Error(fmt::format("mlp would have {} weights and biases for these {} inputs, and "
                                    "the limit is {}. Lower 'units'.",
                                    chain.ParameterCount(),
                                    features,
                                    MOST_PARAMETERS));
        }
        return {chain, features, classes};
    }

    TrainingCurve Train(Network& network,
                        const Samples& samples,
                        uint64_t seed,
                        Notes& notes) const override
    {
        TrainerOptions options{"mlp", m_batchRows, m_l2};
        options.taught = m_taught;
        Trainer trainer(network, samples, AllRows(samples), options, seed);
        Progress progress("Training mlp", m_epochs);
        double best = std::numeric_limits<double>::infinity();
        uint32_t stalled = 0;
        TrainingCurve curve;
        for (uint32_t epoch = 0; epoch < m_epochs && stalled <= m_patience; ++epoch)
        {
            const double loss = trainer.RunEpoch(m_rate);
            stalled = loss > best - m_tolerance ? stalled + 1 : 0;
            best = std::min(best, loss);
            curve.push_back({m_rate, loss});
            progress.Advance();
        }
        trainer.CheckConvergence(trainer.LatestCrossEntropy(), notes);
        if (stalled <= m_patience)
        {
            notes.push_back(fmt::format("mlp stopped at its limit of epochs, {}, before its loss "
                                        "had settled. A higher 'epochs' may fit better.",
                                        m_epochs));
        }
        curve.back().kept = true;
        return curve;
    }

    uint32_t m_layers;
    uint32_t m_units;
    double m_rate;
    uint32_t m_batchRows;
    double m_l2;
    uint32_t m_epochs;
    double m_tolerance;
    uint32_t m_patience;
    bool m_taught;
};

} // namespace

std::unique_ptr<Classifier>
CreateMlp(ParamReader& params)
{
    return std::make_unique<Mlp>(params);
}

} // namespace ns3::wsn
