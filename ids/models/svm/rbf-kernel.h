// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RBF_KERNEL_H
#define WSN_RBF_KERNEL_H

#include "ids/numeric/vectorised.h"

#include <libsvm/svm.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace ns3::wsn
{

/**
 * Computes a row's kernel values on dense vectors, several times faster than LIBSVM does on its
 * sparse ones, for LIBSVM to take as a precomputed kernel. For one thread.
 */
class RbfKernel
{
  public:
    /// `vectors` is [features][vectors], and must outlive it.
    RbfKernel(const std::vector<float>& vectors, std::size_t features, double gamma)
        : m_vectors(vectors),
          m_features(features),
          m_gamma(gamma),
          m_distances(vectors.size() / features)
    {
    }

    /// From [features] to [vectors].
    void Compute(const float* row, svm_node* kernel)
    {
        const std::size_t count = m_distances.size();
        std::fill(m_distances.begin(), m_distances.end(), 0.0);
        Vectorised([&] {
            for (std::size_t feature = 0; feature < m_features; ++feature)
            {
                const double value = row[feature];
                const float* values = m_vectors.data() + feature * count;
                for (std::size_t i = 0; i < count; ++i)
                {
                    m_distances[i] += (value - values[i]) * (value - values[i]);
                }
            }
        });
        for (std::size_t i = 0; i < count; ++i)
        {
            kernel[i].value = std::exp(-m_gamma * m_distances[i]);
        }
    }

  private:
    const std::vector<float>& m_vectors;
    std::size_t m_features;
    double m_gamma;
    std::vector<double> m_distances; ///< [vectors], squared
};

} // namespace ns3::wsn

#endif // WSN_RBF_KERNEL_H
