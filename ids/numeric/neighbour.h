// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEIGHBOUR_H
#define WSN_NEIGHBOUR_H

#include "ns3/wsn-matrix.h"

#include <limits>

namespace ns3::wsn
{

constexpr uint32_t NO_ROW = std::numeric_limits<uint32_t>::max();

/// A row that a search found. The default value is an empty place, which any row is nearer than.
struct Neighbour
{
    double squaredDistance{std::numeric_limits<double>::infinity()};
    uint32_t row{NO_ROW};

    /// Nearer first; among equally near rows, the lowest.
    bool operator<(const Neighbour& other) const
    {
        return squaredDistance < other.squaredDistance ||
               (squaredDistance == other.squaredDistance && row < other.row);
    }
};

/// Some rows of a matrix, and the `k` nearest rows that have been found for each.
struct NeighbourQueries
{
    /// All places start empty. With `areIndexed`, a row is not its own neighbour.
    NeighbourQueries(const Matrix& matrix,
                     std::vector<uint32_t> numbers,
                     std::size_t places,
                     bool areIndexed)
        : x(matrix),
          rows(std::move(numbers)),
          k(places),
          skipsItself(areIndexed),
          nearest(rows.size() * k)
    {
    }

    const Matrix& x;
    std::vector<uint32_t> rows;
    std::size_t k;
    bool skipsItself;
    std::vector<Neighbour> nearest; ///< [rows][k], sorted
};

/// The places of one query. Searches rule rows out in single precision, with a margin for its
/// rounding, and offer the others here. So every search finds the same rows.
class NearestRows
{
  public:
    NearestRows(NeighbourQueries& queries, std::size_t query)
        : m_point(queries.x.Row(queries.rows[query])),
          m_columns(queries.x.columns),
          m_skip(queries.skipsItself ? queries.rows[query] : NO_ROW),
          m_first(&queries.nearest[query * queries.k]),
          m_last(m_first + queries.k - 1)
    {
    }

    const float* Point() const
    {
        return m_point;
    }

    bool Skips(uint32_t row) const
    {
        return row == m_skip;
    }

    /// No row that is farther than this can take a place.
    const Neighbour& Farthest() const
    {
        return *m_last;
    }

    /// The squared distance, summed in double precision and in column order.
    double Measure(const float* values) const
    {
        double sum = 0;
        for (std::size_t column = 0; column < m_columns; ++column)
        {
            const double gap = double{m_point[column]} - values[column];
            sum += gap * gap;
        }
        return sum;
    }

    /// False if the row is too far to take a place.
    bool Offer(const Neighbour& candidate)
    {
        const bool near = candidate < *m_last;
        if (near && !Skips(candidate.row))
        {
            Neighbour* place = m_last;
            for (; place != m_first && candidate < place[-1]; --place)
            {
                *place = place[-1];
            }
            *place = candidate;
        }
        return near;
    }

  private:
    const float* m_point;
    std::size_t m_columns;
    uint32_t m_skip;
    Neighbour* m_first;
    Neighbour* m_last;
};

/// A sum of that many products in single precision is wrong by less than this share of their sizes.
inline double
FloatSumError(std::size_t columns)
{
    return 2.0 * (columns + 8) * std::numeric_limits<float>::epsilon();
}

} // namespace ns3::wsn

#endif // WSN_NEIGHBOUR_H
