// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/quantised/quantiser.h"

#include "ns3/wsn-error.h"

#include <fmt/core.h>

#include <map>
#include <utility>

namespace ns3::wsn
{
namespace
{

/// The library's own networks always pass.
void
RequireQuantisable(bool holds, const char* what)
{
    if (!holds)
    {
        throw Error(fmt::format("{} has no form in 8 bits.", what), Error::Kind::Failure);
    }
}

} // namespace

Quantiser::Quantiser(QuantisedNetwork& network)
    : m_network(network)
{
}

void
Quantiser::AddPieces(const ConstView& rises, float binsPerUnit)
{
    const std::size_t bins = rises.rows / m_network.features;
    AddStep(NET_PIECES, m_network.features, rises.columns, bins);
    m_network.numbers.push_back(binsPerUnit);
    for (std::size_t first = 0; first < rises.rows; first += bins)
    {
        // The value at a bin's edge is half of the rises below it, less half of those above.
        Matrix edges(bins + 1, rises.columns);
        for (std::size_t i = 0; i < rises.columns; ++i)
        {
            for (std::size_t bin = 0; bin < bins; ++bin)
            {
                edges.Row(0)[i] -= rises.At(first + bin, i) / 2;
            }
            for (std::size_t bin = 0; bin < bins; ++bin)
            {
                edges.Row(bin + 1)[i] = edges.Row(bin)[i] + rises.At(first + bin, i);
            }
        }
        AddWeights(edges.Row(0), edges.values.size());
    }
}

void
Quantiser::AddWindows(std::size_t width)
{
    m_window = width;
}

void
Quantiser::AddDense(const ConstView& weights, const float* biases)
{
    if (weights.rows > NET_MOST_TERMS)
    {
        throw Error(fmt::format("a network in 8 bits takes at most {} inputs, and this one has {}. "
                                "Select fewer.",
                                int{NET_MOST_TERMS},
                                weights.rows));
    }
    if (m_network.steps.empty())
    {
        m_isPerceptron = m_window == 0;
        const std::size_t rows = m_isPerceptron ? 1 : m_network.features;
        AddStep(NET_INPUT, rows, m_network.features / rows);
    }
    Matrix columns(weights.columns, weights.rows);
    Copy(weights.Transposed(), {columns.Row(0), columns.rows, columns.columns});
    if (m_isPerceptron)
    {
        // Its inputs are not ranks, so classes may differ by a sliver of an input's range, which is
        // lost in 8 bits. A second step makes up for what the first one rounded off.
        AddSum([&] { AddProduct(columns, biases); }, [&] { AddProduct(columns, nullptr); });
    }
    else
    {
        AddProduct(columns, biases);
    }
}

void
Quantiser::AddPositions(std::vector<float> vectors)
{
    RequireQuantisable(m_isFresh && Present().kind == NET_DENSE &&
                           Present().rectified + Present().positioned == 0,
                       "a position embedding that does not follow a dense layer");
    Present().positioned = 1;
    AddWeights(vectors.data(), vectors.size());
}

void
Quantiser::AddRelu()
{
    RequireQuantisable(m_isFresh, "a ReLU at the start of a chain");
    Present().rectified = 1;
}

void
Quantiser::AddAttention(std::size_t heads, float scale)
{
    AddStep(NET_ATTENTION, Present().rows, Present().columns / 3, heads);
    RequireQuantisable(Present().rows <= NET_MOST_ATTENDING &&
                           Present().columns / heads <= NET_MOST_HEAD_WIDTH,
                       "attention of this size");
    m_network.numbers.push_back(scale);
    m_network.memory.scores = Present().rows;
}

void
Quantiser::AddPool(int32_t kind)
{
    AddStep(kind, 1, Present().columns);
}

void
Quantiser::AddSum(const std::function<void()>& branch, const std::function<void()>& shortcut)
{
    const int32_t fork = m_present;
    m_isFresh = false;
    branch();
    const int32_t other = std::exchange(m_present, fork);
    m_isFresh = false;
    shortcut();
    AddStep(NET_SUM, Present().rows, Present().columns).other = other;
}

void
Quantiser::PlanMemory()
{
    std::vector<net_step>& steps = m_network.steps;
    QuantisedNetwork::Memory& memory = m_network.memory;
    for (auto step = steps.begin(); step != steps.end(); ++step)
    {
        std::map<int32_t, int32_t> taken; // from where, to where
        for (auto reader = step; reader != steps.end(); ++reader)
        {
            for (const int32_t read : {reader->from, reader->other})
            {
                const net_step& needed = steps[read];
                if (read < step - steps.begin())
                {
                    taken[needed.levels] = needed.levels + needed.rows * needed.columns;
                }
            }
        }
        const int32_t size = step->rows * step->columns;
        for (const auto& [begin, end] : taken)
        {
            step->levels = step->levels + size > begin ? end : step->levels;
        }
        step->units = static_cast<int32_t>(memory.units);
        memory.units += step->rows;
        memory.levels = std::max<std::size_t>(memory.levels, step->levels + size);
        memory.row = std::max<std::size_t>(memory.row, step->columns);
    }
}

net_step&
Quantiser::AddStep(int32_t kind, std::size_t rows, std::size_t columns, std::size_t parts)
{
    net_step step{};
    step.kind = kind;
    step.from = m_present;
    step.other = m_present;
    step.rows = static_cast<int32_t>(rows);
    step.columns = static_cast<int32_t>(columns);
    step.parts = static_cast<int32_t>(parts);
    step.weights = static_cast<int32_t>(m_network.weights.size());
    step.numbers = static_cast<int32_t>(m_network.numbers.size());
    m_present = static_cast<int32_t>(m_network.steps.size());
    m_isFresh = true;
    return m_network.steps.emplace_back(step);
}

void
Quantiser::AddProduct(Matrix& columns, const float* biases)
{
    const std::size_t parts = std::max<std::size_t>(std::exchange(m_window, 0), 1);
    AddStep(NET_DENSE, Present().rows, columns.rows, parts);
    for (std::size_t i = 0; i < columns.rows; ++i)
    {
        AddWeights(columns.Row(i), columns.columns);
        m_network.numbers.push_back(biases ? biases[i] : 0);
    }
}

void
Quantiser::AddWeights(float* values, std::size_t count)
{
    std::vector<short> levels(count);
    const float unit =
        net_round(values, static_cast<int32_t>(count), NET_MOST_WEIGHT, levels.data());
    m_network.numbers.push_back(unit);
    m_network.weights.insert(m_network.weights.end(), levels.begin(), levels.end());
    for (std::size_t i = 0; i < count; ++i)
    {
        values[i] -= unit * static_cast<float>(levels[i]);
    }
}

net_step&
Quantiser::Present()
{
    return m_network.steps[m_present];
}

} // namespace ns3::wsn
