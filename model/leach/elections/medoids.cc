// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/elections/medoids.h"

#include "model/leach/elections/clustering.h"

#include <cmath>
#include <utility>

namespace ns3::wsn
{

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
    std::vector<Vector> centres;
    for (std::size_t centre = 0; centre < count; ++centre)
    {
        std::swap(eligible[centre], eligible[draw(centre, eligible.size())]);
        centres.push_back(points[eligible[centre]]);
    }
    Clustering clustering(points, std::move(centres));

    // The temperature falls a hundredfold, from a fifth of one cluster's cost.
    constexpr std::size_t STEPS_A_CENTRE = 200;
    const std::size_t steps = STEPS_A_CENTRE * count;
    const double cooling = std::pow(0.01, 1.0 / steps);
    double temperature = 0.2 * clustering.GetCostM2() / count;
    for (std::size_t step = 0; step < steps; ++step, temperature *= cooling)
    {
        const std::size_t out = draw(0, count);
        const std::size_t in = draw(count, eligible.size());
        const Vector& place = points[eligible[in]];
        if (random.GetValue() < std::exp(-clustering.PriceMoveM2(out, place) / temperature))
        {
            clustering.Move(out, place);
            std::swap(eligible[out], eligible[in]);
        }
    }
    eligible.resize(count);
    return eligible;
}

} // namespace ns3::wsn
