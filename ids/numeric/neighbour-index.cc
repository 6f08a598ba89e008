// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/numeric/neighbour-index.h"

#include "ids/numeric/float-math.h"
#include "ids/numeric/neighbour-scan.h"
#include "ids/numeric/vectorised.h"
#include "support/parallel-for.h"

#include <algorithm>
#include <array>

namespace ns3::wsn
{
namespace
{

/// A leaf has more rows than this only if they are all identical.
constexpr std::size_t LEAF_ROWS = 64;
constexpr std::size_t BOX_LANES = 16;
constexpr std::size_t BLOCK_QUERIES = 256;

} // namespace

/// One search after another.
class NeighbourIndex::Query
{
  public:
    explicit Query(const NeighbourIndex& index)
        : m_index(index),
          m_point(index.m_width),
          m_margin(1 + FloatSumError(index.m_width))
    {
    }

    void Search(NearestRows nearest)
    {
        Begin(nearest);
        WithWidestLanes([this](auto lanes) { Visit(lanes, 0); });
    }

    /// Offers one row of that leaf, the nearest in single precision.
    void SearchLeaf(NearestRows nearest, uint32_t index)
    {
        Begin(nearest);
        const Node& leaf = m_index.m_nodes[index];
        const uint32_t* rows = &m_index.m_rows[leaf.begin];
        std::size_t best = nearest.Skips(rows[0]) ? 1 : 0;
        Vectorised([&] {
            const Sums sums = SumLeaf(index, 0);
            for (std::size_t i = 1; i < std::min<std::size_t>(leaf.end - leaf.begin, LEAF_ROWS);
                 ++i)
            {
                best = sums[i] < sums[best] && !nearest.Skips(rows[i]) ? i : best;
            }
        });
        Offer(rows[best]);
    }

    /// The values that its searches have read.
    std::size_t GetWork() const
    {
        return m_work;
    }

  private:
    using Sums = std::array<float, LEAF_ROWS>;

    void Begin(NearestRows& nearest)
    {
        m_nearest = &nearest;
        std::copy_n(nearest.Point(), m_index.m_x.columns, m_point.begin());
        SetLimit();
    }

    void SetLimit()
    {
        m_limit = static_cast<float>(m_nearest->Farthest().squaredDistance * m_margin) +
                  std::numeric_limits<float>::min();
    }

    void Offer(uint32_t row)
    {
        m_nearest->Offer({m_nearest->Measure(m_index.m_x.Row(row)), row});
        SetLimit();
    }

    /// Visits every row below the node that could be among the nearest.
    template <typename Lanes>
    void Visit(Lanes lanes, uint32_t index)
    {
        RunWith(lanes, [this, index] { VisitNode(Lanes(), index); });
    }

    template <typename Lanes>
    void VisitNode(Lanes lanes, uint32_t index)
    {
        const float boxDistance = BoxDistance(index);
        if (boxDistance > m_limit)
        {
            return;
        }
        const Node& node = m_index.m_nodes[index];
        if (node.left == 0)
        {
            VisitLeaf(index, boxDistance);
            return;
        }
        const float value = m_point[node.column];
        const bool right = value - node.leftHighest > node.rightLowest - value;
        Visit(lanes, node.left + right);
        const float gap = value - (right ? node.leftHighest : node.rightLowest);
        if (gap * gap <= m_limit)
        {
            Visit(lanes, node.left + !right);
        }
    }

    static float Gap(float value, float lowest, float highest)
    {
        const float raised = value > lowest ? value : lowest;
        return value - (raised < highest ? raised : highest);
    }

    float BoxDistance(uint32_t index)
    {
        const float* point = m_point.data();
        const float* lowest = m_index.Box(index);
        const float* highest = lowest + m_index.m_width;
        const std::size_t width =
            m_index.m_width / BOX_LANES * BOX_LANES; // so there is no remainder
        float sum = 0;
#pragma omp simd reduction(+ : sum)
        for (std::size_t column = 0; column < width; ++column)
        {
            const float gap = Gap(point[column], lowest[column], highest[column]);
            sum += gap * gap;
        }
        m_work += 2 * width;
        return sum;
    }

