// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/neighbours/neighbour-index.h"

#include "ids/neighbours/distinct-rows.h"

#include <nanoflann.hpp>

namespace ns3::wsn
{
namespace
{

constexpr std::size_t LEAF_POINTS = 16;

// The lower-case names in this file are those that nanoflann calls.

struct Cloud : DistinctRows
{
    using DistinctRows::DistinctRows;

    std::size_t kdtree_get_point_count() const
    {
        return points.rows;
    }

    float kdtree_get_pt(std::size_t point, std::size_t column) const
    {
        return points.Row(point)[column];
    }

    template <typename Box>
    bool kdtree_get_bbox(Box& /* box */) const
    {
        return false;
    }
};

/// nanoflann's own metrics subtract in single precision, which would make and break ties.
struct Metric
{
    using ElementType = float;
    using DistanceType = double;

    explicit Metric(const Cloud& cloud)
        : points(cloud.points)
    {
    }

    double accum_dist(double a, double b, std::size_t /* column */) const
    {
        return (a - b) * (a - b);
    }

    double evalMetric(const float* query, std::size_t point, std::size_t columns) const
    {
        const float* values = points.Row(point);
        double sum = 0;
        for (std::size_t column = 0; column < columns; ++column)
        {
            sum += accum_dist(query[column], values[column], column);
        }
        return sum;
    }

    const Matrix& points;
};

/// Keeps the k nearest rows.
class Collector
{
  public:
    Collector(const Cloud& cloud, uint32_t skip, Neighbour* nearest, std::size_t k)
        : m_cloud(cloud),
          m_skip(skip),
          m_nearest(nearest),
          m_last(nearest + k - 1)
    {
    }

    /// A little beyond the last place, so that neither a tie nor the rounding of nanoflann's
    /// running bounds hides a row.
    double worstDist() const
    {
        return m_last->squaredDistance * (1 + 1e-9) + std::numeric_limits<double>::min();
    }

    bool addPoint(double squaredDistance, std::size_t point)
    {
        for (uint32_t i = m_cloud.starts[point]; i < m_cloud.starts[point + 1]; ++i)
        {
            const Neighbour found{squaredDistance, m_cloud.members[i]};
            if (!(found < *m_last))
            {
                break;
            }
            if (found.row != m_skip)
            {
                Neighbour* place = m_last;
                for (; place != m_nearest && found < place[-1]; --place)
                {
                    *place = place[-1];
                }
                *place = found;
            }
        }
        return true;
    }

    bool full() const
    {
        return m_last->row != NO_ROW;
    }

  private:
    const Cloud& m_cloud;
    uint32_t m_skip;
    Neighbour* m_nearest;
    Neighbour* m_last;
};

/// Closes the search once it holds a row. nanoflann still ends the leaf that it is in.
struct HastyCollector : Collector
{
    using Collector::Collector;

    double worstDist() const
    {
        return full() ? -1 : Collector::worstDist();
    }
};

} // namespace

struct NeighbourIndex::Tree
{
    Tree(const Matrix& x, const std::vector<uint32_t>& rows)
        : cloud(x, rows),
          kd(static_cast<int>(x.columns), cloud, {LEAF_POINTS})
    {
    }

    Cloud cloud;
    nanoflann::KDTreeSingleIndexAdaptor<Metric, Cloud> kd;
};

NeighbourIndex::NeighbourIndex(const Matrix& x, const std::vector<uint32_t>& rows)
    : m_tree(std::make_unique<Tree>(x, rows))
{
}

NeighbourIndex::~NeighbourIndex() = default;

void
NeighbourIndex::Search(const float* query, uint32_t skip, Neighbour* nearest, std::size_t k) const
{
    Collector collector(m_tree->cloud, skip, nearest, k);
    m_tree->kd.findNeighbors(collector, query, {});
}

Neighbour
NeighbourIndex::Guess(const float* query, uint32_t skip) const
{
    Neighbour close;
    HastyCollector collector(m_tree->cloud, skip, &close, 1);
    m_tree->kd.findNeighbors(collector, query, {});
    return close;
}

} // namespace ns3::wsn
