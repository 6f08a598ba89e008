// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/network.h"

#include "ids/models/classifier-checks.h"
#include "ids/models/neural/cross-entropy.h"
#include "ids/numeric/random-stream.h"
#include "support/parallel-for.h"

#include "ns3/wsn-error.h"

#include <fmt/core.h>

#include <cmath>

namespace ns3::wsn
{
namespace
{

/// Rows are predicted in blocks small enough to stay in the cache from layer to layer.
constexpr std::size_t MOST_BLOCK_ROWS = 128;
constexpr std::size_t MOST_BLOCK_MULTIPLICATIONS = 10'000'000;

} // namespace

void
Network::Initialise(uint64_t seed)
{
    RandomStream random(seed, RandomStream::Use::Weights, 0);
    parameters.clear();
    for (const ParameterBlock& block : layers.Blocks())
    {
        std::generate_n(std::back_inserter(parameters), block.count, [&] {
            return block.centre + block.bound * (2 * random.Fraction() - 1);
        });
    }
}

float
Network::RankInput(std::size_t feature, float value) const
{
    return static_cast<float>(RANK_SCALE * (ranks->Rank(feature, value) - 0.5));
}

void
Network::ToInputs(Matrix& x) const
{
    for (std::size_t i = 0; ranks && i < features; ++i)
    {
        for (std::size_t row = 0; row < x.rows; ++row)
        {
            float& value = x.Row(row)[i];
            value = RankInput(i, value);
        }
    }
}

Matrix
Network::Logits(const Matrix& x) const
{
    RequireFeatureCount(x, features);

    struct Workspace
    {
        Matrix input;
        Tape tape;
    };

    const std::size_t blockRows =
        std::clamp<std::size_t>(MOST_BLOCK_MULTIPLICATIONS / layers.Multiplications(),
                                1,
                                MOST_BLOCK_ROWS);
    Matrix logits(x.rows, LogitCount(classes));
    ParallelFor(
        (x.rows + blockRows - 1) / blockRows,
        [] { return Workspace(); },
        [&](Workspace& workspace, std::size_t block) {
            const std::size_t first = block * blockRows;
            Resize(workspace.input, std::min(blockRows, x.rows - first), features);
            std::copy_n(x.Row(first), workspace.input.values.size(), workspace.input.Row(0));
            ToInputs(workspace.input);
            layers.Forward(parameters.data(), workspace.input, workspace.tape);
            std::copy_n(workspace.tape.output.Row(0),
                        workspace.tape.output.values.size(),
                        logits.Row(first));
        });
    return logits;
}

Matrix
Network::PredictProbabilities(const Matrix& x) const
{
    Matrix probabilities(x.rows, classes);
    ToProbabilities(Logits(x), classes, probabilities.Row(0));
    const std::vector<float>& values = probabilities.values;
    const auto overflow =
        std::find_if(values.begin(), values.end(), [](float p) { return !std::isfinite(p); });
    if (overflow != values.end())
    {
        throw Error(fmt::format("row {} of those to classify overflows the network: a value lies "
                                "far outside the training rows. Correct it, or remove the row.",
                                (overflow - values.begin()) / classes + 1));
    }
    return probabilities;
}

void
Network::Save(Hdf5Group& group) const
{
    group.SetAttribute("layers", layers.Describe());
    group.SetAttribute("classes", static_cast<int64_t>(classes));
    group.Write("parameters", parameters);
    if (ranks)
    {
        ranks->Save(group);
    }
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
    if (!AllFinite(parameters))
    {
        RefuseDamagedModel(group, "a parameter is not a finite number");
    }
    if (ranks)
    {
        ranks = QuantileMap::Load(group, features);
    }
}

} // namespace ns3::wsn
