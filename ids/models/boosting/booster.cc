// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/boosting/booster.h"

#include "ids/models/classifier-checks.h"
#include "ids/numeric/random-stream.h"
#include "ids/numeric/rows.h"

#include <fmt/format.h>
#include <omp.h>

namespace ns3::wsn
{
namespace
{

// The libraries' versions are not fixed, so every fit checks that their model was read rightly.
// The tolerance leaves room for XGBoost, which sums up to 10,000 trees in single precision.
constexpr std::size_t PROBE_ROWS = 256;
constexpr double PROBE_TOLERANCE = 1e-3;

constexpr std::size_t ROWS_PER_THREAD = 10'000;

} // namespace

BoostingRules
ReadBoostingRules(ParamReader& params, double learningRate, uint32_t maxDepth)
{
    return {params.Read<uint32_t>("trees", 100, 1, 10'000),
            params.Read("learning_rate", learningRate, 1e-6, 1.0),
            params.Read<uint32_t>("max_depth", maxDepth, 1, 30, {{"none", 0}}),
            params.Read("subsample", 1.0, 0.1, 1.0),
            params.Read("colsample_bytree", 1.0, 0.01, 1.0),
            // XGBoost's default. LightGBM's, 0, lets the leaves of rare classes grow without bound.
            params.Read("lambda_l2", 1.0, 0.0, 1e6)};
}

int
BoostingThreads(std::size_t rows)
{
    return static_cast<int>(
        std::clamp<std::size_t>(rows / ROWS_PER_THREAD, 1, omp_get_max_threads()));
}

double
Booster::Outcome::Disagreement(const Matrix& probes) const
{
    const Matrix flat = ensemble.PredictProbabilities(probes);
    const std::size_t margins = ensemble.baseMargins.size();
    double largest = 0;
    for (std::size_t i = 0; i < probes.rows * margins; ++i)
    {
        const double ours = flat.Row(i / margins)[flat.columns - margins + i % margins];
        largest = std::max(largest, std::abs(ours - ownProbabilities.at(i)));
    }
    return largest;
}

Booster::Booster(std::string name)
    : m_name(std::move(name))
{
}

void
Booster::Fit(const Samples& samples, uint64_t seed, Notes& notes)
{
    RequireTrainable(samples);
    if (samples.classes < 2)
    {
        throw Error(fmt::format("{} needs two classes or more. Give data with them.", m_name));
    }
    const Matrix probes = SelectRows(samples.x, EvenlySpacedRows(samples.x.rows, PROBE_ROWS));
    RandomStream random(seed, RandomStream::Use::Boosting, 0);
    Outcome outcome = Boost(samples, random.LibrarySeed(), probes);

    std::string fault = outcome.ensemble.FindFault();
    if (fault.empty() && outcome.Disagreement(probes) > PROBE_TOLERANCE)
    {
        fault = "its trees do not give its own predictions";
    }
    if (!fault.empty())
    {
        throw Error(fmt::format("the model that {} made cannot be used: {}. "
                                "Please report this, with that library's version.",
                                m_name,
                                fault),
                    Error::Kind::Failure);
    }
    if (outcome.ensemble.nodes.size() == outcome.ensemble.trees.size())
    {
        notes.push_back(fmt::format("{} found no split in {} training rows, so it gives every row "
                                    "the same probabilities.",
                                    m_name,
                                    samples.x.rows));
    }
    SetEnsemble(std::move(outcome.ensemble));
}

} // namespace ns3::wsn
