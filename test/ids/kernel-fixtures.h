// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_KERNEL_FIXTURES_H
#define WSN_KERNEL_FIXTURES_H

#include "ids/numeric/neighbour-index.h"
#include "ids/numeric/vectorised.h"

#include <omp.h>

#include <algorithm>
#include <random>

namespace ns3::wsn::test
{

/// Random rows whose values are among `levels` multiples of 0.1, so few levels give many ties and
/// duplicates. Class c has `sizes[c]` rows, in shuffled order, and starts `c * drift` levels up.
inline Samples
DiscreteSamples(const std::vector<std::size_t>& sizes,
                std::size_t columns,
                uint32_t levels,
                std::size_t drift = 0)
{
    std::mt19937 random(levels);
    Samples samples;
    samples.classes = sizes.size();
    for (std::size_t label = 0; label < sizes.size(); ++label)
    {
        samples.y.insert(samples.y.end(), sizes[label], static_cast<int32_t>(label));
    }
    std::shuffle(samples.y.begin(), samples.y.end(), random);
    samples.x = Matrix(samples.y.size(), columns);
    for (std::size_t i = 0; i < samples.x.values.size(); ++i)
    {
        const std::size_t level = random() % levels + samples.y[i / columns] * drift;
        samples.x.values[i] = 0.1F * level - 0.2F;
    }
    return samples;
}

inline Matrix
MatrixOf(std::size_t columns, const std::vector<float>& values)
{
    Matrix x(values.size() / columns, columns);
    x.values = values;
    return x;
}

/// The k of `rows`, other than `row`, that are nearest to it, by looking at them all.
inline std::vector<Neighbour>
BruteNearest(const Matrix& x, const std::vector<uint32_t>& rows, uint32_t row, std::size_t k)
{
    std::vector<std::pair<double, uint32_t>> all;
    for (const uint32_t other : rows)
    {
        double sum = 0;
        for (std::size_t column = 0; column < x.columns; ++column)
        {
            const double difference = double{x.Row(row)[column]} - x.Row(other)[column];
            sum += difference * difference;
        }
        if (other != row)
        {
            all.emplace_back(sum, other);
        }
    }
    std::vector<Neighbour> nearest(k);
    for (std::size_t i = 0; i < k && !all.empty(); ++i)
    {
        const auto least = std::min_element(all.begin(), all.end());
        nearest[i] = {least->first, least->second};
        all.erase(least);
    }
    return nearest;
}

template <typename Work>
auto
WithThreads(int threads, const Work& work)
{
    const int before = omp_get_max_threads();
    omp_set_num_threads(threads);
    auto result = work();
    omp_set_num_threads(before);
    return result;
}

/// The work with each instruction set that is narrower than this processor's widest.
template <typename Work>
auto
WithNarrowerVectors(const Work& work)
{
    std::vector<decltype(work())> results;
    const std::size_t widest = g_floatLanes;
    for (g_floatLanes = 4; g_floatLanes < widest; g_floatLanes *= 2)
    {
        results.push_back(work());
    }
    return results;
}

} // namespace ns3::wsn::test

#endif // WSN_KERNEL_FIXTURES_H
