// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEIGHBOUR_INDEX_H
#define WSN_NEIGHBOUR_INDEX_H

#include "ids/numeric/neighbour.h"

namespace ns3::wsn
{

/**
 * Exact Euclidean search among some rows of a matrix, which must outlive it. Any number of threads
 * may search at once.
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
     * Merges this index's rows into the places of the queries, on all threads. The places may start
     * empty or with rows found elsewhere: the nearer those are, the shorter the search. If the
     * first few searches show that the tree prunes little, it compares all pairs instead.
     */
    void Search(NeighbourQueries& queries) const;

    /// For each of its own rows, another that is close, often the nearest, for a fraction of a
    /// search's cost. Rows that are near each other come together.
    NeighbourQueries FindCloseRows() const;

  private:
    struct Node
    {
        uint32_t begin; ///< in m_rows
        uint32_t end;
        uint32_t left{0}; ///< the right child follows it; 0 in a leaf
        uint32_t column{0};
        float leftHighest{0}; ///< in that column
        float rightLowest{0};
        uint32_t firstVarying{0}; ///< of a leaf, in m_varying
        uint32_t endVarying{0};
        std::size_t firstValue{0}; ///< of a leaf, in m_values
    };

    class Query;

    // `values` is [rows][m_width], in the order of m_rows.
    void Grow(uint32_t index, Matrix& values);
    /// Computes the node's bounding box, and returns the column in which that is widest.
    uint32_t FitBox(uint32_t index, const Matrix& values);
    /// Moves the node's rows with values up to `cut` to its front, and returns where they end.
    uint32_t Partition(const Node& node, float cut, Matrix& values);
    /// Keeps the columns that vary in the leaf, and sorts its rows if there is none.
    void FinishLeaf(uint32_t index, const Matrix& values);

    const float* Box(std::size_t index) const
    {
        return &m_boxes[2 * m_width * index];
    }

    const Matrix& m_x;
    std::size_t m_width;          ///< the columns, and zeros up to a whole number of vectors
    std::vector<uint32_t> m_rows; ///< [rows]: their numbers in the matrix, leaf after leaf
    std::vector<Node> m_nodes;
    std::vector<float> m_boxes;      ///< [nodes][lowest, highest][m_width]
    std::vector<uint32_t> m_varying; ///< columns, leaf after leaf
    std::vector<float> m_values;     ///< for each of those, the values of its leaf's rows
};

} // namespace ns3::wsn

#endif // WSN_NEIGHBOUR_INDEX_H
