// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/boosting/exact-gradients.h"

#include "ids/numeric/vectorised.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ns3::wsn
{

void
ComputeExactGradients(const float* probabilities,
                      const std::vector<int32_t>& labels,
                      std::size_t margins,
                      int threads,
                      Gradients& gradients)
{
    // No gradient exceeds 1 in magnitude, so no sum exceeds the number of rows.
    const int sumBits = std::ilogb(labels.size()) + 1;
    const float stepsPerUnit = std::ldexp(1.0F, std::numeric_limits<double>::digits - sumBits);
    const float step = 1 / stepsPerUnit;
    const auto round = [&](float value) { return std::rint(value * stepsPerUnit) * step; };

    const bool binary = margins == 1;
    const float curvature = binary ? 1 : 2;
    gradients.first.resize(labels.size() * margins);
    gradients.second.resize(labels.size() * margins);
    const auto compute = [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
        {
            for (std::size_t margin = 0; margin < margins; ++margin)
            {
                const std::size_t i = row * margins + margin;
                const float p = probabilities[i];
                const bool isLabel = static_cast<std::size_t>(labels[row]) == (binary ? 1 : margin);
                gradients.first[i] = round(p - static_cast<float>(isLabel));
                gradients.second[i] = std::max(round(curvature * p * (1 - p)), step);
            }
        }
    };
#pragma omp parallel for num_threads(threads)
    for (int part = 0; part < threads; ++part)
    {
        Vectorised(
            [&] { compute(labels.size() * part / threads, labels.size() * (part + 1) / threads); });
    }
}

} // namespace ns3::wsn
