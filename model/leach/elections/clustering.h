// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CLUSTERING_H
#define WSN_CLUSTERING_H

#include "ns3/vector.h"

#include <limits>
#include <vector>

namespace ns3::wsn
{

/// Points, each with the nearest of some centres. It prices the move of a centre from the clusters
/// around the two places alone, since each point also knows its second-nearest centre.
class Clustering
{
  public:
    Clustering(const std::vector<Vector>& pointsM, std::vector<Vector> centresM);

    /// The sum of squared distances from every point to its centre.
    double GetCostM2() const;
    /// By how much that would rise if a centre moved there.
    double PriceMoveM2(std::size_t centre, const Vector& toM) const;
    void Move(std::size_t centre, const Vector& toM);

  private:
    struct Link
    {
        std::size_t centre{0};
        double squaredM2{std::numeric_limits<double>::infinity()};
    };

    struct Point
    {
        Vector positionM;
        Link nearest{};
        Link second{};

        void Consider(std::size_t centre, const Vector& centreM);
    };

    struct Cluster
    {
        std::vector<const Point*> members;
        double radiusSquaredM2{0};
    };

    void FindCentres(Point& point) const;
    void GatherClusters();

    std::vector<Point> m_points;
    std::vector<Vector> m_centresM;
    std::vector<Cluster> m_clusters; ///< by centre
};

} // namespace ns3::wsn

#endif // WSN_CLUSTERING_H
