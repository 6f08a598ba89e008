// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/neural/network.h"

#include "ids/classifier-checks.h"
#include "ids/neural/cross-entropy.h"
#include "ids/parallel-for.h"
#include "ids/random-stream.h"

#include "ns3/wsn-error.h"

#include <fmt/core.h>

#include <cmath>

namespace ns3::wsn
{
namespace
{

/// Few enough for their values to stay in the cache from layer to layer.
constexpr std::size_t BLOCK_ROWS = 128;

std::size_t
FirstNotFinite(const std::vector<float>& values)
{
    return std::find_if(values.begin(), values.end(), [](float v) { return !std::isfinite(v); }) -
           values.begin();
}

} // namespace

void
Network::Initialise(uint64_t seed)
{
    RandomStream random(seed, RandomStream::Use::Weights, 0);
    parameters.clear();
    for (const ParameterBlock& block : layers.Blocks())
    {
        std::generate_n(std::back_inserter(parameters), block.count, [&] {
            return block.bound * (2 * random.Fraction() - 1);
        });
    }
}

Matrix
Network::PredictProbabilities(const Matrix& x) const
{
    RequireFeatureCount(x, features);

    struct Workspace
    {
        Matrix input;
        Tape tape;
    };

    Matrix probabilities(x.rows, classes);
    ParallelFor(
        (x.rows + BLOCK_ROWS - 1) / BLOCK_ROWS,
        [] { return Workspace(); },
        [&](Workspace& own, std::size_t block) {
            const std::size_t first = block * BLOCK_ROWS;
            const std::size_t rows = std::min(BLOCK_ROWS, x.rows - first);
            std::copy_n(x.Row(first), rows * features, Resize(own.input, rows, features).data);
            layers.Forward(parameters.data(), own.input, own.tape);
            ToProbabilities(own.tape.output, classes, probabilities.Row(first));
        });

    if (const std::size_t row = FirstNotFinite(probabilities.values) / classes; row < x.rows)
    {
        throw Error(fmt::format("row {} of those to classify overflows the network: a value lies "
                                "far outside the training rows. Correct it, or remove the row.",
                                row + 1));
    }
    return probabilities;
}

void
Network::Save(Hdf5Group& group) const
{
    group.SetAttribute("layers", layers.Describe());
    group.SetAttribute("classes", static_cast<int64_t>(classes));
    group.Write("parameters", parameters);
}

void
Network::Load(const Hdf5Group& group)
{
    const auto savedLayers = group.GetAttribute<std::string>("layers");
    const auto savedClasses = group.GetAttribute<int64_t>("classes");
    if (savedLayers != layers.Describe() || savedClasses != static_cast<int64_t>(classes))
    {
        RefuseDamagedModel(group,
                           fmt::format("its network is '{}' for {} classes, not '{}' for {}",
                                       savedLayers,
                                       savedClasses,
                                       layers.Describe(),
                                       classes));
    }
    if (group.Size("parameters") != layers.ParameterCount())
    {
        RefuseDamagedModel(group, "'parameters' has the wrong length");
    }
    parameters = group.Read<float>("parameters");
    if (FirstNotFinite(parameters) < parameters.size())
    {
        RefuseDamagedModel(group, "a parameter is not a finite number");
    }
}

} // namespace ns3::wsn