    /// Each row's squared distance. In the columns that are constant, it is that of the box.
    Sums SumLeaf(uint32_t index, float boxDistance)
    {
        // There are always LEAF_ROWS sums, so that they stay in vector registers. In a smaller
        // leaf, the spare ones read the values that follow, and are ignored.
        const Node& leaf = m_index.m_nodes[index];
        const float* box = m_index.Box(index);
        const float* values = &m_index.m_values[leaf.firstValue];
        Sums sums{};
        for (uint32_t varying = leaf.firstVarying; varying < leaf.endVarying; ++varying)
        {
            const uint32_t column = m_index.m_varying[varying];
            const float value = m_point[column];
            const float gap = Gap(value, box[column], box[m_index.m_width + column]);
            boxDistance -= gap * gap;
#pragma omp simd
            for (std::size_t i = 0; i < LEAF_ROWS; ++i)
            {
                sums[i] += (value - values[i]) * (value - values[i]);
            }
            values += leaf.end - leaf.begin;
        }
        m_work += LEAF_ROWS * (leaf.endVarying - leaf.firstVarying);
        for (float& sum : sums)
        {
            sum += boxDistance;
        }
        return sums;
    }

    void VisitLeaf(uint32_t index, float boxDistance)
    {
        const Node& leaf = m_index.m_nodes[index];
        const uint32_t* rows = m_index.m_rows.data() + leaf.begin;
        const std::size_t count = leaf.end - leaf.begin;
        if (leaf.firstVarying == leaf.endVarying)
        {
            const double distance = count > 0 ? m_nearest->Measure(m_index.m_x.Row(*rows)) : 0;
            for (std::size_t i = 0; i < count && m_nearest->Offer({distance, rows[i]}); ++i)
            {
                SetLimit();
            }
            return;
        }
        const Sums sums = SumLeaf(index, boxDistance);
        for (std::size_t i = CountAbove<LEAF_ROWS>(sums.data(), m_limit) == LEAF_ROWS ? count : 0;
             i < count;
             ++i)
        {
            if (!(sums[i] > m_limit))
            {
                Offer(rows[i]);
            }
        }
    }

