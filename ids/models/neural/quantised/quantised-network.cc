// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/quantised/quantised-network.h"

#include "ids/models/classifier-checks.h"
#include "ids/models/neural/cross-entropy.h"
#include "ids/models/neural/network.h"
#include "ids/models/neural/quantised/quantiser.h"
#include "ids/numeric/float-math.h"
#include "support/parallel-for.h"

#include <cfloat>
#include <set>

namespace ns3::wsn
{
namespace
{

/// The most by which the line through the knots misses a rank, which is from 0 to 1.
constexpr double RANK_TOLERANCE = 1.0 / 512;

/// The floats at which the rank bends or jumps: the quantiles, and their neighbours.
std::vector<float>
CornersOfRank(const QuantileMap& ranks, std::size_t column)
{
    std::set<float> corners;
    for (std::size_t i = 0; i < QuantileMap::QUANTILES; ++i)
    {
        const double exact = ranks.Quantiles()[column * QuantileMap::QUANTILES + i];
        const auto quantile = static_cast<float>(std::clamp<double>(exact, -FLT_MAX, FLT_MAX));
        // Zero's neighbours are denormal, and some processors take those for zero.
        corners.insert({std::min(std::nextafter(quantile, -FLT_MAX), quantile - FLT_MIN),
                        quantile,
                        std::max(std::nextafter(quantile, FLT_MAX), quantile + FLT_MIN)});
    }
    return {corners.begin(), corners.end()};
}

/// Adds knots on the column's ranks, each as far from the one before as the tolerance allows.
void
AddKnots(const Network& network, std::size_t column, std::vector<float>& knots)
{
    constexpr double ANY = std::numeric_limits<double>::infinity();
    const std::vector<float> xs = CornersOfRank(*network.ranks, column);
    const auto y = [&](std::size_t i) -> double { return network.RankInput(column, xs[i]); };
    for (std::size_t knot = 0, next = 0;; knot = next)
    {
        knots.insert(knots.end(), {xs[knot], static_cast<float>(y(knot))});
        if (knot + 1 == xs.size())
        {
            return;
        }
        // The slopes of the lines from this knot that pass near every corner so far.
        double least = -ANY;
        double most = ANY;
        for (std::size_t i = knot + 1; i < xs.size() && least <= most; ++i)
        {
            const double run = double{xs[i]} - xs[knot];
            const double rise = y(i) - y(knot);
            next = least <= rise / run && rise / run <= most ? i : next;
            least = std::max(least, (rise - RANK_TOLERANCE * RANK_SCALE) / run);
            most = std::min(most, (rise + RANK_TOLERANCE * RANK_SCALE) / run);
        }
    }
}

/// One thread's `net`, with its working memory.
class NetRunner
{
  public:
    explicit NetRunner(const QuantisedNetwork& network)
        : m_network(network),
          m_inputs(network.features),
          m_levels(network.memory.levels),
          m_units(network.memory.units),
          m_row(network.memory.row),
          m_scores(network.memory.scores),
          m_attention(network.memory.scores)
    {
    }

    /// From [features] to [classes].
    void Predict(const float* features, float* probabilities)
    {
        const std::vector<int32_t>& firsts = m_network.firstKnots;
        for (std::size_t i = 0; i < m_inputs.size(); ++i)
        {
            m_inputs[i] = firsts.empty() ? features[i]
                                         : net_interpolate(&m_network.knots[2L * firsts[i]],
                                                           firsts[i + 1] - firsts[i],
                                                           features[i]);
        }
        const net all{static_cast<int32_t>(m_network.steps.size()),
                      m_network.steps.data(),
                      m_network.weights.data(),
                      m_network.numbers.data(),
                      m_levels.data(),
                      m_units.data(),
                      m_row.data(),
                      m_scores.data(),
                      m_attention.data()};
        const int best = net_classify(&all, m_inputs.data());
        Matrix logits(1, LogitCount(m_network.classes));
        std::copy_n(m_row.begin(), logits.columns, logits.Row(0));
        ToProbabilities(logits, m_network.classes, probabilities);
        BreakRoundingTies(best, probabilities);
    }

  private:
    const QuantisedNetwork& m_network;
    std::vector<float> m_inputs;
    std::vector<short> m_levels;
    std::vector<float> m_units;
    std::vector<float> m_row;
    std::vector<float> m_scores;
    std::vector<short> m_attention;
};

} // namespace

QuantisedNetwork
QuantisedNetwork::Of(const Network& network)
{
    QuantisedNetwork quantised{network.features, network.classes};
    for (std::size_t i = 0; network.ranks && i < network.features; ++i)
    {
        AddKnots(network, i, quantised.knots);
        quantised.firstKnots.resize(i + 1);
        quantised.firstKnots.push_back(static_cast<int32_t>(quantised.knots.size() / 2));
    }
    Quantiser quantiser(quantised);
    network.layers.Quantise(network.parameters.data(), quantiser);
    quantiser.PlanMemory();
    return quantised;
}

Matrix
QuantisedNetwork::PredictProbabilities(const Matrix& x) const
{
    RequireFeatureCount(x, features);
    Matrix probabilities(x.rows, classes);
    ParallelForBlocks(x.rows, 64, [&](std::size_t begin, std::size_t end) {
        NetRunner runner(*this);
        for (std::size_t row = begin; row < end; ++row)
        {
            runner.Predict(x.Row(row), probabilities.Row(row));
        }
    });
    return probabilities;
}

} // namespace ns3::wsn
