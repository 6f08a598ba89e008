// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ROW_SKETCH_H
#define WSN_ROW_SKETCH_H

#include "ns3/wsn-hdf5.h"
#include "ns3/wsn-table.h"

namespace ns3::wsn
{

/// A few kilobytes by which a model knows its training rows again: the least of their hashes.
class RowSketch
{
  public:
    RowSketch() = default;
    explicit RowSketch(const Table& training, std::size_t keptHashes = KEPT_HASHES);

    /// An estimate of the share of the distinct rows that are training rows; 0 if there are too few
    /// to tell.
    double ShareKnown(const Table& tested) const;

    void Save(Hdf5Group& group) const;
    static RowSketch Load(const Hdf5Group& group);

  private:
    static constexpr std::size_t KEPT_HASHES = 4096;

    std::vector<std::string> m_features;
    std::vector<int32_t> m_decimals; ///< of each feature in the training rows
    std::vector<int64_t> m_hashes;   ///< sorted
};

/// The columns of `training` that are features of both, with no more decimals than `tested` has.
Table AsSeenIn(const Table& training, const Table& tested);

} // namespace ns3::wsn

#endif // WSN_ROW_SKETCH_H