    const NeighbourIndex& m_index;
    NearestRows* m_nearest{nullptr};
    std::vector<float> m_point; ///< [m_width]
    double m_margin;
    float m_limit{0}; ///< a sum in single precision that exceeds it rules a row out
    std::size_t m_work{0};
};

NeighbourIndex::NeighbourIndex(const Matrix& x, std::vector<uint32_t> rows)
    : m_x(x),
      m_width((x.columns + BOX_LANES - 1) / BOX_LANES * BOX_LANES),
      m_rows(std::move(rows)),
      m_nodes{{0, static_cast<uint32_t>(m_rows.size())}}
{
    Matrix values(m_rows.size(), m_width);
    for (std::size_t i = 0; i < m_rows.size(); ++i)
    {
        std::copy_n(x.Row(m_rows[i]), x.columns, values.Row(i));
    }
    m_values.reserve(m_rows.size() * x.columns + LEAF_ROWS);
    Grow(0, values);
    m_values.resize(m_values.size() + LEAF_ROWS);
}

void
NeighbourIndex::Grow(uint32_t index, Matrix& values)
{
    Node node = m_nodes[index];
    m_boxes.resize(2 * m_width * m_nodes.size());
    node.column = Vectorised([&] { return FitBox(index, values); });
    const auto bound = [&](std::size_t of, bool highest) {
        return Box(of)[highest * m_width + node.column];
    };
    if (node.end - node.begin <= LEAF_ROWS || bound(index, false) == bound(index, true))
    {
        FinishLeaf(index, values);
        return;
    }
    const uint32_t middle = Vectorised(
        [&] { return Partition(node, Midpoint(bound(index, false), bound(index, true)), values); });
    node.left = m_nodes.size();
    m_nodes.push_back({node.begin, middle});
    m_nodes.push_back({middle, node.end});
    Grow(node.left, values);
    Grow(node.left + 1, values);
    node.leftHighest = bound(node.left, true);
    node.rightLowest = bound(node.left + 1, false);
    m_nodes[index] = node;
}

uint32_t
NeighbourIndex::FitBox(uint32_t index, const Matrix& values)
{
    float* lowest = &m_boxes[2 * m_width * index];
    float* highest = lowest + m_width;
    const std::size_t width = m_width / BOX_LANES * BOX_LANES;
    std::fill_n(lowest, width, std::numeric_limits<float>::max());
    std::fill_n(highest, width, std::numeric_limits<float>::lowest());
    for (std::size_t i = m_nodes[index].begin, end = m_nodes[index].end; i < end; ++i)
    {
        const float* row = values.Row(i);
#pragma omp simd
        for (std::size_t column = 0; column < width; ++column)
        {
            lowest[column] = row[column] < lowest[column] ? row[column] : lowest[column];
            highest[column] = row[column] > highest[column] ? row[column] : highest[column];
        }
    }
    uint32_t widest = 0;
    for (uint32_t column = 1; column < m_x.columns; ++column)
    {
        if (highest[column] - lowest[column] > highest[widest] - lowest[widest])
        {
            widest = column;
        }
    }
    return widest;
}

uint32_t
NeighbourIndex::Partition(const Node& node, float cut, Matrix& values)
{
    // Both sides of the cut have a row, which stops each scan.
    for (uint32_t front = node.begin, back = node.end - 1;;)
    {
        while (values.Row(front)[node.column] <= cut)
        {
            ++front;
        }
        while (values.Row(back)[node.column] > cut)
        {
            --back;
        }
        if (front > back)
        {
            return front;
        }
        std::swap_ranges(values.Row(front), values.Row(front + 1), values.Row(back));
        std::swap(m_rows[front], m_rows[back]);
    }
}

void
NeighbourIndex::FinishLeaf(uint32_t index, const Matrix& values)
{
    Node& leaf = m_nodes[index];
    leaf.firstVarying = m_varying.size();
    leaf.firstValue = m_values.size();
    for (uint32_t column = 0; column < m_x.columns; ++column)
    {
        if (Box(index)[column] < Box(index)[m_width + column])
        {
            m_varying.push_back(column);
            for (std::size_t i = leaf.begin; i < leaf.end; ++i)
            {
                m_values.push_back(values.Row(i)[column]);
            }
        }
    }
    leaf.endVarying = m_varying.size();
    if (leaf.firstVarying == leaf.endVarying)
    {
        std::sort(m_rows.begin() + leaf.begin, m_rows.begin() + leaf.end);
    }
}

void
NeighbourIndex::Search(NeighbourQueries& queries) const
{
    constexpr std::size_t TRIALS = 16;
    constexpr std::size_t SCAN_SPEED = 8; // a product reads values this many times as fast
    const std::size_t count = queries.rows.size();
    const std::size_t stride = std::max<std::size_t>(1, count / TRIALS);
    std::vector<std::size_t> others;
    Query trial(*this);
    for (std::size_t i = 0; i < count; ++i)
    {
        i % stride == 0 ? trial.Search({queries, i}) : others.push_back(i);
    }
    if (others.size() > 4 * TRIALS &&
        trial.GetWork() * SCAN_SPEED > (count - others.size()) * m_rows.size() * m_x.columns)
    {
        ScanNeighbours(m_x, m_rows, queries, others);
        return;
    }
    ParallelForBlocks(others.size(), BLOCK_QUERIES, [&](std::size_t begin, std::size_t end) {
        Query query(*this);
        for (std::size_t i = begin; i < end; ++i)
        {
            query.Search({queries, others[i]});
        }
    });
}

NeighbourQueries
NeighbourIndex::FindCloseRows() const
{
    constexpr std::size_t LEAST_ROWS = 4; // the rows of a smaller leaf are searched for in full
    NeighbourQueries queries(m_x, m_rows, 1, true);
    ParallelForBlocks(m_nodes.size(), BLOCK_QUERIES, [&](std::size_t begin, std::size_t end) {
        Query query(*this);
        for (std::size_t index = begin; index < end; ++index)
        {
            const Node& node = m_nodes[index];
            for (std::size_t i = node.begin; node.left == 0 && i < node.end; ++i)
            {
                node.end - node.begin < LEAST_ROWS ? query.Search({queries, i})
                                                   : query.SearchLeaf({queries, i}, index);
            }
        }
    });
    return queries;
}

} // namespace ns3::wsn
