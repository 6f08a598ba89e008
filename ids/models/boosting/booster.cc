// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/boosting/booster.h"

#include "ids/models/classifier-checks.h"
#include "ids/numeric/random-stream.h"
#include "ids/numeric/rows.h"

#include <fmt/format.h>
#include <omp.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3::wsn
{
namespace
{

// The libraries' versions are not fixed, so every fit checks that their model was read rightly.
// The tolerance leaves room for XGBoost, which sums up to 10,000 trees in single precision.
constexpr std::size_t PROBE_ROWS = 256;
constexpr double PROBE_TOLERANCE = 1e-3;

constexpr std::size_t VALUES_PER_THREAD = 40'000;

/// The limit on rows times margins. Each of those has a sum and two gradients, in several copies.
constexpr std::size_t MOST_ROW_MARGINS = 250'000'000;
constexpr std::size_t MOST_BOOSTED_TREES = 200'000;
/// The limit on a tree's leaves times the histogram bins of all inputs. Each of those takes up to
/// 32 bytes while the tree grows.
constexpr std::size_t MOST_LEAF_BINS = 250'000'000;
/// XGBoost's default number of histogram bins, which is one more than LightGBM's.
constexpr std::size_t BINS_PER_INPUT = 256;

/// An upper bound on the histogram bins of all inputs. A 0/1 input, such as a category's, has two.
std::size_t
CountBins(const Matrix& x)
{
    std::vector<uint8_t> isNumber(x.columns);
    for (std::size_t row = 0; row < x.rows; ++row)
    {
        std::transform(
            x.Row(row),
            x.Row(row + 1),
            isNumber.begin(),
            isNumber.begin(),
            [](float value, uint8_t known) { return known | (value != 0 && value != 1); });
    }
    const std::size_t numbers = std::accumulate(isNumber.begin(), isNumber.end(), std::size_t{0});
    return numbers * std::min(x.rows, BINS_PER_INPUT) + (x.columns - numbers) * 2;
}

/// Two classes share one margin, as in both libraries.
std::size_t
MarginCount(std::size_t classes)
{
    return classes == 2 ? 1 : classes;
}

} // namespace

TreeEnsemble
EmptyBoostedEnsemble(const Samples& samples)
{
    TreeEnsemble ensemble;
    ensemble.features = samples.x.columns;
    ensemble.link =
        samples.classes == 2 ? TreeEnsemble::Link::Sigmoid : TreeEnsemble::Link::Softmax;
    ensemble.baseMargins.resize(MarginCount(samples.classes));
    ensemble.leafValues = Matrix(0, 1);
    return ensemble;
}

int
BoostingThreads(const Matrix& x)
{
    return static_cast<int>(
        std::clamp<std::size_t>(x.values.size() / VALUES_PER_THREAD, 1, omp_get_max_threads()));
}

double
Booster::Outcome::Disagreement(const Matrix& probes) const
{
    const Matrix flat = ensemble.PredictProbabilities(probes);
    const std::size_t margins = ensemble.baseMargins.size();
    double largest = 0;
    for (std::size_t i = 0; i < probes.rows * margins; ++i)
    {
        // Under the sigmoid link, the one margin belongs to the last class.
        const double ours = flat.Row(i / margins)[flat.columns - margins + i % margins];
        largest = std::max(largest, std::abs(ours - libraryProbabilities.at(i)));
    }
    return largest;
}

Booster::Booster(ParamReader& params, double defaultRate, uint32_t defaultDepth)
    : m_rules{params.Read<uint32_t>("trees", 100, 1, 10'000),
              params.Read("learning_rate", defaultRate, 1e-6, 1.0),
              params.Read<uint32_t>("max_depth", defaultDepth, 1, 30, {{"none", 0}}),
              params.Read("subsample", 1.0, 0.1, 1.0),
              params.Read("colsample_bytree", 1.0, 0.01, 1.0),
              // XGBoost's default. LightGBM's, 0, lets rare classes' leaves grow without bound.
              params.Read("lambda_l2", 1.0, 0.0, 1e6)},
      m_name(params.Model())
{
}

std::size_t
Booster::MostLeavesPerTree(const Samples& samples, std::size_t leavesInAll) const
{
    const std::size_t margins = MarginCount(samples.classes);
    if (samples.x.rows * margins > MOST_ROW_MARGINS)
    {
        throw Error(fmt::format("{} would fit on {} rows, and the limit for {} classes is {}. Give "
                                "--resample none, or fewer rows or classes.",
                                m_name,
                                samples.x.rows,
                                samples.classes,
                                MOST_ROW_MARGINS / margins));
    }
    if (m_rules.rounds * margins > MOST_BOOSTED_TREES)
    {
        throw Error(fmt::format("{} parameter 'trees' is {}, and the limit for {} classes is {}. "
                                "Lower it.",
                                m_name,
                                m_rules.rounds,
                                samples.classes,
                                MOST_BOOSTED_TREES / margins));
    }
    return std::min(leavesInAll / (m_rules.rounds * margins),
                    MOST_LEAF_BINS / CountBins(samples.x));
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
