// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_IDENTITY_CHECK_H
#define WSN_IDENTITY_CHECK_H

#include "ns3/wsn-routing-report.h"
#include "ns3/wsn-sensor-network.h"

#include <map>

namespace ns3::wsn
{

/// A sensor's number; the stations' follow the last sensor's. -1 if no node has that address.
int64_t NumberOf(const SensorNetwork& network, RadioAddress address);

/// What one witness has reported of one identity. Nodes go by their numbers.
struct Sighting
{
    std::size_t witness;
    std::size_t named;
    RoutingReport::Neighbour seen;
    bool tooFar{false};                    ///< the named node cannot reach the witness
    bool doubtful{false};                  ///< it can, but so may whoever forges its identity
    std::optional<std::size_t> impostor{}; ///< the node that it really was, if that can be told
};

/**
 * Finds neighbour lists that no geometry allows, and the radio behind them: the one that reaches
 * the same witnesses with the same strengths. It knows the range, and where fixed nodes were put.
 */
class IdentityCheck
{
  public:
    explicit IdentityCheck(const SensorNetwork& network);

    /// Fills in `tooFar`, `doubtful` and `impostor`.
    void Examine(std::vector<Sighting>& sightings);

  private:
    /// Whether two nodes are known to be more than so many ranges apart.
    bool AreApart(std::size_t one, std::size_t other, double ranges) const;
    /// Gives the sightings of one identity to the node that fits most of them. False if none does.
    bool Attribute(const std::vector<Sighting*>& forged) const;

    const SensorNetwork& m_network;
    /// For each witness: how weak each true neighbour was when it last listed that one.
    std::vector<std::map<std::size_t, uint8_t>> m_weaknesses;
    std::vector<std::optional<Vector>> m_placesM; ///< nothing for a node that can move
};

} // namespace ns3::wsn

#endif // WSN_IDENTITY_CHECK_H
