// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/explain/shapley.h"
#include "ids/numeric/random-stream.h"
#include "support/parallel-for.h"
#include "support/progress.h"

#include <utility>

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

/// Paths from references to one row. Each step takes one more player's inputs from the row. Many
/// paths go to the classifier at once, since a call to a Python model costs milliseconds.
class ShapleyPaths
{
  public:
    ShapleyPaths(const Classifier& classifier,
                 const float* row,
                 const Players& players,
                 std::size_t classes)
        : m_classifier(classifier),
          m_row(row),
          m_players(players),
          m_steps(0, players.ofInput.size()),
          m_credits(classes * players.count)
    {
    }

    void Add(const float* reference, const std::vector<uint32_t>& order)
    {
        constexpr std::size_t MOST_VALUES = 1 << 17;
        std::size_t step = m_steps.rows;
        m_steps.rows += order.size() + 1;
        m_steps.values.resize(m_steps.rows * m_steps.columns);
        std::copy_n(reference, m_steps.columns, m_steps.Row(step));
        for (const uint32_t player : order)
        {
            for (std::size_t input = 0; input < m_steps.columns; ++input)
            {
                m_steps.Row(step + 1)[input] =
                    m_players.ofInput[input] == player ? m_row[input] : m_steps.Row(step)[input];
            }
            m_changes.emplace_back(step++, player);
        }
        if (m_steps.values.size() > MOST_VALUES)
        {
            Credits();
        }
    }

    /// [classes * players]: the sums of the changes of the probabilities at each player's steps.
    const std::vector<double>& Credits()
    {
        const Matrix chances =
            m_changes.empty() ? Matrix() : m_classifier.PredictProbabilities(m_steps);
        for (const auto& [step, player] : std::exchange(m_changes, {}))
        {
            for (std::size_t label = 0; label < chances.columns; ++label)
            {
                m_credits[label * m_players.count + player] +=
                    double{chances.Row(step + 1)[label]} - chances.Row(step)[label];
            }
        }
        m_steps.rows = 0;
        return m_credits;
    }

  private:
    const Classifier& m_classifier;
    const float* m_row;
    const Players& m_players;
    Matrix m_steps;                                          ///< those that are not yet credited
    std::vector<std::pair<std::size_t, uint32_t>> m_changes; ///< a step, and who changes after it
    std::vector<double> m_credits;
};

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
        ShapleyPaths paths(classifier, x.Row(row), players, result.base.size());
        for (std::size_t i = 0; i < references.rows; ++i)
        {
            std::vector<uint32_t> order = DrawOrder(x.Row(row), references.Row(i), players, random);
            for (int pass = 0; pass < 2; ++pass)
            {
                paths.Add(references.Row(i), order);
                std::reverse(order.begin(), order.end());
            }
        }
        const std::vector<double>& credits = paths.Credits();
        std::transform(credits.begin(), credits.end(), result.values.Row(row), [&](double credit) {
            return static_cast<float>(credit / (2 * references.rows));
        });
        progress.Advance();
    });
    return result;
}

} // namespace ns3::wsn
