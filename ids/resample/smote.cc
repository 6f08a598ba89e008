// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/numeric/neighbour-index.h"
#include "ids/numeric/random-stream.h"
#include "ids/resample/smote-tomek.h"
#include "support/parallel-for.h"

#include <fmt/format.h>

namespace ns3::wsn
{
namespace
{

constexpr std::size_t NEIGHBOURS = 5;
constexpr std::size_t BLOCK_ROWS = 1024;
constexpr std::size_t MOST_ROWS = 50'000'000;
constexpr std::size_t MOST_VALUES = 1'000'000'000;

/// [rows][k]: for each of the rows, the k nearest of the others. A lone row is its own neighbour.
std::vector<Neighbour>
FindNeighbours(const Matrix& x, const std::vector<uint32_t>& rows, std::size_t k)
{
    if (rows.size() == 1)
    {
        return {{0, rows[0]}};
    }
    NeighbourQueries queries(x, rows, k, true);
    NeighbourIndex(x, rows).Search(queries);
    return std::move(queries.nearest);
}

/// Appends `count` origins, each on a uniformly drawn pair of a row and one of its neighbours.
/// They come out pair by pair, so that rows near in space are near in memory for later stages.
void
DrawOrigins(const Matrix& x,
            const std::vector<uint32_t>& rows,
            std::size_t count,
            RandomStream& random,
            std::vector<RowOrigin>& origins)
{
    const std::size_t k = std::clamp<std::size_t>(rows.size() - 1, 1, NEIGHBOURS);
    const std::vector<Neighbour> pairs = FindNeighbours(x, rows, k);
    std::vector<uint32_t> draws(pairs.size());
    for (std::size_t i = 0; i < count; ++i)
    {
        ++draws[random.Below(pairs.size())];
    }
    for (std::size_t pair = 0; pair < pairs.size(); ++pair)
    {
        for (uint32_t i = 0; i < draws[pair]; ++i)
        {
            origins.push_back({rows[pair / k], pairs[pair].row, random.Fraction(), true});
        }
    }
}

/// Computes the features and labels of the synthetic rows, whose origins have been drawn.
void
Interpolate(Resampled& data)
{
    Matrix& x = data.samples.x;
    const std::size_t real = x.rows;
    x.rows = data.origins.size();
    x.values.resize(x.rows * x.columns);
    data.samples.y.resize(x.rows);
    ParallelForBlocks(x.rows - real, BLOCK_ROWS, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = real + begin; row < real + end; ++row)
        {
            const RowOrigin origin = data.origins[row];
            const float* from = x.Row(origin.base);
            std::transform(from,
                           from + x.columns,
                           x.Row(origin.neighbour),
                           x.Row(row),
                           [&](double base, double neighbour) {
                               return static_cast<float>(base + origin.gap * (neighbour - base));
                           });
            data.samples.y[row] = data.samples.y[origin.base];
        }
    });
}

void
RequireRoom(std::size_t classes, std::size_t rowsEach, std::size_t inputs)
{
    if (classes * rowsEach > MOST_ROWS || classes * rowsEach * inputs > MOST_VALUES)
    {
        throw Error(fmt::format("SMOTE would give {} classes {} rows each, of {} inputs, and the "
                                "limits are {} rows and {} values in all. Give --resample none, or "
                                "fewer rows or classes.",
                                classes,
                                rowsEach,
                                inputs,
                                MOST_ROWS,
                                MOST_VALUES));
    }
}

std::string
DescribeSmallClass(const std::string& name, std::size_t rows)
{
    if (rows == 1)
    {
        return fmt::format("Class '{}' has only 1 row, so SMOTE repeats it.", name);
    }
    return fmt::format("Class '{}' has only {} rows, so SMOTE uses {} of the usual {} neighbours.",
                       name,
                       rows,
                       rows - 1,
                       NEIGHBOURS);
}

} // namespace

void
AppendSmoteRows(Resampled& data,
                uint64_t seed,
                const std::vector<std::string>& classNames,
                Notes& notes)
{
    const auto byClass = data.samples.RowsByClass();
    std::size_t largest = 0;
    std::size_t present = 0;
    for (const auto& rows : byClass)
    {
        largest = std::max(largest, rows.size());
        present += rows.empty() ? 0 : 1;
    }
    RequireRoom(present, largest, data.samples.x.columns);
    for (std::size_t label = 0; label < byClass.size(); ++label)
    {
        const auto& rows = byClass[label];
        if (rows.empty() || rows.size() == largest)
        {
            continue;
        }
        if (rows.size() <= NEIGHBOURS)
        {
            notes.push_back(DescribeSmallClass(classNames.at(label), rows.size()));
        }
        RandomStream random(seed, RandomStream::Use::Smote, label);
        DrawOrigins(data.samples.x, rows, largest - rows.size(), random, data.origins);
    }
    Interpolate(data);
}

} // namespace ns3::wsn
