// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/explain/shapley.h"
#include "ids/numeric/random-stream.h"
#include "support/parallel-for.h"
#include "support/progress.h"

namespace ns3::wsn
{
namespace
{

/// The players whose inputs differ between the two rows, shuffled. No other can change the output.
std::vector<uint32_t>
DrawOrder(const float* row, const float* reference, const Players& players, RandomStream& random)
{
    std::vector<uint32_t> order;
    std::vector<bool> listed(players.count);
    for (std::size_t input = 0; input < players.ofInput.size(); ++input)
    {
        const uint32_t player = players.ofInput[input];
        if (row[input] != reference[input] && !listed[player])
        {
            listed[player] = true;
            order.push_back(player);
            std::swap(order.back(), order[random.Below(order.size())]);
        }
    }
    return order;
}

/// [1 + players in `order`][inputs]. The first step is the reference, and each later one takes one
/// more player's inputs from the row.
Matrix
Steps(const float* row,
      const float* reference,
      const Players& players,
      const std::vector<uint32_t>& order)
{
    Matrix steps(order.size() + 1, players.ofInput.size());
    std::copy_n(reference, steps.columns, steps.Row(0));
    for (std::size_t i = 0; i < order.size(); ++i)
    {
        for (std::size_t input = 0; input < steps.columns; ++input)
        {
            steps.Row(i + 1)[input] =
                players.ofInput[input] == order[i] ? row[input] : steps.Row(i)[input];
        }
    }
    return steps;
}

/// Adds each step's change of the probabilities to its player. `credits` is [classes * players].
void
Credit(const Matrix& probabilities,
       const std::vector<uint32_t>& order,
       std::vector<double>& credits)
{
    const std::size_t players = credits.size() / probabilities.columns;
    for (std::size_t i = 0; i < order.size(); ++i)
    {
        for (std::size_t label = 0; label < probabilities.columns; ++label)
        {
            credits[label * players + order[i]] +=
                double{probabilities.Row(i + 1)[label]} - probabilities.Row(i)[label];
        }
    }
}

std::vector<double>
ColumnMeans(const Matrix& matrix)
{
    std::vector<double> means(matrix.columns);
    for (std::size_t i = 0; i < matrix.values.size(); ++i)
    {
        means[i % matrix.columns] += double{matrix.values[i]} / matrix.rows;
    }
    return means;
}

} // namespace

ShapleyValues
SampledShapley(const Classifier& classifier,
               const Matrix& x,
               const Matrix& references,
               const Players& players,
               uint64_t seed,
               const std::vector<std::size_t>& streams)
{
    ShapleyValues result{ColumnMeans(classifier.PredictProbabilities(references)), {}};
    result.values = Matrix(x.rows, result.base.size() * players.count);
    Progress progress("Explaining", x.rows);
    ParallelFor(x.rows, [&](std::size_t row) {
        RandomStream random(seed,
                            RandomStream::Use::PlayerOrders,
                            static_cast<uint32_t>(streams[row]));
        std::vector<double> credits(result.values.columns);
        for (std::size_t i = 0; i < references.rows; ++i)
        {
            std::vector<uint32_t> order = DrawOrder(x.Row(row), references.Row(i), players, random);
            for (int pass = 0; pass < 2; ++pass)
            {
                const Matrix steps = Steps(x.Row(row), references.Row(i), players, order);
                Credit(classifier.PredictProbabilities(steps), order, credits);
                std::reverse(order.begin(), order.end());
            }
        }
        std::transform(credits.begin(), credits.end(), result.values.Row(row), [&](double credit) {
            return static_cast<float>(credit / (2 * references.rows));
        });
        progress.Advance();
    });
    return result;
}

} // namespace ns3::wsn
