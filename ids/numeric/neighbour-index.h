// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEIGHBOUR_INDEX_H
#define WSN_NEIGHBOUR_INDEX_H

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

/**
 * Exact Euclidean search among some rows of a matrix, of which it keeps a copy. Distances are
 * summed in double precision, in column order. Any number of threads may search at once.
 *
 * It is a k-d tree in which each node has the bounding box of its own rows, both to choose a cut
 * and to prune. Counters and flags are constant in most nodes, and a tree that inherits its bounds
 * would keep cutting them. Identical rows, however many, share one leaf that is searched as one
 * point.
 */
class NeighbourIndex
{
  public:
    NeighbourIndex(const Matrix& x, std::vector<uint32_t> rows);

    /**
     * Merges this index's rows, other than `skip`, into the `k` sorted places at `nearest`. They
     * may start empty or with rows found elsewhere: the nearer those are, the shorter the search.
     */
    void Search(const float* query, uint32_t skip, Neighbour* nearest, std::size_t k) const;

    /// A row other than `skip` that is close, often the nearest, for a fraction of a search's cost.
    Neighbour SearchApproximately(const float* query, uint32_t skip) const;

  private:
    struct Node
    {
        uint32_t begin; ///< in m_rows
        uint32_t end;
        uint32_t left{0}; ///< the right child follows it; 0 in a leaf
        uint32_t column{0};
        float leftHighest{0}; ///< in that column
        float rightLowest{0};
    };

    class Query;

    void Grow(uint32_t index);
    /// Computes the node's bounding box, and returns the column in which that is widest.
    uint32_t FitBox(uint32_t index);
    /// Moves the node's rows with values up to `cut` to its front, and returns where they end.
    uint32_t Partition(const Node& node, float cut);
    /// Transposes the leaf's values, and sorts its rows if they are identical.
    void FinishLeaf(const Node& node);

    std::size_t m_columns;
    std::vector<uint32_t> m_rows; ///< [rows]: their numbers in the matrix, leaf after leaf
    std::vector<float> m_values;  ///< [rows][columns], but [columns][rows] within a leaf
    std::vector<Node> m_nodes;
    std::vector<float> m_boxes; ///< [nodes][lowest, highest][columns]
};

} // namespace ns3::wsn

#endif // WSN_NEIGHBOUR_INDEX_H
