// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEIGHBOUR_INDEX_H
#define WSN_NEIGHBOUR_INDEX_H

#include "ns3/wsn-matrix.h"

#include <limits>
#include <memory>

namespace ns3::wsn
{

constexpr uint32_t NO_ROW = std::numeric_limits<uint32_t>::max();

/// By default, an empty place that any row beats.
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

/**
 * Exact Euclidean search among some rows of a matrix, of which it keeps a copy. Distances are
 * summed in double precision, in column order. Any number of threads may search at once.
 */
class NeighbourIndex
{
  public:
    /// `rows` is in ascending order.
    NeighbourIndex(const Matrix& x, const std::vector<uint32_t>& rows);
    ~NeighbourIndex();

    /**
     * Merges this index's rows, other than `skip`, into the `k` sorted places at `nearest`. They
     * may start empty or with rows found elsewhere: the nearer those are, the shorter the search.
     */
    void Search(const float* query, uint32_t skip, Neighbour* nearest, std::size_t k) const;

    /// A row other than `skip` that is close, often the nearest, for a fraction of a search's cost.
    Neighbour Guess(const float* query, uint32_t skip) const;

  private:
    struct Tree;
    std::unique_ptr<const Tree> m_tree;
};

} // namespace ns3::wsn

#endif // WSN_NEIGHBOUR_INDEX_H
