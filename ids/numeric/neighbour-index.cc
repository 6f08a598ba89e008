// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/numeric/neighbour-index.h"

#include "ids/numeric/float-math.h"
#include "ids/numeric/vectorised.h"

#include <algorithm>
#include <array>

namespace ns3::wsn
{
namespace
{

/// A leaf has more rows than this only if they are all identical.
constexpr std::size_t LEAF_ROWS = 32;

} // namespace

/// One search, with the nearest rows that it has found so far.
class NeighbourIndex::Query
{
  public:
    Query(const NeighbourIndex& index,
          const float* point,
          uint32_t skip,
          Neighbour* nearest,
          std::size_t k)
        : m_index(index),
          m_point(point),
          m_skip(skip),
          m_nearest(nearest),
          m_last(nearest + k - 1)
    {
    }

    /// Visits every row below the node that could be among the nearest.
    template <typename Lanes>
    void Visit(Lanes lanes, uint32_t index)
    {
        RunWith(lanes, [this, index] { VisitNode(Lanes(), index); });
    }

    /// Visits the point's own leaf, and others only until k rows have been found.
    void VisitUntilFull(uint32_t index)
    {
        const Node& node = m_index.m_nodes[index];
        if (node.left == 0)
        {
            Vectorised([&] { VisitLeaf(node); });
            return;
        }
        const bool right = IsRight(node);
        VisitUntilFull(node.left + right);
        if (m_last->row == NO_ROW)
        {
            VisitUntilFull(node.left + !right);
        }
    }

  private:
    template <typename Lanes>
    void VisitNode(Lanes lanes, uint32_t index)
    {
        // The box's sum may round differently from a row's, and must not hide a tie.
        if (BoxDistance(index) > m_last->squaredDistance * (1 + 1e-9))
        {
            return;
        }
        const Node& node = m_index.m_nodes[index];
        if (node.left == 0)
        {
            VisitLeaf(node);
            return;
        }
        const bool right = IsRight(node);
        Visit(lanes, node.left + right);
        const double gap =
            double{m_point[node.column]} - (right ? node.leftHighest : node.rightLowest);
        if (gap * gap <= m_last->squaredDistance)
        {
            Visit(lanes, node.left + !right);
        }
    }

    bool IsRight(const Node& node) const
    {
        return m_point[node.column] - node.leftHighest > node.rightLowest - m_point[node.column];
    }

    double BoxDistance(uint32_t index) const
    {
        const std::size_t columns = m_index.m_columns;
        const float* lowest = &m_index.m_boxes[2 * columns * index];
        const float* highest = lowest + columns;
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (std::size_t column = 0; column < columns; ++column)
        {
            const float value = m_point[column];
            const float raised = value > lowest[column] ? value : lowest[column];
            const double gap =
                double{value} - (raised < highest[column] ? raised : highest[column]);
            sum += gap * gap;
        }
        return sum;
    }

    void VisitLeaf(const Node& leaf)
    {
        // There are always LEAF_ROWS sums, so that they stay in vector registers. In a smaller
        // leaf, the spare ones read the values that follow, and are ignored.
        const std::size_t count = leaf.end - leaf.begin;
        const float* values = &m_index.m_values[leaf.begin * m_index.m_columns];
        std::array<double, LEAF_ROWS> sums{};
        for (std::size_t column = 0; column < m_index.m_columns; ++column, values += count)
        {
            const double value = m_point[column];
#pragma omp simd
            for (std::size_t i = 0; i < LEAF_ROWS; ++i)
            {
                sums[i] += (value - values[i]) * (value - values[i]);
            }
        }
        const bool identical = count > LEAF_ROWS;
        for (std::size_t i = 0; i < count; ++i)
        {
            const Neighbour candidate{sums[identical ? 0 : i], m_index.m_rows[leaf.begin + i]};
            if (candidate < *m_last)
            {
                Insert(candidate);
            }
            else if (identical)
            {
                return;
            }
        }
    }

    void Insert(const Neighbour& candidate)
    {
        if (candidate.row == m_skip)
        {
            return;
        }
        Neighbour* place = m_last;
        for (; place != m_nearest && candidate < place[-1]; --place)
        {
            *place = place[-1];
        }
        *place = candidate;
    }

