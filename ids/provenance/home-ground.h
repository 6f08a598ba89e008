// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_HOME_GROUND_H
#define WSN_HOME_GROUND_H

#include "ns3/wsn-hdf5.h"
#include "ns3/wsn-table.h"

#include <optional>

namespace ns3::wsn
{

/// The kind of network that a model learned from, by a few facts that attackers can hardly change.
/// A model whose features have units says nothing of another kind.
class HomeGround
{
  public:
    /// It is empty unless the rows are LEACH's.
    static HomeGround Of(const Table& training);
    /// It is empty if the model's file has none.
    static HomeGround Load(const Hdf5Group& model);
    void Save(Hdf5Group& model) const;

    bool IsEmpty() const;
    /// A clause on how the network of those rows differs; nothing if it does not, or if they are
    /// too few to tell.
    std::optional<std::string> DescribeDifference(const Table& rows) const;

  private:
    std::vector<double> m_ranges; ///< [facts][low, high]
};

} // namespace ns3::wsn

#endif // WSN_HOME_GROUND_H
