// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/elections/clustering.h"

#include "ns3/wsn-compat.h"

#include <algorithm>
#include <utility>

namespace ns3::wsn
{

Clustering::Clustering(const std::vector<Vector>& pointsM, std::vector<Vector> centresM)
    : m_centresM(std::move(centresM)),
      m_clusters(m_centresM.size())
{
    for (const Vector& positionM : pointsM)
    {
        FindCentres(m_points.emplace_back(Point{positionM}));
    }
    GatherClusters();
}

void
Clustering::Point::Consider(std::size_t centre, const Vector& centreM)
{
    const Link link{centre, DistanceSquaredM2(positionM, centreM)};
    if (link.squaredM2 < second.squaredM2)
    {
        second = link.squaredM2 < nearest.squaredM2 ? std::exchange(nearest, link) : link;
    }
}

void
Clustering::FindCentres(Point& point) const
{
    point.nearest = point.second = {};
    for (std::size_t centre = 0; centre < m_centresM.size(); ++centre)
    {
        point.Consider(centre, m_centresM[centre]);
    }
}

void
Clustering::GatherClusters()
{
    for (Cluster& cluster : m_clusters)
    {
        cluster.members.clear();
        cluster.radiusSquaredM2 = 0;
    }
    for (const Point& point : m_points)
    {
        Cluster& cluster = m_clusters[point.nearest.centre];
        cluster.members.push_back(&point);
        cluster.radiusSquaredM2 = std::max(cluster.radiusSquaredM2, point.nearest.squaredM2);
    }
}

double
Clustering::GetCostM2() const
{
    double costM2 = 0;
    for (const Point& point : m_points)
    {
        costM2 += point.nearest.squaredM2;
    }
    return costM2;
}

double
Clustering::PriceMoveM2(std::size_t centre, const Vector& toM) const
{
    double riseM2 = 0;
    for (std::size_t other = 0; other < m_clusters.size(); ++other)
    {
        // A place that is over two radii from a centre is nearer to none of its members.
        const Cluster& cluster = m_clusters[other];
        if (other != centre &&
            DistanceSquaredM2(m_centresM[other], toM) > 4 * cluster.radiusSquaredM2)
        {
            continue;
        }
        const Link Point::*fallback = other == centre ? &Point::second : &Point::nearest;
        for (const Point* point : cluster.members)
        {
            riseM2 +=
                std::min(DistanceSquaredM2(point->positionM, toM), (point->*fallback).squaredM2) -
                point->nearest.squaredM2;
        }
    }
    return riseM2;
}

void
Clustering::Move(std::size_t centre, const Vector& toM)
{
    m_centresM[centre] = toM;
    for (Point& point : m_points)
    {
        if (point.nearest.centre == centre || point.second.centre == centre)
        {
            FindCentres(point);
        }
        else
        {
            point.Consider(centre, toM);
        }
    }
    GatherClusters();
}

} // namespace ns3::wsn
