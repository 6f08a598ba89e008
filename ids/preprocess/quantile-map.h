// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_QUANTILE_MAP_H
#define WSN_QUANTILE_MAP_H

#include "ns3/wsn-hdf5.h"

namespace ns3::wsn
{

/**
 * Gives a value its rank among the training values of its column, from 0 to 1, as scikit-learn's
 * QuantileTransformer does. The least value and all below it are 0, the greatest and all above it
 * are 1, and any other value that many rows share takes the middle of their ranks.
 */
class QuantileMap
{
  public:
    static constexpr std::size_t QUANTILES = 1001;

    /// Learns one more column from its training values: at least one, and all finite.
    void AddColumn(std::vector<double> values);
    /// Adds the columns of another map after these.
    void Append(const QuantileMap& other);
    double Rank(std::size_t column, double value) const;
    /// [columns][QUANTILES]
    const std::vector<double>& Quantiles() const;

    /// As the dataset "quantiles".
    void Save(Hdf5Group& group) const;
    /// Throws on anything that Save could not have written for that many columns.
    static QuantileMap Load(const Hdf5Group& group, std::size_t columns);

  private:
    std::vector<double> m_quantiles; ///< [columns][QUANTILES], each column ascending
};

} // namespace ns3::wsn

#endif // WSN_QUANTILE_MAP_H
