// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/numeric/neighbour-scan.h"

#include "ids/numeric/float-math.h"
#include "ids/numeric/matrix-product.h"
#include "ids/numeric/vectorised.h"
#include "support/parallel-for.h"

#include <array>
#include <cmath>
#include <numeric>

namespace ns3::wsn
{
namespace
{

// A panel of rows stays in the cache while a batch of queries is multiplied with it.
constexpr std::size_t PANEL_ROWS = 64;
constexpr std::size_t BATCH_QUERIES = 60;

/// A little less than the squared length. It is NaN, which rules nothing out, if products of such
/// values might overflow.
double
LeastSquaredLength(const float* values, std::size_t columns)
{
    constexpr double MOST = 1e37;
    const double sum = std::inner_product(values,
                                          values + columns,
                                          values,
                                          0.0,
                                          std::plus(),
                                          std::multiplies<double>());
    return sum < MOST ? sum * (1 - FloatSumError(columns)) - std::numeric_limits<float>::min()
                      : NAN;
}

/// The squared distance from q to r is at least LeastSquaredLength(q) + bias + q . weights.
struct Panel
{
    Panel() = default;

    Panel(const Matrix& x, const uint32_t* rows, std::size_t count)
        : weights(x.columns, PANEL_ROWS)
    {
        biases.fill(HUGE_VALF);
        for (std::size_t i = 0; i < count; ++i)
        {
            biases[i] = static_cast<float>(LeastSquaredLength(x.Row(rows[i]), x.columns));
            for (std::size_t column = 0; column < x.columns; ++column)
            {
                weights.Row(column)[i] = -2 * x.Row(rows[i])[column];
            }
        }
    }

    Matrix weights; ///< [columns][PANEL_ROWS]
    std::array<float, PANEL_ROWS> biases{};
};

void
ScanBatch(const Matrix& x,
          const std::vector<uint32_t>& rows,
          const std::vector<Panel>& panels,
          std::vector<NearestRows> batch)
{
    Matrix points(batch.size(), x.columns);
    std::vector<double> lengths;
    for (const NearestRows& query : batch)
    {
        std::copy_n(query.Point(), x.columns, points.Row(lengths.size()));
        lengths.push_back(LeastSquaredLength(query.Point(), x.columns));
    }
    Matrix scores(batch.size(), PANEL_ROWS);
    for (std::size_t first = 0; first < rows.size(); first += PANEL_ROWS)
    {
        const Panel& panel = panels[first / PANEL_ROWS];
        Multiply({points.values.data(), points.rows, points.columns},
                 {panel.weights.values.data(), x.columns, PANEL_ROWS},
                 {scores.values.data(), scores.rows, PANEL_ROWS},
                 panel.biases.data());
        Vectorised([&] {
            for (std::size_t query = 0; query < batch.size(); ++query)
            {
                NearestRows& nearest = batch[query];
                const auto findLimit = [&] {
                    return static_cast<float>(nearest.Farthest().squaredDistance *
                                                  (1 + FloatSumError(0)) -
                                              lengths[query]);
                };
                const float* score = scores.Row(query);
                for (std::size_t i =
                         CountAbove<PANEL_ROWS>(score, findLimit()) == PANEL_ROWS ? PANEL_ROWS : 0;
                     i < std::min(PANEL_ROWS, rows.size() - first);
                     ++i)
                {
                    if (!(score[i] > findLimit()))
                    {
                        nearest.Offer({nearest.Measure(x.Row(rows[first + i])), rows[first + i]});
                    }
                }
            }
        });
    }
}

} // namespace

void
ScanNeighbours(const Matrix& x,
               const std::vector<uint32_t>& rows,
               NeighbourQueries& queries,
               const std::vector<std::size_t>& chosen)
{
    std::vector<Panel> panels((rows.size() + PANEL_ROWS - 1) / PANEL_ROWS);
    ParallelForBlocks(rows.size(), PANEL_ROWS, [&](std::size_t begin, std::size_t end) {
        panels[begin / PANEL_ROWS] = Panel(x, &rows[begin], end - begin);
    });
    ParallelForBlocks(chosen.size(), BATCH_QUERIES, [&](std::size_t begin, std::size_t end) {
        std::vector<NearestRows> batch;
        for (std::size_t i = begin; i < end; ++i)
        {
            batch.emplace_back(queries, chosen[i]);
        }
        ScanBatch(x, rows, panels, std::move(batch));
    });
}

} // namespace ns3::wsn
