// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/network-classifier.h"

#include "datasets/table/lists.h"
#include "ids/models/classifier-checks.h"
#include "ids/numeric/rows.h"
#include "support/parallel-for.h"

#include <fmt/core.h>

namespace ns3::wsn
{
namespace
{

/// A hundred rows for each quantile are enough. If there are more, evenly spaced ones are taken.
constexpr std::size_t MOST_RANKED_ROWS = 100'000;

QuantileMap
FitRanks(const Matrix& x)
{
    const std::vector<std::size_t> rows = EvenlySpacedRows(x.rows, MOST_RANKED_ROWS);
    std::vector<QuantileMap> columns(x.columns);
    ParallelFor(x.columns, [&](std::size_t column) {
        const auto valueIn = [&](std::size_t row) -> double { return x.Row(row)[column]; };
        columns[column].AddColumn(Transformed(rows, valueIn));
    });
    QuantileMap ranks;
    for (const QuantileMap& column : columns)
    {
        ranks.Append(column);
    }
    return ranks;
}

} // namespace

void
NetworkClassifier::Fit(const Samples& samples, uint64_t seed, Notes& notes)
{
    RequireTrainable(samples);
    Network network = Build(samples.x.columns, samples.classes);
    network.Initialise(seed);
    if (network.ranks)
    {
        network.ranks = FitRanks(samples.x);
    }
    if (m_isQuantised)
    {
        QuantisedNetwork::Of(network); // so that a refusal comes before the training
    }
    m_curve = Train(network, samples, seed, notes);
    Adopt(std::move(network));
    m_loadedFrom.clear();
}

Matrix
NetworkClassifier::PredictProbabilities(const Matrix& x) const
{
    try
    {
        return m_quantised ? m_quantised->PredictProbabilities(x)
                           : Trained(m_network).PredictProbabilities(x);
    }
    catch (const Error& error)
    {
        if (m_loadedFrom.empty())
        {
            throw;
        }
        // Damaged weights overflow in the same way as extreme values do.
        throw Error(
            fmt::format("{} If the data is right, {} is damaged.", error.what(), m_loadedFrom),
            error.GetKind());
    }
}

void
NetworkClassifier::Save(Hdf5Group& group) const
{
    Trained(m_network).Save(group);
}

void
NetworkClassifier::Load(const Hdf5Group& group, std::size_t features, std::size_t classes)
{
    std::optional<Network> network;
    try
    {
        network = Build(features, classes);
    }
    catch (const Error&)
    {
        RefuseDamagedModel(group, "its network is larger than any that can be trained");
    }
    network->Load(group);
    Adopt(std::move(*network));
    m_loadedFrom = group.Where();
    m_curve.clear();
}

const TrainingCurve&
NetworkClassifier::Curve() const
{
    return m_curve;
}

bool
NetworkClassifier::IsQuantised() const
{
    return m_isQuantised;
}

QuantisedNetwork
NetworkClassifier::Quantise() const
{
    return QuantisedNetwork::Of(Trained(m_network));
}

void
NetworkClassifier::ReadBits(ParamReader& params)
{
    m_isQuantised = params.ReadWord(BITS_KEY, "32", {"32", FEW_BITS}) == FEW_BITS;
}

void
NetworkClassifier::Adopt(Network network)
{
    if (m_isQuantised)
    {
        m_quantised = QuantisedNetwork::Of(network);
    }
    m_network = std::move(network);
}

TrainingCurve
TrainingCurveOf(const Classifier& classifier)
{
    const auto* network = dynamic_cast<const NetworkClassifier*>(&classifier);
    return network == nullptr ? TrainingCurve() : network->Curve();
}

} // namespace ns3::wsn
