// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/elections/medoids.h"

#include "ns3/wsn-compat.h"

#include <cmath>
#include <limits>

namespace ns3::wsn
{
namespace
{

/// Each point's nearest centre, and its squared distance.
struct Clustering
{
    std::vector<std::size_t> nearest;
    std::vector<double> squaredM2;
    double cost{0};
};

/// The clustering around the first `count` of `order`, from one whose centre `changed` was another.
void
Recluster(const std::vector<Vector>& points,
          const std::vector<std::size_t>& order,
          std::size_t count,
          std::size_t changed,
          Clustering& clustering)
{
    clustering.cost = 0;
    for (std::size_t point = 0; point < points.size(); ++point)
    {
        double& least = clustering.squaredM2[point];
        const bool orphaned = clustering.nearest[point] == changed;
        least = orphaned ? std::numeric_limits<double>::infinity() : least;
        for (std::size_t centre = orphaned ? 0 : changed; centre < (orphaned ? count : changed + 1);
             ++centre)
        {
            const double squaredM2 = DistanceSquaredM2(points[point], points[order[centre]]);
            if (squaredM2 < least)
            {
                least = squaredM2;
                clustering.nearest[point] = centre;
            }
        }
        clustering.cost += least;
    }
}

} // namespace

std::vector<std::size_t>
AnnealMedoids(const std::vector<Vector>& points,
              std::vector<std::size_t> eligible,
              std::size_t count,
              UniformRandomVariable& random)
{
    if (eligible.size() <= count)
    {
        return eligible;
    }
    const auto draw = [&](std::size_t first, std::size_t end) {
        return random.GetInteger(static_cast<uint32_t>(first), static_cast<uint32_t>(end - 1));
    };
    for (std::size_t centre = 0; centre < count; ++centre)
    {
        std::swap(eligible[centre], eligible[draw(centre, eligible.size())]);
    }
    Clustering current{std::vector<std::size_t>(points.size()), std::vector<double>(points.size())};
    Recluster(points, eligible, count, 0, current);

    // The temperature falls a hundredfold, from a fifth of one cluster's cost.
    constexpr std::size_t STEPS_A_CENTRE = 200;
    const std::size_t steps = STEPS_A_CENTRE * count;
    const double cooling = std::pow(0.01, 1.0 / steps);
    double temperature = 0.2 * current.cost / count;
    Clustering trial;
    for (std::size_t step = 0; step < steps; ++step, temperature *= cooling)
    {
        const std::size_t out = draw(0, count);
        const std::size_t in = draw(count, eligible.size());
        std::swap(eligible[out], eligible[in]);
        trial = current;
        Recluster(points, eligible, count, out, trial);
        if (random.GetValue() < std::exp((current.cost - trial.cost) / temperature))
        {
            std::swap(current, trial);
        }
        else
        {
            std::swap(eligible[out], eligible[in]);
        }
    }
    eligible.resize(count);
    return eligible;
}

} // namespace ns3::wsn