    const NeighbourIndex& m_index;
    const float* m_point;
    uint32_t m_skip;
    Neighbour* m_nearest;
    Neighbour* m_last;
};

NeighbourIndex::NeighbourIndex(const Matrix& x, std::vector<uint32_t> rows)
    : m_columns(x.columns),
      m_rows(std::move(rows)),
      m_values(m_rows.size() * m_columns + LEAF_ROWS),
      m_nodes{{0, static_cast<uint32_t>(m_rows.size())}}
{
    for (std::size_t i = 0; i < m_rows.size(); ++i)
    {
        std::copy_n(x.Row(m_rows[i]), m_columns, &m_values[i * m_columns]);
    }
    Grow(0);
}

void
NeighbourIndex::Grow(uint32_t index)
{
    Node node = m_nodes[index];
    m_boxes.resize(2 * m_columns * m_nodes.size());
    node.column = Vectorised([&] { return FitBox(index); });
    const auto bound = [&](std::size_t of, bool highest) {
        return m_boxes[(2 * of + highest) * m_columns + node.column];
    };
    if (node.end - node.begin <= LEAF_ROWS || bound(index, false) == bound(index, true))
    {
        FinishLeaf(node);
        return;
    }
    const uint32_t middle = Partition(node, Midpoint(bound(index, false), bound(index, true)));
    node.left = m_nodes.size();
    m_nodes.push_back({node.begin, middle});
    m_nodes.push_back({middle, node.end});
    Grow(node.left);
    Grow(node.left + 1);
    node.leftHighest = bound(node.left, true);
    node.rightLowest = bound(node.left + 1, false);
    m_nodes[index] = node;
}

uint32_t
NeighbourIndex::FitBox(uint32_t index)
{
    const std::size_t columns = m_columns;
    float* lowest = &m_boxes[2 * columns * index];
    float* highest = lowest + columns;
    std::fill_n(lowest, columns, std::numeric_limits<float>::max());
    std::fill_n(highest, columns, std::numeric_limits<float>::lowest());
    for (std::size_t i = m_nodes[index].begin; i < m_nodes[index].end; ++i)
    {
        const float* values = &m_values[i * columns];
#pragma omp simd
        for (std::size_t column = 0; column < columns; ++column)
        {
            lowest[column] = values[column] < lowest[column] ? values[column] : lowest[column];
            highest[column] = values[column] > highest[column] ? values[column] : highest[column];
        }
    }
    uint32_t widest = 0;
    for (uint32_t column = 1; column < columns; ++column)
    {
        if (highest[column] - lowest[column] > highest[widest] - lowest[widest])
        {
            widest = column;
        }
    }
    return widest;
}

uint32_t
NeighbourIndex::Partition(const Node& node, float cut)
{
    const auto values = [&](std::size_t i) { return &m_values[i * m_columns]; };
    // Both sides of the cut have a row, which stops each scan.
    for (uint32_t front = node.begin, back = node.end - 1;;)
    {
        while (values(front)[node.column] <= cut)
        {
            ++front;
        }
        while (values(back)[node.column] > cut)
        {
            --back;
        }
        if (front > back)
        {
            return front;
        }
        std::swap_ranges(values(front), values(front + 1), values(back));
        std::swap(m_rows[front], m_rows[back]);
    }
}

void
NeighbourIndex::FinishLeaf(const Node& node)
{
    const std::size_t count = node.end - node.begin;
    if (count > LEAF_ROWS)
    {
        std::sort(m_rows.begin() + node.begin, m_rows.begin() + node.end);
    }
    float* values = &m_values[node.begin * m_columns];
    const std::vector<float> byRow(values, values + count * m_columns);
    for (std::size_t column = 0; column < m_columns; ++column)
    {
        for (std::size_t i = 0; i < count; ++i)
        {
            values[column * count + i] = byRow[i * m_columns + column];
        }
    }
}

void
NeighbourIndex::Search(const float* query, uint32_t skip, Neighbour* nearest, std::size_t k) const
{
    WithWidestLanes([&](auto lanes) { Query(*this, query, skip, nearest, k).Visit(lanes, 0); });
}

Neighbour
NeighbourIndex::SearchApproximately(const float* query, uint32_t skip) const
{
    Neighbour close;
    Query(*this, query, skip, &close, 1).VisitUntilFull(0);
    return close;
}

} // namespace ns3::wsn
